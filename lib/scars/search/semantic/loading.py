"""When a model may be loaded, and when it may be downloaded."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from scars.base import ScarsError
from scars.index.index import open_index
from scars.search.semantic.models import prepared
from scars.workspace.workspace import Workspace

if TYPE_CHECKING:
    from scars.search.semantic.meaning import Meaning
    from scars.search.semantic.vectors import Progress

MAX_HOOK_SECONDS = 6  # hosts stop a hook after 10


def open_meaning(
    ws: Workspace,
    *,
    reranking: bool = False,
    announce_download: Callable[[str], None] | None = None,
    progress: Progress = iter,
    deadline: float | None = None,
) -> Meaning:
    """On the index as it is open. Nothing is downloaded without `announce_download`."""
    names = ws.settings["semantic"]
    model = prepared(names["model"], announce_download)
    reranker = prepared(names["reranker"], announce_download) if reranking and names["reranker"] else None
    from scars.search.semantic.meaning import Meaning
    from scars.search.semantic.runtime import Model

    return Meaning(ws, Model(model, deadline), Model(reranker) if reranker else None, progress)


def for_prompt_hook(ws: Workspace) -> Meaning | None:
    """None where the model is not to be had, which `doctor` names. Its time is added to the hook's own."""
    seconds = min(ws.settings["semantic"]["hook_seconds"], MAX_HOOK_SECONDS)
    open_index(ws, "small")
    if ws.deadline is not None:
        ws.deadline += seconds
    try:
        return open_meaning(ws, deadline=time.monotonic() + seconds)
    except (ScarsError, OSError, ImportError):
        return None
