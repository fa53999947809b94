"""A lesson file → its record. Any text is a lesson: what cannot be read is left out and named in `warnings`."""

from __future__ import annotations

from scars.base.errors import ScarsError
from scars.lessons import hookify
from scars.lessons.advice import advice, body_checklist
from scars.lessons.sections import Section, sections_of
from scars.lessons.vocabulary import ACTIONS, FIELDS, STATES, meaning, priority_of, whole_role
from scars.markdown.dates import read_day
from scars.markdown.frontmatter import read_front_matter
from scars.markdown.syntax import bullet, checkbox, classified, heading, key_of, one_line, plain_spacing
from scars.rules.checking import checked_rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Lesson, Record, Rule

TEXTS = ("status", "origin", "context", "exact_command", "exact_file", "pattern_key")
LISTS = ("commands", "paths", "patterns", "errors", "must_match", "must_not_match")
COMMA_LISTS = ("tags", "keywords", "promoted_to", "related_skills", "supersedes")
SINGULARS = {"keyword": "keywords", "command": "commands", "path": "paths", "pattern": "patterns", "error": "errors"}
ALIASES = {
    **dict.fromkeys(
        ("created", "logged", "createddate", "createdat", "datecreated", "datesolved", "solveddate"), "date"
    ),
    "severity": "priority",
    "domain": "area",
    "triggers": "trigger",
}


def parse_lesson(text: str, path: str) -> Lesson:
    written, body, warnings = read_front_matter(plain_spacing(text))
    sections = sections_of(body)
    fields = _flattened(written, sections)
    stem = path.rpartition("/")[2].rpartition(".")[0] or path
    items = [checkbox(item) for item in _items(fields.get("checklist"))] or body_checklist(sections)
    action = _text(fields.get("actiontype"))
    record: Record = {
        "id": one_line(_text(fields.get("id")) or stem, 200),
        "title": one_line(_text(fields.get("title") or fields.get("name")) or _body_title(body) or stem, 300),
        "path": path,
        "state": _state(fields, path),
        "priority": priority_of(_text(fields.get("priority"))),
        "area": _text(fields.get("area")),
        "action_type": _action_type(action) if action else None,
        "rule": _rule(fields.get("rule"), warnings),
        **{key: _text(fields.get(key.replace("_", ""))) for key in TEXTS},
        **{key: _list(fields.get(key.replace("_", ""))) for key in LISTS},
        **{key: _comma_list(fields.get(key.replace("_", ""))) for key in COMMA_LISTS},
        **{key: _day(fields, key, warnings) for key in ("date", "first_seen", "last_seen")},
        "checklist": [item for _, item in items if item],
        "advice": advice(sections, _text(fields.get("description"))),
        "success_rate": _number(fields, "success_rate", 1, warnings),
        "trigger_count": None if (count := _number(fields, "trigger_count", 1e9, warnings)) is None else int(count),
        "outcomes": None if (count := _number(fields, "outcomes", 1e9, [])) is None else int(count),
        "body": body,
        "warnings": warnings,
    }
    if not fields.get("date") and stem[:4].isdecimal():
        record["date"] = read_day(stem[:10]) or read_day(stem[:8])
    if fields.get("priority") and not record["priority"]:
        warnings.append(f"priority {_text(fields['priority'])!r:.40} is not low, medium, high or critical")
    if not text.strip() or "\0" in text:
        warnings.append("it holds NUL bytes; save it as UTF-8" if text.strip() else "the file is empty")
    if any(ticked for ticked, _ in items):
        record["checked"] = [bool(ticked) for ticked, item in items if item]
    if hookify.is_rule(fields):
        warnings += [f"it can never fire: {problem}" for problem in hookify.problems(fields)]
        record |= hookify.rule_fields(fields) | ({"priority": record["priority"]} if record["priority"] else {})
    lesson: Lesson = record | _extras(fields)  # type: ignore[assignment]
    return _as_served(lesson)


def _as_served(lesson: Lesson) -> Lesson:
    """A fix that an earlier version drafted, and that no person has accepted, must pass today's tests."""
    is_unread = lesson["path"].split("/")[-2:-1] == ["drafts"] and key_of(lesson["status"] or "") != "accepted"
    if lesson["origin"] != "fix" or lesson["state"] == "retired" or not is_unread:
        return lesson
    from scars.traps.older import reread

    return reread(lesson)


def _flattened(written: Record, sections: list[Section]) -> Record:
    """One mapping, in one spelling: `trigger:`, the top level, `metadata:`, then the body's own labels."""
    fields = _respelled(written)
    trigger = fields.get("trigger")
    if isinstance(trigger, dict):
        fields |= {SINGULARS.get(key, key): value for key, value in _respelled(trigger).items() if value}
    elif trigger:
        fields.setdefault("keywords" if isinstance(trigger, list) else "context", trigger)
    if isinstance(fields.get("metadata"), dict):
        fields = _respelled(fields["metadata"]) | fields
    for section in sections:
        if section.role == "fact" and section.text:
            fields.setdefault(section.name, section.text.partition("\n")[0])
    return fields


def _respelled(written: Record) -> Record:
    fields = {key_of(key): value for key, value in reversed(written.items())}
    return {ALIASES[key]: value for key, value in fields.items() if key in ALIASES} | fields


def _text(value: object) -> str | None:
    if isinstance(value, dict):  # `- rows: equal` was meant as a sentence
        return ", ".join(f"{key}: {_text(inner) or ''}".rstrip() for key, inner in value.items()) or None
    if isinstance(value, list):
        return ", ".join(_list(value)) or None
    return value.strip() or None if isinstance(value, str) else None


def _list(value: object) -> list[str]:
    if not value:
        return []
    return [text for item in (value if isinstance(value, list) else [value]) if (text := _text(item))]


def _comma_list(value: object) -> list[str]:
    if not value:
        return []
    items = _list(value) if isinstance(value, list) else (_text(value) or "").split(",")
    return [word for item in items for part in item.replace("、", "，").split("，") if (word := part.strip())]


def _items(value: object) -> list[str]:
    lines = value.split("\n") if isinstance(value, str) else []
    return [bullet(line) or line.strip() for line in lines if line.strip()] or _list(value)


def _rule(written: object, warnings: list[str]) -> Rule | None:
    is_sentence = isinstance(written, str) and not written.lstrip().startswith(("{", "before:"))
    if not written or is_sentence:  # other tools' files say the lesson itself under this key
        return None
    try:
        return checked_rule(written)
    except ScarsError as error:
        warnings.append(f"its rule is not applied: {error}")
        return None


def _action_type(written: str) -> str | None:
    """Several kinds of action, or a word that names none, leave the lesson open to all."""
    kinds = {ACTIONS.get(key_of(word)) for word in written.replace("|", ",").replace("/", ",").split(",")}
    return "other" if key_of(written) == "other" else kinds.pop() if len(kinds) == 1 else None


def _state(fields: Record, path: str) -> str:
    state = meaning(STATES, _text(fields.get("status")))
    if _text(fields.get("supersededby")) or not _enabled(fields):
        return "retired"
    unreviewed = path.split("/")[-2:-1] in (["drafts"], ["errors"], ["feature-requests"])
    return state or ("draft" if unreviewed else "confirmed")


def _enabled(fields: Record) -> bool:
    return (_text(fields.get("enabled")) or "true").lower().split()[0] not in ("false", "no", "off", "0")


def _day(fields: Record, key: str, warnings: list[str]) -> str | None:
    written = _text(fields.get(key.replace("_", "")))
    day = read_day(written) if written else None
    if written and not day:
        warnings.append(f"{key} {written[:40]!r} is no day, or an ambiguous one; write it like 2027-01-02")
    return day


def _number(fields: Record, key: str, most: float, warnings: list[str]) -> float | None:
    written = _text(fields.get(key.replace("_", "")))
    if written is None:
        return None
    digits = written.replace(",", "." if most == 1 else "").removesuffix("%").strip()
    if digits.replace(".", "", 1).isdecimal() and (number := float(digits) / (100 if "%" in written else 1)) <= most:
        return number
    warnings.append(f"{key} {written[:40]!r} is not a number from 0 to {most:,.0f}")
    return None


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
        "description": _text(fields.get("description")),
        "type": _text(fields.get("type")),
        "trigger_text": fields["trigger"] if isinstance(fields.get("trigger"), str) else None,
        "symptoms": _list(fields.get("symptoms")),
        "related_issues": _list(fields.get("relatedissues")),
        "superseded_by": _text(fields.get("supersededby")),
        "imported_from": _text(fields.get("importedfrom")),
        # How bad a bug was is no wish to pause. The same object, so `severity` stood in for `priority`.
        "severity": _text(fields.get("severity")) if fields.get("severity") is fields.get("priority") else None,
    }
    return {key: value for key, value in extras.items() if value} | (
        {"enabled": _enabled(fields)} if "enabled" in fields else {}
    )
