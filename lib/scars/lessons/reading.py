"""A lesson file → its record. Any text is a lesson: what cannot be read is left out and named in `warnings`."""

from __future__ import annotations

from scars.base import ScarsError, cast
from scars.lessons import hookify
from scars.lessons.advice import advice, body_checklist
from scars.lessons.sections import Section, sections_of
from scars.lessons.values import as_comma_list, as_count, as_day, as_items, as_list, as_number, as_text
from scars.lessons.vocabulary import ACTIONS, FIELDS, STATES, look_up, priority_of, whole_role
from scars.markdown.dates import read_day
from scars.markdown.frontmatter import read_front_matter
from scars.markdown.syntax import checkbox, classified, heading, key_of, one_line, plain_spacing
from scars.rules.checking import KEYS_AT, NOT_APPLIED, checked_rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Lesson, Record, Rule

TEXTS = ("status", "origin", "context", "exact_command", "exact_file", "pattern_key")
LISTS = ("commands", "paths", "patterns", "errors", "must_match", "must_not_match")
COMMA_LISTS = ("tags", "keywords", "promoted_to", "related_skills", "supersedes")
SINGULARS = {"keyword": "keywords", "command": "commands", "path": "paths", "pattern": "patterns", "error": "errors"}
DAYS = ("date", "first_seen", "last_seen")
DATE_ALIASES = (
    *("created", "createdon", "createdat", "createddate", "datecreated", "datesolved", "solveddate"),
    *("logged", "learned", "learnedon", "discovered", "recorded"),
)
ALIASES = {label: field for label, field in FIELDS.items() if field in ("date", "priority") and label != field}
ALIASES |= dict.fromkeys(DATE_ALIASES, "date") | {"severity": "priority", "domain": "area", "triggers": "trigger"}


def parse_lesson(text: str, path: str) -> Lesson:
    written, body, warnings = read_front_matter(plain_spacing(text))
    sections = sections_of(body)
    fields = _merged_fields(written, sections)
    stem = path.rpartition("/")[2].rpartition(".")[0] or path
    items = [checkbox(item) for item in as_items(fields.get("checklist"))] or body_checklist(sections)
    action = as_text(fields.get("actiontype"))
    record: Record = {
        "id": one_line(as_text(fields.get("id")) or stem, 200),
        "title": one_line(as_text(fields.get("title") or fields.get("name")) or _body_title(body) or stem, 300),
        "path": path,
        "state": _state(fields, path),
        "priority": priority_of(as_text(fields.get("priority"))),
        "area": as_text(fields.get("area")),
        "action_type": _action_type(action) if action else None,
        "rule": _rule(fields, warnings),
        "checklist": [item for _, item in items if item],
        "advice": advice(sections, as_text(fields.get("description"))),
        "success_rate": as_number(fields.get("successrate"), "success_rate", 1, warnings),
        "trigger_count": as_count(fields.get("triggercount"), "trigger_count", warnings),
        "outcomes": as_count(fields.get("outcomes"), "outcomes", []),
        "body": body,
        "warnings": warnings,
    }
    for names, read in ((TEXTS, as_text), (LISTS, as_list), (COMMA_LISTS, as_comma_list)):
        record |= {name: read(fields.get(key_of(name))) for name in names}
    for name in DAYS:
        record[name] = as_day(fields.get(key_of(name)), name, warnings)
    if not fields.get("date") and stem[:4].isdecimal():
        record["date"] = read_day(stem[:10]) or read_day(stem[:8])
    elif not fields.get("date") and stem[-10:-6].isdecimal():
        record["date"] = read_day(stem[-10:])
    if fields.get("priority") and not record["priority"]:
        warnings.append(f"priority {as_text(fields['priority'])!r:.40} is not low, medium, high or critical")
    if not text.strip() or "\0" in text:
        warnings.append("it holds NUL bytes; save it as UTF-8" if text.strip() else "the file is empty")
    if any(ticked for ticked, _ in items):
        record["checked"] = [bool(ticked) for ticked, item in items if item]
    if hookify.is_rule(fields):
        warnings += [f"it can never fire: {problem}" for problem in hookify.problems(fields)]
        record |= hookify.rule_fields(fields) | ({"priority": record["priority"]} if record["priority"] else {})
    lesson = cast("Lesson", record | _extras(fields))  # each field has been through its reader
    return _as_served(lesson)


def _as_served(lesson: Lesson) -> Lesson:
    """A fix that an earlier version drafted, and that no person has accepted, must pass today's tests."""
    is_unread = lesson["path"].split("/")[-2:-1] == ["drafts"] and key_of(lesson["status"] or "") != "accepted"
    if lesson["origin"] != "fix" or lesson["state"] == "retired" or not is_unread:
        return lesson
    from scars.traps.older import reread

    return reread(lesson)


def _merged_fields(written: Record, sections: list[Section]) -> Record:
    """One mapping, in one spelling: `trigger:`, the top level, `metadata:`, then the body's own labels."""
    fields = _respelled(written)
    if _looks_like_a_rule(fields):
        fields.pop("commands", None)  # read as a trigger, it would apply half of a rule that is not indented
    trigger = fields.get("trigger")
    if isinstance(trigger, dict):
        fields |= {SINGULARS.get(key, key): value for key, value in _respelled(trigger).items() if value}
    elif trigger:
        fields.setdefault("keywords" if isinstance(trigger, list) else "context", trigger)
    if isinstance(fields.get("metadata"), dict):
        fields = _respelled(fields["metadata"]) | fields
    facts = [section for section in sections if section.role == "fact" and section.text]
    for fact in facts:
        # In a file of several lessons, the status of the first is not that of all.
        is_repeated = any(other.name == fact.name and other.top != fact.top for other in facts[:50])
        is_under_heading = sections[fact.top] is not fact
        if not (is_repeated and is_under_heading and fact.name in ("id", "status")):
            fields.setdefault(fact.name, fact.text.partition("\n")[0])
    return fields


def _respelled(written: Record) -> Record:
    fields = {key_of(key): value for key, value in reversed(written.items())}
    return {ALIASES[key]: value for key, value in fields.items() if key in ALIASES} | fields


def _rule(fields: Record, warnings: list[str]) -> Rule | None:
    written = fields.get("rule")
    if not written and _has_a_misplaced_rule(fields):
        warnings.append(f"{NOT_APPLIED}: a lesson has one rule, and its keys stand indented below `rule:`")
    is_sentence = isinstance(written, str) and not written.lstrip().startswith(("{", "before:"))
    if not written or is_sentence:  # other tools' files say the lesson itself under this key
        return None
    try:
        return checked_rule(written)
    except ScarsError as error:
        warnings.append(f"{NOT_APPLIED}: {error}")
        return None


def _has_a_misplaced_rule(fields: Record) -> bool:
    """Its keys were not indented, or stand under `rules:`."""
    plural = fields.get("rules")
    mappings = [fields, *(plural if isinstance(plural, list) else [plural])]
    return any(map(_looks_like_a_rule, mappings))


def _looks_like_a_rule(value: object) -> bool:
    return isinstance(value, dict) and str(value.get("before")).lower() in KEYS_AT


def _action_type(written: str) -> str | None:
    """Several kinds of action, or a word that names none, leave the lesson open to all."""
    kinds = {ACTIONS.get(key_of(word)) for word in written.replace("|", ",").replace("/", ",").split(",")}
    if key_of(written) == "other":
        return "other"
    return kinds.pop() if len(kinds) == 1 else None


def _state(fields: Record, path: str) -> str:
    state = look_up(STATES, as_text(fields.get("status")))
    if as_text(fields.get("supersededby")) or not _enabled(fields):
        return "retired"
    unreviewed = path.split("/")[-2:-1] in (["drafts"], ["errors"], ["feature-requests"])
    return state or ("draft" if unreviewed else "confirmed")


def _enabled(fields: Record) -> bool:
    return (as_text(fields.get("enabled")) or "true").lower().split()[0] not in ("false", "no", "off", "0")


def _body_title(body: str) -> str | None:
    lines = [line for line, kind in classified(body.split("\n", 200)[:200]) if kind == "prose" and line.strip()]
    first_heading = heading(lines[0])[1] if lines else ""
    for level, title in map(heading, lines):
        if level == 1:
            return title
    names_a_part = whole_role(first_heading) or key_of(first_heading) in FIELDS
    return None if names_a_part else first_heading


def _extras(fields: Record) -> Record:
    """What other tools' files say, kept for `scars lessons | jq`."""
    extras = {
        "description": as_text(fields.get("description")),
        "type": as_text(fields.get("type")),
        "trigger_text": fields["trigger"] if isinstance(fields.get("trigger"), str) else None,
        "symptoms": as_list(fields.get("symptoms")),
        "related_issues": as_list(fields.get("relatedissues")),
        "superseded_by": as_text(fields.get("supersededby")),
        "imported_from": as_text(fields.get("importedfrom")),
        # How bad a bug was is no wish to pause. The same object, so `severity` stood in for `priority`.
        "severity": as_text(fields.get("severity")) if fields.get("severity") is fields.get("priority") else None,
    }
    found: Record = {key: value for key, value in extras.items() if value}
    if "enabled" in fields:
        found["enabled"] = _enabled(fields)
    return found
