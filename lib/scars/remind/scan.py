"""Actions → the lessons that apply, with all that the later filters need to know of each."""

from __future__ import annotations

from scars.base.ids import fingerprint
from scars.index.index import open_index
from scars.index.lesson_index import Library
from scars.log.history import open_history
from scars.remind.rule_matches import RuleMatcher
from scars.workspace.cache import snapshot
from scars.workspace.finding import in_main_checkout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.base.records import Action, Lesson, Match
    from scars.index.index import Depth
    from scars.log.history import History
    from scars.remind.rule_matches import Earlier
    from scars.search.semantic.meaning import Meaning
    from scars.workspace.workspace import Workspace

    Found = list[tuple[Match, Lesson]]
    Scan = Callable[[Action], Action]

PAUSING_PRIORITIES = ("high", "critical")


def scanner(
    ws: Workspace, depth: Depth = "files", meaning: Meaning | None = None, earlier: Earlier | None = None
) -> Scan:
    """`earlier` gives the session's actions before a hook's call. Without it, the scanned stream is the session."""
    if not ws.settings["features"]["lessons"]:
        return lambda action: action | {"matches": []}
    history = open_history(ws)
    has_links = bool(history.link_keys())
    db = open_index(ws, depth)
    library = Library(db)
    rules = RuleMatcher(db, ws.root, earlier)

    def by_words(action: Action) -> Found:
        matches = library.matches(action)
        if meaning:
            matches = meaning.matches(action, matches)
        return [
            (match, _as_shown(lesson, match)) for match in matches for lesson in library.lessons(match.pop("file_id"))
        ]

    def by_links(action: Action) -> Found:
        if not has_links or action.get("action") not in ("exec", "write"):
            return []
        from scars.remind.linked import linked_matches

        return list(linked_matches(db, history, action, ws.root))

    def scan(action: Action) -> Action:
        at_home = in_main_checkout(action, ws.root)
        with snapshot(db):  # a job that rewrites a lesson's stats lines gives it new rows
            found = rules.matches(action) + by_links(at_home) + by_words(at_home)
        matches: dict[str, Match] = {}
        for match, lesson in found:
            name = lesson["id"] + match.get("part", "")
            if name in matches:
                matches[name] |= {"fix": True} if match.get("fix") else {}
            elif _is_served(history, lesson):
                pause: Match = {"pause": _pauses(match, lesson, action)}
                matches[name] = match | pause | description(ws, history, lesson)
        scanned = action | {"matches": list(matches.values())}
        unchecked = [lesson["id"] for lesson in rules.timed_out if _is_served(history, lesson)]
        return scanned | {"unchecked": list(dict.fromkeys(unchecked))} if unchecked else scanned

    return scan


def _is_served(history: History, lesson: Lesson) -> bool:
    from scars.remind.muting import is_muted  # most calls match nothing

    return lesson["state"] != "retired" and not is_muted(history, lesson)


def description(ws: Workspace, log: History, lesson: Lesson) -> Match:
    """What the later filters need to know of a matched lesson. It goes on top of the match, and may end its pause."""
    from scars.log.results import is_failing, is_overruled

    stats = log.stats_of(lesson["id"])
    described: Match = {
        "title": lesson["title"],
        "path": lesson["path"],
        "state": lesson["state"],
        "origin": lesson["origin"],
        "priority": lesson["priority"] or "medium",
        "checklist": lesson["checklist"],
        "advice": "" if lesson["checklist"] else lesson["advice"],
        "successes": stats["successes"],
        "failures": stats["failures"],
        "failing": is_failing(stats, ws.settings),
    }
    if is_overruled(lesson, stats, ws.settings):
        described |= {"pause": False, "failing": True, "overruled": True}
    return described


def _as_shown(lesson: Lesson, match: Match) -> Lesson:
    """Of a file that holds several lessons, the agent reads the one that matched."""
    entry = match.pop("entry", None)
    if not entry:
        return lesson
    match["part"] = fingerprint(entry["title"], entry["advice"])
    return {**lesson, "title": entry["title"], "checklist": entry["checklist"], "advice": entry["advice"]}


def _pauses(match: Match, lesson: Lesson, action: Action) -> bool:
    """Only what an author spelled out: a rule, a correction's very command, or a trigger with a high `priority`."""
    if "then" in match:
        return bool(match["pause"])
    is_to_come = action.get("action", "prompt") != "prompt" and "ok" not in action and "output" not in action
    if lesson["rule"] or not is_to_come:
        return False
    if match.get("corrected") or (match["exact"] and lesson["origin"] == "correction"):
        return True
    return bool(match["sure"]) and lesson["priority"] in PAUSING_PRIORITIES and "severity" not in lesson
