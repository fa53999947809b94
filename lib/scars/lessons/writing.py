"""Writes a lesson file, and changes single fields of one that somebody else wrote."""

from __future__ import annotations

from scars.markdown.dates import read_day
from scars.markdown.frontmatter import BOM, entries, indent_of, is_content, locate, read_front_matter
from scars.markdown.scalars import closing_quote, uncommented
from scars.markdown.syntax import key_of, line_end, split_lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping


TRIGGER: dict[str, object] = {"keywords": [], "action_type": None, "context": None}
CAPTURE_FOLDERS = {"error": "errors", "feature_request": "feature-requests"}
USER_SAID = "The user said"  # begins the item of a checklist that quotes the user
MORE_TRIGGER = "commands paths patterns exact_command exact_file errors must_match must_not_match"
# Always written, in this order, so that whoever opens the file sees what can be filled in.
LAYOUT: dict[str, object] = {
    **dict.fromkeys(("id", "title", "date", "area", "priority", "status", "success_rate")),
    "trigger_count": 0,
    **dict.fromkeys(("first_seen", "last_seen", "rule", "trigger")),
    "checklist": [],
    "promoted_to": [],
    "related_skills": [],
    "pattern_key": None,
}
DERIVED = ("path", "state", "advice", "body", "warnings", "checked")
YAML_WORDS = ("y", "n", "yes", "no", "on", "off", "true", "false", "null")
DAYS = ("date", "first_seen", "last_seen")


def yaml_value(value: object) -> str:
    """One line that every YAML parser reads back as this value."""
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    if isinstance(value, int | float):
        return str(round(value, 4))
    if isinstance(value, dict):
        return "{" + ", ".join(f"{yaml_value(key)}: {yaml_value(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(yaml_value, value)) + "]"
    text = str(value)
    word = text[:1].isalpha() and all(character.isalnum() or character in "-_./" for character in text)
    return text if word and text.lower() not in YAML_WORDS else '"' + "".join(map(_escaped, text)) + '"'


def _escaped(character: str) -> str:
    if character in '"\\\n\t':
        return "\\" + {"\n": "n", "\t": "t"}.get(character, character)
    if character.isprintable():
        return character
    return f"\\u{ord(character):04x}" if ord(character) < 0x10000 else f"\\U{ord(character):08x}"


def _field(key: str, value: object) -> str:
    return value if key in DAYS and isinstance(value, str) and read_day(value) == value else yaml_value(value)


def _rule_lines(rule: Mapping[str, object]) -> list[str]:
    return ["rule:", *(f"  {name}: {yaml_value(condition)}" for name, condition in rule.items())]


def render_lesson(fields: Mapping[str, object], body: str) -> str:
    """Front matter, then the body as it is given. Keys that a lesson does not have are written too."""
    trigger_keys = [*TRIGGER, *MORE_TRIGGER.split()]
    given = {key: value for key, value in fields.items() if value not in (None, [], "") and key not in DERIVED}
    lines = []
    for key, value in (LAYOUT | given).items():
        if key == "trigger":
            trigger = TRIGGER | {name: given[name] for name in trigger_keys if name in given}
            lines += ["trigger:", *(f"  {name}: {yaml_value(inner)}" for name, inner in trigger.items())]
        elif key == "rule":
            if isinstance(value, dict) and value:
                lines += _rule_lines(value)
        elif key == "checklist" and isinstance(value, list) and value:
            lines += ["checklist:", *(f"  - {yaml_value(item)}" for item in value)]
        elif key not in trigger_keys and (key != "title" or value):
            lines.append(f"{yaml_value(key)}: {_field(key, value)}")
    return "\n".join(["---", *lines, "---", body])


def set_fields(text: str, changes: Mapping[str, object]) -> str:
    """Replaces or adds top-level fields. Every other byte stays, a changed line's comment included."""
    end = line_end(text)
    span = locate(text)
    if span is None or read_front_matter(text)[1] == text.removeprefix(BOM):
        if not changes:
            return text
        mark = BOM if text.startswith(BOM) else ""
        return set_fields(f"{mark}---{end}---{end}{text.removeprefix(BOM)}", changes)
    lines = split_lines(text[span[0] : span[1]])
    found = entries([line.rstrip("\r\n") for line in lines], [])
    first = {key_of(entry[0]): entry for entry in reversed(found)}
    margin = lines[found[-1][2]][: indent_of(lines[found[-1][2]])] if found else ""
    for key, value in changes.items():
        if key_of(key) not in first:
            lines.append(f"{margin}{yaml_value(key)}: {_field(key, value)}{end}")
            continue
        _, rest, at, stop = first[key_of(key)]
        line = lines[at].rstrip("\r\n")
        name = line[: len(line) - len(rest) - 1]
        lines[at] = f"{name}: {_field(key, value)}{_comment(rest)}{lines[at][len(line) :]}"
        is_block = rest.lstrip()[:1] in ("|", ">")
        for below in range(at + 1, stop):  # the old value's further lines
            if is_content(lines[below]) or (is_block and indent_of(lines[below]) > indent_of(line)):
                lines[below] = ""
    return text[: span[0]] + "".join(lines) + text[span[1] :]


def _comment(rest: str) -> str:
    value = rest.lstrip(" \t")
    if value.startswith("#"):
        return rest if rest != value else " " + rest
    quoted = closing_quote(value, 0) if value[:1] in ('"', "'") else 0
    if value[:1] == "[":
        quoted = max(value.rfind('"]'), value.rfind("']"), 0)
    after = value[quoted:]
    kept = uncommented("x" + after)[1:]
    return after[len(kept) :] if "#" in after[len(kept) :] else ""
