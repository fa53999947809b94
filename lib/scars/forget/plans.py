"""What forgetting a text, a lesson or a session takes. A plan only reads."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from scars.base import ScarsError
from scars.base.records import Event, Lesson, Phrase
from scars.index.index import open_index
from scars.index.lookup import is_personal, lessons_meant, lessons_named, lessons_where, one_lesson
from scars.log import files as log
from scars.log import timeline
from scars.log.schemas import schema_files
from scars.markdown.blocks import get_block, set_block
from scars.markdown.syntax import split_lines
from scars.memory.journal_text import bullet_line, entry_text, session_heading
from scars.privacy import MARK, erasure
from scars.privacy.captured import redact_captured
from scars.privacy.redact import redact
from scars.privacy.tombstones import Forgotten, session_hash, tombstone
from scars.workspace.workspace import Workspace

MAX_TEXT_CHARS = 10_000
# Erasing one of these would break the files that are made of them.
OUR_WORDS = """
id title date area priority status success_rate trigger_count outcomes first_seen last_seen trigger keywords
action_type context commands paths patterns exact_command exact_file errors checklist promoted_to related_skills
pattern_key origin null true false active draft confirmed accepted rejected superseded critical high medium prompt
exec write read correction name description scars:begin scars:end lessons skill session abstract seen
"""
CAPTURED_FILE = r"/(?:insights|drafts|errors|feature-requests)/|/\.abstract$"
LEARNED_LESSON = r"(?m)^origin: \W?(?:correction|fix|trap|habit)"
CAPTURED_LINES = r"(?m)^- \d\d:\d\d [A-Z][a-z]+: .*|<!-- scars:begin (?s:.{0,100000}?)<!-- scars:end "
DIGEST_LINE = re.compile(r"- (?:\[ \] )?(.+?)…? \[\d\d-\d\d\]\(\.\./[^()]*\)\s*")


@dataclass
class Plan:
    tombstone: Event
    # For the text of each of the memory's files, by its path in the workspace. None removes the file.
    change: Callable[[str, str], str | None]
    # For each event. None removes it.
    remains: Callable[[Event], Event | None]
    words: list[str] = field(default_factory=list)  # to look for afterwards
    marks: list[str] = field(default_factory=list)  # by which a torn line is known to belong to it
    kept: list[str] = field(default_factory=list)  # lessons that outlive their session
    refile: list[Event] = field(default_factory=list)  # captures that other sessions share


def _events(ws: Workspace) -> Iterator[Event]:
    blocks = timeline.read_log(ws, lambda _: None, sizes=log.log_sizes(ws))
    return (event for block in blocks for event, _ in block)


def text_plan(text: str, salt: str) -> Plan:
    if len(text) > MAX_TEXT_CHARS:
        raise ScarsError(f"the text is longer than {MAX_TEXT_CHARS:,} characters; forget its parts, or its --session")
    whole = erasure.normal(text).strip()
    if len(whole.encode()) < erasure.SHORTEST:
        raise ScarsError(f"the text needs {erasure.SHORTEST} letters or digits, or too much would match; give more")
    if f" {whole} " in erasure.normal(f" {OUR_WORDS} {MARK} {' '.join(schema_files())} "):
        raise ScarsError(f"{text!r} is a word that the files are made of; give some of the text around it too")
    spellings = (text, unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text))
    whole_texts = {erasure.normal(spelling).strip() for spelling in spellings}
    wordings = [words for spelling in spellings for words in erasure.wordings(spelling)]
    for stored in (redact(text), redact_captured(text)):
        wordings += [words for words in erasure.wordings(stored) if len(words) >= erasure.SENTENCE_CHARS]
    wordings = list(dict.fromkeys(wordings))
    described = [erasure.describe(words, salt) for words in wordings]
    phrases: list[Phrase] = [phrase | {"words": words} for phrase, words in zip(described, wordings, strict=True)]
    change = partial(_erased, phrases, [phrase for phrase in phrases if phrase["words"] in whole_texts])
    return Plan(
        tombstone("text", {"phrases": described}), change, Forgotten([{"phrases": phrases}]).what_remains, wordings
    )


def _erased(phrases: list[Phrase], whole: list[Phrase], path: str, text: str) -> str:
    """What we captured may quote the text in part. From a person's own notes only the whole of it goes."""
    if not path or re.search(CAPTURED_FILE, path) or re.search(LEARNED_LESSON, text):
        return erasure.erase_captured(text, phrases)
    text = erasure.erase(text, whole, spares_other_words=True)
    return re.sub(CAPTURED_LINES, lambda ours: erasure.erase_captured(ours[0], phrases), text)


def lesson_plan(ws: Workspace, lesson_id: str) -> Plan:
    """The lesson, its counts, and the corrections and fixes that it was drawn from."""
    found = lessons_meant(open_index(ws), lesson_id)
    if found:
        lesson_id = one_lesson(open_index(ws), lesson_id)["id"]
    if found and is_personal(found[0]) and not ws.bare:
        raise ScarsError(f"{lesson_id} is a personal lesson; add --personal")
    own = [e for e in _events(ws) if str(e.get("lesson")).casefold() == lesson_id.casefold()]
    paths = {ws.relative(lesson["path"]) for lesson in found}
    if not own and not paths:
        raise ScarsError(f"no lesson has the id {lesson_id}; `scars lessons` lists them")
    gone = own + _sources_of(ws, own)
    written = {f"{ws.folder}/lessons/{event['file']}" for event in own if event["type"] == "lesson.recorded"}
    named = {lesson["path"] for lesson in lessons_where(open_index(ws), "id != ? COLLATE NOCASE", lesson_id)}
    return _removal(
        ws, tombstone("lesson", {"ids": _derivable_ids(gone)}), gone, paths | (written - named), [lesson_id]
    )


def _session_meant(ws: Workspace, given: str) -> str:
    """A daily log names a session by the end of its id. One that is not in the log yet may still be to come."""
    known = {event["session"] for event in _events(ws) if isinstance(event.get("session"), str)}
    ending = sorted(name for name in known if len(given) >= 8 and name.lower().endswith(given.lower()))
    if given not in known and len(ending) > 1:
        raise ScarsError(f"{given} ends more than one session's id ({', '.join(ending[:3])}); give the whole id")
    return ending[0] if ending and given not in known else given


def _sources_of(ws: Workspace, own: list[Event]) -> list[Event]:
    """The triggers that a lesson's events refer to, and the journal's lines for the same messages."""
    refs = set()
    for event in own:
        if event["type"] in ("lesson.recorded", "lesson.explained", "lesson.repeated", "lesson.linked"):
            refs.update([event.get("ref"), *event.get("refs", [])])
    triggers = [event for event in _events(ws) if event["id"] in refs]
    messages = [event for event in triggers if event.get("kind") in ("correction", "follow_up")]
    moments = {(event.get("session"), event["ts"]) for event in messages}
    journal = (event for event in _events(ws) if event["type"] == "journal.written")
    return triggers + [event for event in journal if (event.get("session"), event["ts"]) in moments]


def session_plan(ws: Workspace, session: str) -> Plan:
    """All of its events and what they wrote. A lesson that no longer rests on this session alone stays."""
    session = _session_meant(ws, session)
    gone = [event for event in _events(ws) if event.get("session") == session]
    upheld = {event["lesson"] for event in _events(ws) if event.get("session") != session and _upholds(event)}
    captures = {event["file"] for event in gone if event["type"] == "capture.filed"}
    paths = {f"{ws.folder}/lessons/{file}" for file in captures}
    kept = []
    for recorded in (event for event in gone if event["type"] == "lesson.recorded"):
        lessons = lessons_named(open_index(ws), recorded["lesson"])
        if any(_outlives_its_session(lesson, upheld) for lesson in lessons):
            kept.append(recorded["lesson"])
        else:
            paths |= {f"{ws.folder}/lessons/{recorded['file']}", *(lesson["path"] for lesson in lessons)}
    forgetting = tombstone("session", {"ids": _derivable_ids(gone), "sessions": [session_hash(session)]})
    plan = _removal(ws, forgetting, gone, paths, [session])
    plan.kept = kept
    shared = (event for event in _events(ws) if event["type"] == "capture.filed" and event["file"] in captures)
    plan.refile = list({event["file"]: event for event in shared if event.get("session") != session}.values())
    return plan


def _upholds(event: Event) -> bool:
    if event["type"] == "lesson.marked":
        return event["status"] in ("accepted", "confirmed")
    return bool(event["type"] == "lesson.repeated")


def _outlives_its_session(lesson: Lesson, upheld: set[str]) -> bool:
    is_captured = "/drafts/" in lesson["path"] and lesson["origin"] != "instruction"
    return lesson["state"] == "confirmed" and (lesson["id"] in upheld or not is_captured)


def _derivable_ids(events: list[Event]) -> list[str]:
    """The ids that a transcript or an import would give again."""
    return sorted({event["id"] for event in events if not event["type"].endswith(".shown")})


def _removal(ws: Workspace, forgetting: Event, gone: list[Event], paths: set[str], names: list[str]) -> Plan:
    moves = [event for event in _events(ws) if event["type"] == "memory.archived" and event["source"] in paths]
    paths = paths | {event["archive"] for event in moves}
    ids = {event["id"] for event in gone + moves}
    journal = [event for event in gone if event["type"] == "journal.written"]
    headings = {session_heading(entry) for entry in journal if forgetting["kind"] == "session"}
    unquoted = partial(_without_journal, {*map(bullet_line, journal), *headings}, "\n".join(map(entry_text, journal)))

    def change(path: str, text: str) -> str | None:
        if path in paths:
            return None
        if os.path.basename(path) != "SESSION-STATE.md":
            return text if path.startswith(f"{ws.folder}/lessons/") else unquoted(text)
        block = get_block(text, "session") or ""
        quotes = any(f"{name}, " in block for name in headings) or any(entry_text(entry) in block for entry in journal)
        return set_block(text, "session", "") if quotes else text

    def remains(event: Event) -> Event | None:
        if event["id"] in ids:
            return None
        is_digest = event["type"] == "digest.written" and isinstance(event.get("markdown"), str)
        return event | {"markdown": unquoted(event["markdown"])} if is_digest else event

    return Plan(forgetting, change, remains, marks=[f'"{name}"' for name in names])


def _without_journal(lines: set[str], said: str, text: str) -> str:
    """Without these lines of a daily log, nor the lines of a digest that quote what they said."""

    def goes(line: str) -> bool:
        quote = DIGEST_LINE.fullmatch(line)
        return line.rstrip() in lines or bool(quote and quote[1] in said)

    return "".join(line for line in split_lines(text) if not goes(line))
