"""`scars search`."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

import click

from scars.cli._options import current_workspace
from scars.cli._pipes import action_options, emit, read_actions, say
from scars.cli._progress import warm_up
from scars.cli._semantic import chosen_meaning, semantic_option
from scars.index.index import open_for_search
from scars.index.passage_index import LAYERS
from scars.search.sources import DEFAULT_LAYERS, searcher
from scars.search.sources.files import unread_paths

if TYPE_CHECKING:
    from scars.base.records import Action


@click.command()
@action_options
@click.option(
    "--layer",
    "layers",
    multiple=True,
    type=click.Choice(LAYERS, case_sensitive=False),
    help="Search only here; repeat it for several. `files` is all that the settings add.",
)
@click.option("--archive", is_flag=True, help="Search the archive too.")
@click.option("--limit", "-n", type=click.IntRange(1, 1000), default=5, metavar="N", help="Hits to give. Default: 5.")
@semantic_option
def command(layers: tuple[str, ...], archive: bool, limit: int, semantic: bool | None, **given: Any) -> None:
    """Add to each action the passages of the memory that fit it best, as `hits`.

    Weak hits are listed too: a rank of 0.5 or more means "related", and `gate` drops the rest.

    \b
    Example:
      scars search why did we drop redis
      scars search --layer daily 'deploy on 3 March' | jq -r '.hits[].text'
    """
    ws = warm_up(current_workspace())
    warn = cache(say)
    wanted = {*(layers or DEFAULT_LAYERS), *(["archive"] if archive else [])}
    if problem := unread_paths(ws):
        warn(problem)
    search = searcher(
        ws,
        open_for_search(ws),
        layers=wanted,
        skipped=lambda name, why: warn(f"skipped {name}: {why}"),
        meaning=chosen_meaning(ws, semantic, reranking=True),
    )
    emit((action | {"hits": search(_query(action), limit)} for action in read_actions(**given)), "hits")


def _query(action: Action) -> str:
    return " ".join(filter(None, [action.get("target"), *(action.get("keywords") or []), action["text"]]))
