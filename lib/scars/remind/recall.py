"""What the memory adds to a prompt beside lessons, by the active mode."""

from __future__ import annotations

from scars.base.ids import DEFAULT_SESSION
from scars.index.index import open_index
from scars.index.passage_index import layer_sizes
from scars.remind.asking import durable_remark, scars_command
from scars.remind.session import open_session
from scars.workspace.defaults import DEFAULTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Hint, Hit
    from scars.search.semantic.meaning import Meaning
    from scars.workspace.workspace import Workspace

# Lessons are left to `scan`, which knows when they apply.
HOOK_LAYERS = ("memory", "insights", "daily", "files")
SPARE_HITS = 30


def prompt_queries(ws: Workspace, prompt: str) -> list[tuple[str, int]]:
    """What the active mode searches for, with how many hits it wants."""
    mode = ws.settings["mode"]
    said = prompt.casefold()
    if mode["active"] == "clue":
        return [(clue, 1) for clue in ws.settings["clue"]["triggers"] if clue.strip() and clue.casefold() in said]
    return [(prompt, mode["max_hits"])] if mode["active"] == "remember+search" else []


def recall(ws: Workspace, action: Action, meaning: Meaning | None = None) -> Action:
    hints = [*action.get("hints", []), *_hints(ws, action)]
    return action | {"hits": _hits(ws, action["text"], meaning), "hints": hints}


def _hits(ws: Workspace, prompt: str, meaning: Meaning | None) -> list[Hit]:
    queries = prompt_queries(ws, prompt)
    if not queries:
        return []
    db = ws.caches.get("files") or open_index(ws, "small")
    if ws.settings["backend"] == DEFAULTS["backend"] and not layer_sizes(db, HOOK_LAYERS):
        return []  # no notes and no other source
    from scars.remind.passages import passage_problem
    from scars.search.sources import searcher

    search = searcher(ws, db, layers=HOOK_LAYERS, deadline=ws.deadline, meaning=meaning)
    hits: list[Hit] = []
    for query, limit in queries:  # the first clue with a good hit wins
        found = search(query, limit)
        if any(map(passage_problem, found)):  # they must not take the places of those that may be shown
            found = [hit for hit in search(query, limit + SPARE_HITS) if not passage_problem(hit)]
        hits = found[:limit] or hits
        if hits and hits[0]["rank"] >= ws.settings["mode"]["min_rank"]:
            break
    return hits


def is_searchable(ws: Workspace) -> bool:
    """Outside a project, a memory is worth a mention only if there are files or a source that answers."""
    if not ws.bare:
        return True
    from scars.search.sources import probe

    db = open_index(ws, "folders")
    answering = {row["source"] for row in probe(ws, db, "memory", deadline=ws.deadline) if row["available"]}
    return bool(answering - {"files", "bach"} or db.execute("SELECT 1 FROM files").fetchone())


def _hints(ws: Workspace, action: Action) -> list[Hint]:
    hints = [_search_reminder(ws, action)]
    if not action.get("agent") and not action.get("in_group"):  # a stranger's wish is not to be saved
        hints.append(durable_remark(ws, action["text"]))
    return [hint for hint in hints if hint]


def _search_reminder(ws: Workspace, action: Action) -> Hint | None:
    mode = ws.settings["mode"]
    if mode["active"] != "remember":
        return None
    searches = open_session(ws, action.get("session") or DEFAULT_SESSION, action.get("agent", "")).searches()
    if searches < mode["search_after_n_searches"] or not is_searchable(ws):
        return None
    text = f"You have searched {searches} times. The memory may know: `{scars_command(ws)} search WORDS`."
    return {"kind": "remember", "text": text}
