"""The places to search, in an ordered chain.

A source is a module here with `search(request) -> list[Hit]`, best first. It raises ScarsError when it cannot answer.
"""

from __future__ import annotations

import time
from functools import cached_property

from scars.base import ScarsError
from scars.index.passage_index import LAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Callable, Collection, Iterator

    from scars.base.records import Hit, Probe, Record
    from scars.search.query import Query
    from scars.search.semantic.meaning import Meaning
    from scars.workspace.workspace import Workspace

NAMES = ("files", "usmc", "gardener", "bach", "command", "qmd", "chroma", "llamaindex")
DEFAULT_LAYERS = tuple(layer for layer in LAYERS if layer != "archive")
REDACTED_ENDS = 20_000  # far more of a long prompt than a Query keeps, so that a secret at the cut is seen whole
OUTSIDE = "files"  # the layer of all that is not the workspace's own memory


class Request:
    """One query, as every source gets it."""

    def __init__(self, ws: Workspace, db: sqlite3.Connection, text: str, limit: int, layers: Collection[str]) -> None:
        self.ws = ws
        self.db = db
        self.text = text
        self.limit = limit
        self.layers = layers
        self.deadline = 0.0  # the time.monotonic() by which the source that is being asked must be done
        self.meaning: Meaning | None = None

    @cached_property
    def query(self) -> Query:
        from scars.search.query import Query

        return Query(self.text, self.ws.now())

    @cached_property
    def shared_query(self) -> Query:
        """The query as another program may see it."""
        from scars.privacy.redact import redact
        from scars.search.query import Query

        ends = (
            self.text
            if len(self.text) < 2 * REDACTED_ENDS
            else f"{self.text[:REDACTED_ENDS]}\n{self.text[-REDACTED_ENDS:]}"
        )
        return Query(redact(ends), self.ws.now())

    def options(self, name: str) -> Record:
        """A source's settings. `path` is that of the one-source form, if this is the source that it names."""
        backend = self.ws.settings["backend"]
        path = backend["path"] if backend["kind"].strip().lower() == name and isinstance(backend["path"], str) else ""
        tables: Record = dict(backend)  # a source is known by its name alone
        return {**tables[name], "path": tables[name].get("path") or path}

    def seconds_left(self) -> float:
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise ScarsError("it did not answer in time")
        return left


def chain(ws: Workspace) -> list[str]:
    backend = ws.settings["backend"]
    return list(dict.fromkeys(name.strip().lower() for name in backend["order"] or [backend["kind"]]))


def searcher(
    ws: Workspace,
    db: sqlite3.Connection,
    *,
    layers: Collection[str] | None = None,
    deadline: float | None = None,
    skipped: Callable[[str, str], None] | None = None,
    meaning: Meaning | None = None,
) -> Callable[[str, int], list[Hit]]:
    """A function from a query and a limit to hits. `skipped` is told each source that failed, and why."""
    names = [name for name in chain(ws) if name == "files" or OUTSIDE in (layers or DEFAULT_LAYERS)]

    def search(text: str, limit: int) -> list[Hit]:
        hits = []
        request = Request(ws, db, text, limit, layers or DEFAULT_LAYERS)
        request.meaning = meaning
        for name, found, problem in _answers(request, names, deadline):
            hits += found
            if problem and skipped:
                skipped(name, problem)
        best: dict[str, Hit] = {}
        for hit in sorted(hits, key=lambda hit: -hit["rank"]):
            best.setdefault(hit["text"], hit)
        return list(best.values())[:limit]

    return search


def probe(
    ws: Workspace,
    db: sqlite3.Connection,
    query: str,
    *,
    layers: Collection[str] | None = None,
    deadline: float | None = None,
) -> list[Probe]:
    """How each source of the chain fares with a query."""
    from scars.search.sources.files import unread_paths

    request = Request(ws, db, query, ws.settings["mode"]["max_hits"], layers or DEFAULT_LAYERS)
    probes: list[Probe] = []
    for name, hits, problem in _answers(request, chain(ws), deadline):
        probes.append(
            {
                "source": name,
                "available": not problem,
                "problem": unread_paths(ws) if name == "files" else problem,
                "hits": len(hits),
                "top_rank": hits[0]["rank"] if hits else None,
            }
        )
    return probes


def _answers(request: Request, names: list[str], deadline: float | None) -> Iterator[tuple[str, list[Hit], str | None]]:
    waiting = sum(name not in ("files", "bach") for name in names)
    for name in names:
        # Each gets its share of the time that is left, so a slow source cannot silence the next.
        now = time.monotonic()
        share = (deadline - now) / max(1, waiting) if deadline is not None else float("inf")
        request.deadline = now + min(share, request.ws.settings["backend"]["timeout_seconds"])
        waiting -= name not in ("files", "bach")
        try:
            if name not in NAMES:
                raise ScarsError(f"there is no such source; the names are {', '.join(NAMES)}")
            hits: list[Hit] = __import__(f"{__name__}.{name}", fromlist=["search"]).search(request)
        except (ScarsError, OSError) as error:
            yield name, [], str(error)
        else:
            yield name, [{"source": name, **hit} for hit in hits], None
