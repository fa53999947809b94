"""The brief that opens a session: the request to save lessons, the worst traps and the standing wishes."""

from __future__ import annotations

import os

from scars.base.clock import DAY, epoch
from scars.base.plain_text import plain
from scars.index.index import open_index
from scars.index.lookup import lessons_where
from scars.log.history import open_history
from scars.log.switches import off_until
from scars.remind.asking import scars_command, standing_request
from scars.remind.recall import is_searchable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Hint, Lesson
    from scars.workspace.workspace import Workspace

LESSONS_CHARS = 800  # for all the lessons' lines
LINE_CHARS = 170  # for one lesson, without its id
HALF_LIFE_DAYS = 30
TRAP_SESSIONS = 2
TRAP_DAYS = 90
PRIORITY_WEIGHTS = {"low": 0.5, "high": 2, "critical": 4}
UNLOGGED_WEIGHT = 1  # a lesson that was written by hand counts as said once, today
PAUSING_WEIGHT = 0.5  # a rule that pauses is heard in time even without a line here
FADED_WEIGHT = 0.25  # a remark with only a weak cue, said once, has this weight after a month
HEADING = "From earlier sessions:"
CANDIDATES = """state != 'retired' AND (
    json_extract(record, '$.origin') IN ('trap', 'habit', 'correction')
    OR json_extract(record, '$.rule.before') = 'start')"""


def brief(ws: Workspace, *, for_subagent: bool = False) -> list[Hint]:
    """A subagent has one task and hears no corrections, so it gets the lessons alone."""
    lines = _lesson_lines(ws) if ws.settings["features"]["lessons"] else []
    if not for_subagent:
        lines += [standing_request(ws), *_pointers(ws)]
    text = "\n".join(filter(None, lines))
    return [{"kind": "digest", "text": text}] if text else []


def _pointers(ws: Workspace) -> list[str]:
    lines = []
    if is_searchable(ws):
        lines.append(f"`{scars_command(ws)} search WORDS` finds old notes.")
    if ws.bare:
        return lines
    for name in (f"{ws.folder}/SESSION-STATE-scars.md", "SESSION-STATE.md", f"{ws.folder}/SESSION-STATE.md"):
        path = os.path.join(ws.root, name)
        if os.path.isfile(path) and os.path.getsize(path):
            return [*lines, f"Last session: {name}"]
    return lines


def _lesson_lines(ws: Workspace) -> list[str]:
    lines: dict[str, str] = {}  # by title: one sentence of the user's can give two rules
    room = LESSONS_CHARS
    for lesson in standing_lessons(ws):
        line = f"- {plain(_gist(lesson), LINE_CHARS)} [{plain(lesson['id'], 60)}]"
        if len(line) < room and lesson["title"] not in lines:
            lines[lesson["title"]] = line
            room -= len(line) + 1
    return [HEADING, *lines.values()] if lines else []


def _gist(lesson: Lesson) -> str:
    """A title may name only the problem, so the first step follows it where there is room."""
    title = lesson["title"]
    step = lesson["checklist"][0] if lesson["checklist"] else ""
    if not step or step.casefold() in title.casefold():
        return title
    if title.rstrip("….").casefold() in step.casefold():
        return step
    both = f"{title} {step}" if title.endswith(".") else f"{title}: {step}"
    return both if len(both) <= LINE_CHARS else title


def standing_lessons(ws: Workspace) -> list[Lesson]:
    """The lessons that belong in a brief, the weightiest first."""
    weighed = []
    for lesson in lessons_where(open_index(ws, "small"), CANDIDATES):
        if not _is_standing(lesson) or _is_loaded_by_the_host(ws, lesson):
            continue
        if off_until(open_history(ws), lesson["id"]):
            continue
        times = _occurrences(ws, lesson)
        if lesson["origin"] == "trap" and not _is_worth_a_line(lesson, times, ws.now()):
            continue
        weight = _weight(lesson, times, ws.now())
        if lesson["origin"] == "correction" and lesson["priority"] == "low" and weight < FADED_WEIGHT:
            continue
        weighed.append((weight, lesson))
    weighed.sort(key=lambda pair: -pair[0])
    return [lesson for _, lesson in weighed]


def _is_standing(lesson: Lesson) -> bool:
    if lesson["state"] == "retired":
        return False
    if lesson["origin"] in ("trap", "habit"):
        return True
    return lesson["state"] == "confirmed"


def _is_worth_a_line(trap: Lesson, times: list[float], now: float) -> bool:
    """An agent that heeds the line never finds out that the trap is gone, so the line has to lapse."""
    if times and now - max(times) > TRAP_DAYS * DAY:
        return False
    return len(times) >= TRAP_SESSIONS or not _can_pause(trap)


def _can_pause(lesson: Lesson) -> bool:
    rule = lesson["rule"]
    if not rule:
        return False
    return rule["before"] != "start" and rule.get("then") != "advise"


def _is_loaded_by_the_host(ws: Workspace, lesson: Lesson) -> bool:
    if lesson["origin"] == "instruction":
        return True
    is_promoted = bool(lesson["promoted_to"]) and open_history(ws).stats_of(lesson["id"])["level"] == "memory"
    return is_promoted and os.path.basename(lesson["promoted_to"][0]) in ("CLAUDE.md", "AGENTS.md")


def _occurrences(ws: Workspace, lesson: Lesson) -> list[float]:
    """When the lesson's mistake was made: the last time in each session."""
    by_session = {}
    for kind in ("lesson.recorded", "lesson.repeated"):
        for event in open_history(ws).events(type=kind, lesson=lesson["id"]):
            by_session[event.get("session") or event["id"]] = epoch(event["ts"])
    return list(by_session.values())


def _weight(lesson: Lesson, times: list[float], now: float) -> float:
    """How often and how lately it came back: each time counts 1 on its day, and half as much a month later."""
    ages = [max(0.0, now - time) / DAY for time in times]
    weight = sum(0.5 ** (age / HALF_LIFE_DAYS) for age in ages) if ages else UNLOGGED_WEIGHT
    if lesson["origin"] == "correction" and _can_pause(lesson):
        weight *= PAUSING_WEIGHT
    return float(weight * PRIORITY_WEIGHTS.get(lesson["priority"] or "", 1))
