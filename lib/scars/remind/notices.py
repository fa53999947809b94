"""One line for the person, through the host: what scars has learned, replaced or cannot apply, with the remedy."""

from __future__ import annotations

from scars.base.ids import fingerprint
from scars.base.plain_text import plain
from scars.index.index import open_index
from scars.index.rule_index import malformed_rules
from scars.log.history import open_history
from scars.workspace.cache import healed
from scars.workspace.unapplied import Fault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Call, Event, Lesson, Match
    from scars.hosts import Host
    from scars.workspace.workspace import Workspace

CHANGE_TYPES = ("lesson.recorded", "lesson.marked", "lesson.overruled")
RECENT_CHANGES = 100  # of each type
SPELLED_OUT = 3
CHANGES_A_NOTICE = 20  # the rest wait for the next
TITLE_CHARS = 80
WARNING_CHARS = 300
MAX_NAMED = 3
LINE_CHARS = 300


def is_seen(host: Host, call: Call) -> bool:
    """Whether a notice to this call reaches the person. A subagent's does not, nor does one at a session's end."""
    is_session_end = call["phase"] == "stop" and not call["actions"]
    return call["phase"] in host.NOTIFIES and not call["agent"] and not is_session_end


def say_once(ws: Workspace, host: Host, call: Call, lines: list[str]) -> str:
    """The lines that this session's person has yet to hear. Where no log remembers that, a session's start tells."""
    if not lines or not is_seen(host, call):
        return ""
    by_id = {f"notice:{fingerprint(call['session'])}:{fingerprint(line)}": line for line in lines}
    new = None if ws.bare else _claim(ws, list(by_id))
    if new is None:
        new = list(by_id) if call["phase"] == "start" and not call["compacted"] else []
    return " ".join(by_id[name] for name in new)


def warning_line(matches: list[Match]) -> str:
    return "scars: " + "; ".join(plain(match["advice"] or match["title"], WARNING_CHARS) for match in matches)


def changes(ws: Workspace) -> str:
    """Each change is told once, in whichever session comes next, whether a hook or a job made it."""
    history = open_history(ws)
    events = [event for kind in CHANGE_TYPES for event in history.events(type=kind, last=RECENT_CHANGES)]
    by_id = {f"notice:{event['id']}": event for event in events if _needs_telling(event)}
    logged = history.known(by_id)
    unannounced = {name: event for name, event in by_id.items() if name not in logged}
    if not unannounced:
        return ""
    waiting = {event["id"] for event in history.pending()}  # these have changed no file yet
    ready = [event for event in unannounced.values() if event["id"] not in waiting]
    new = _claim(ws, [f"notice:{event['id']}" for event in _next_to_tell(ready)])
    claimed = [unannounced[name] for name in new or []]
    return healed(ws, lambda: _line(ws, claimed))  # a retry from further out would find them told


def _next_to_tell(events: list[Event]) -> list[Event]:
    """The latest. A lesson's own events stay together, and with the end of the one that it replaced."""
    lessons = {event.get("by") or event["lesson"] for event in events[-CHANGES_A_NOTICE:]}
    return [event for event in events if (event.get("by") or event["lesson"]) in lessons]


def _needs_telling(event: Event) -> bool:
    """What a person did by a command has no session and no trigger, and needs no telling."""
    if event["type"] == "lesson.marked" and event["status"] not in ("superseded", "rejected"):
        return False
    return event["type"] == "lesson.overruled" or any(event.get(name) for name in ("session", "ref", "refs"))


def _claim(ws: Workspace, ids: list[str]) -> list[str] | None:
    """Those that this process was the first to log, so that two sessions never both tell. None if it cannot log."""
    from scars.log.writer import append_own  # most calls have nothing to tell

    known = open_history(ws).known(ids)
    try:
        new = append_own(ws, [{"id": name, "type": "notice.shown"} for name in ids if name not in known])
    except OSError:
        return None
    return [event["id"] for event in new]


def _line(ws: Workspace, events: list[Event]) -> str:
    replacing = {event.get("by") for event in events}
    told = []
    for event in events:
        lesson = _lesson(ws, event["lesson"])
        is_told_with_the_old = event["type"] == "lesson.recorded" and event["lesson"] in replacing
        if lesson and not is_told_with_the_old and _still_holds(event, lesson):
            told.append((event, lesson))
    sentences = [_sentence(ws, event, lesson) for event, lesson in told[-SPELLED_OUT:]]
    if others := [event for event, _ in told[:-SPELLED_OUT]]:
        sentences.append(f"and made {len(others)} more, which `scars lessons` lists (undo: `{_undo_all(others)}`)")
    return f"scars {'; '.join(sentences)}." if sentences else ""


def _undo_all(events: list[Event]) -> str:
    new = [event["lesson"] for event in events if event["type"] == "lesson.recorded"]
    new += [event["by"] for event in events if event.get("by")]
    old = [event["lesson"] for event in events if event["type"] != "lesson.recorded"]
    return " && ".join(
        _mark_command(names, status) for names, status in ((new, "rejected"), (old, "accepted")) if names
    )


def _lesson(ws: Workspace, name: object) -> Lesson | None:
    from scars.index.lookup import lessons_named

    found = lessons_named(open_index(ws, "folders"), str(name))
    return found[0] if found else None


def _still_holds(event: Event, lesson: Lesson) -> bool:
    """By the time that a session comes, the person may have undone it."""
    if event["type"] == "lesson.overruled" and lesson["status"] == "accepted":
        return False
    is_retired = lesson["state"] == "retired"
    return is_retired if event["type"] == "lesson.marked" else not is_retired


def _quoted(lesson: Lesson) -> str:
    return f'"{plain(lesson["title"], TITLE_CHARS)}"'


def _mark_command(names: list[str], status: str) -> str:
    import shlex

    return f"scars mark {shlex.join(plain(name, 200) for name in dict.fromkeys(names))} {status}"


def _sentence(ws: Workspace, event: Event, lesson: Lesson) -> str:
    if event["type"] == "lesson.recorded":
        return f"learned {_quoted(lesson)} (undo: `{_mark_command([lesson['id']], 'rejected')}`)"
    undo = _mark_command([lesson["id"]], "accepted")
    if event["type"] == "lesson.overruled":
        return f"no longer pauses for {_quoted(lesson)}, which is mostly overridden (undo: `{undo}`)"
    newer = _lesson(ws, event["by"]) if event.get("by") else None
    if newer:
        reject = _mark_command([newer["id"]], "rejected")
        return f"replaced {_quoted(lesson)} with {_quoted(newer)} (undo: `{reject} && {undo}`)"
    return f"switched off {_quoted(lesson)} (undo: `{undo}`)"


def malformed_rule_notices(ws: Workspace) -> list[str]:
    if not ws.settings["features"]["lessons"]:
        return []
    found = malformed_rules(ws.caches.get("files") or open_index(ws, "folders"))
    lines = [
        f"scars: {plain(f'{path}: {warning}', LINE_CHARS)} (mend the file)." for path, warning in found[:MAX_NAMED]
    ]
    if len(found) > MAX_NAMED:
        lines.append("scars: `scars doctor` names more such rules.")
    return lines


def unreadable_lessons(ws: Workspace) -> list[Fault]:
    if not ws.settings["features"]["lessons"]:
        return []
    from scars.index.lookup import unreadable_lesson_files

    problems = unreadable_lesson_files(ws.caches.get("files") or open_index(ws, "folders"))
    return [Fault(f"a lesson is off: {plain(why, LINE_CHARS)}", "see `scars doctor`") for why in problems[:MAX_NAMED]]
