"""`--semantic`, for the commands that can go by meaning."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from scars.base import ScarsError
from scars.cli._pipes import say

if TYPE_CHECKING:
    from scars.search.semantic.meaning import Meaning
    from scars.workspace.workspace import Workspace

semantic_option = click.option(
    "--semantic/--no-semantic",
    default=None,
    help="Go by meaning too, with a local model that the first use downloads. Default: semantic.enabled.",
)


def chosen_meaning(ws: Workspace, flag: bool | None, reranking: bool = False) -> Meaning | None:
    """Only the flag downloads, and only the flag makes a missing model an error."""
    if not (ws.settings["semantic"]["enabled"] if flag is None else flag):
        return None
    from scars.cli._progress import indexed, tracked
    from scars.search.semantic.loading import open_meaning

    indexed(ws)
    try:
        return open_meaning(
            ws,
            reranking=reranking,
            announce_download=say if flag else None,
            progress=lambda files: tracked(files, "Embedding", max([file.size for file in files], default=1)),
        )
    except ScarsError as error:
        if flag:
            raise
        say(f"going by words alone: {error}")
        return None
