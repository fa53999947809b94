"""Actions → the lessons that apply, with all that the later filters need to know of each."""

from __future__ import annotations

from scars.base.ids import fingerprint
from scars.index.index import open_index
from scars.index.lesson_index import Library
from scars.log.log_note import Note
from scars.remind.muting import is_muted
from scars.remind.rule_matches import RuleMatcher
from scars.workspace.workspace import in_main_checkout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.base.records import Action, Lesson, Match
    from scars.index.index import Depth
    from scars.log.history import History
    from scars.remind.rule_matches import Earlier
    from scars.search.semantic.meaning import Meaning
    from scars.workspace.workspace import Workspace

    Scan = Callable[[Action], Action]

PAUSING_PRIORITIES = ("high", "critical")


def scanner(
    ws: Workspace,
    depth: Depth = "files",
    note: Note | None = None,
    meaning: Meaning | None = None,
    earlier: Earlier | None = None,
) -> Scan:
    """`earlier` gives the session's actions before a hook's call. Without it, the scanned stream is the session."""
    if not ws.settings["features"]["lessons"]:
        return lambda action: action | {"matches": []}
    log = note or Note(ws)
    linked = set(log.links)
    db = open_index(ws, depth)
    library = Library(db, ws.root)
    rules = RuleMatcher(db, ws.root, earlier)

    def candidates(action: Action) -> list[tuple[Match, Lesson]]:
        matches = meaning.matches(action, library.matches(action)) if meaning else library.matches(action)
        keys = [key for key in _mistake_keys(action, ws.root) if fingerprint(key) in linked] if linked else []
        found = [(match, lesson) for match in matches for lesson in library.lessons(match.pop("file_id"))]
        for key in keys:
            from scars.index.lookup import lessons_named

            for lesson in (
                lesson for name in log.history.linked_lessons(fingerprint(key)) for lesson in lessons_named(db, name)
            ):
                why = [f"corrected before: {key.partition(':')[2]}"]
                match = {"lesson": lesson["id"], "score": 1.0, "why": why, "sure": True, "exact": True}
                found = [(match | {"corrected": True}, lesson), *(pair for pair in found if pair[1] != lesson)]
        return found

    def scan(action: Action) -> Action:
        matches: dict[str, Match] = {}
        for match, lesson in rules.matches(action):
            if not is_muted(log.history, lesson):
                matches.setdefault(lesson["id"], match | description(ws, log.history, lesson))
        for match, lesson in candidates(in_main_checkout(action, ws.root)):
            if lesson["rule"] and not (lesson["keywords"] or match.get("fix")):
                continue  # its rule says when it applies, and nothing is guessed from its text
            if is_muted(log.history, lesson):
                continue
            if lesson["state"] != "retired" and lesson["id"] not in matches and not _is_heeded(lesson, action):
                pause = _pauses(match, lesson, action)
                matches[lesson["id"]] = match | {"pause": pause} | description(ws, log.history, lesson)
        return action | {"matches": list(matches.values())}

    return scan


def description(ws: Workspace, log: History, lesson: Lesson) -> Match:
    """What the later filters need to know of a matched lesson. It goes on top of the match, and may end its pause."""
    from scars.log.results import is_failing, is_overruled

    stats = log.stats_of(lesson["id"])
    described = {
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


def _mistake_keys(action: Action, root: str) -> list[str]:
    if action.get("action") not in ("exec", "write"):
        return []
    from scars.rules.mistakes import family_keys, pattern_keys

    return family_keys(action) + pattern_keys(action, root)


def _is_heeded(lesson: Lesson, action: Action) -> bool:
    mistaken = lesson["origin"] == "correction" and action.get("action") == "exec" and lesson["exact_command"]
    if not mistaken:
        return False
    from scars.rules.mistakes import heeds

    return heeds(action["text"], mistaken, " ".join(lesson["checklist"]))


def _pauses(match: Match, lesson: Lesson, action: Action) -> bool:
    if lesson["rule"] or action.get("action", "prompt") == "prompt" or "ok" in action or "output" in action:
        return False
    corrected = match.get("corrected") or (match["exact"] and lesson["origin"] == "correction")
    return bool(corrected or (match["sure"] and lesson["priority"] in PAUSING_PRIORITIES))
