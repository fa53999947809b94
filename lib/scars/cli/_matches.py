"""Actions with matches, for the filters that come after `scan`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from scars.cli._options import any_workspace
from scars.cli._pipes import read_actions

if TYPE_CHECKING:
    from scars.base.records import Action, Match


def read_matched(session: str | None = None) -> Iterator[Action]:
    """A match that is no more than `{lesson, score, why}` gets the rest from the workspace."""
    workspace = cache(any_workspace)

    @cache
    def known(name: str) -> Match:
        from scars.index.index import open_index
        from scars.index.lookup import lessons_named
        from scars.log.history import open_history
        from scars.remind.scan import description
        from scars.workspace.cache import healed

        ws = workspace()
        lessons = healed(ws, lambda: lessons_named(ws.caches.get("files") or open_index(ws), name))
        return healed(ws, lambda: description(ws, open_history(ws), lessons[0])) if lessons else {}

    for action in read_actions(session=session):
        for match in action.get("matches", ()):
            if "title" not in match:
                match.update(known(match["lesson"]) | match)
        yield action
