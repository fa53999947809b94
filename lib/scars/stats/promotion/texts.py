"""The text that each level puts in a file."""

from __future__ import annotations

import re

from scars.base.ids import fingerprint
from scars.base.plain_text import plain
from scars.lessons.writing import yaml_value
from scars.markdown.blocks import get_block, inert, set_block
from scars.rules.shell.commands import simple_commands
from scars.rules.shell.programs import typed_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Lesson

BLOCK = "lessons"
# The least that any host loads.
MAX_MEMORY_LINES = 200  # Claude Code, of MEMORY.md
MAX_BYTES = 25_000  # Claude Code, of MEMORY.md
MAX_CHARS = 20_000  # OpenClaw, of any file


def memory_line(lesson: Lesson) -> str:
    advice = "; ".join(lesson["checklist"]) or lesson["advice"]
    rule = plain(f"{lesson['title']}: {advice}" if advice else lesson["title"], 280)
    return f"- {rule} ({plain(lesson['id'], 60)})"


def without_captured_words(lesson: Lesson) -> Lesson:
    """Says only which tool or file the lesson is about, and where to read it."""
    return {**lesson, "title": _subject(lesson), "checklist": [f"read {lesson['path']}"]}


def _subject(lesson: Lesson) -> str:
    rule = lesson["rule"] or {"before": "start"}
    lines = [lesson["exact_command"] or "", *rule.get("commands", [])]
    commands = [command for line in lines for command in simple_commands(line)]
    if commands:
        return f"Before running `{typed_name(commands[-1])}`"
    if lesson["exact_file"]:
        return f"Before writing `{lesson['exact_file'].rpartition('/')[2]}`"
    return "A correction that came again"


def lines_in(text: str) -> dict[str, str]:
    """The block's lines, by the lesson id that ends each."""
    lines = (get_block(text, BLOCK) or "").split("\n")
    return {line.rpartition(" (")[2][:-1]: line for line in lines if line.startswith("- ") and line.endswith(")")}


def with_lessons(text: str, lessons: list[Lesson], kept: dict[str, str] | None = None) -> str:
    """`kept` holds lines that stay as they are, as `lines_in` gives them."""
    by_id = (kept or {}) | {plain(lesson["id"], 60): memory_line(lesson) for lesson in lessons}
    lines = [by_id[name] for name in sorted(by_id)]
    return set_block(text, BLOCK, "\n".join(["## Lessons that have proved themselves", *lines]) if lines else "")


def load_problem(text: str, name: str) -> str | None:
    """Why a host would not load all of this file."""
    lines = text.count("\n") + (not text.endswith("\n"))
    if name.endswith("MEMORY.md") and lines > MAX_MEMORY_LINES:
        return f"{name} would pass the {MAX_MEMORY_LINES} lines that hosts load"
    if len(text.encode("utf-8", "surrogateescape")) > MAX_BYTES:
        return f"{name} would pass the {MAX_BYTES:,} bytes that hosts load"
    return f"{name} would pass the {MAX_CHARS:,} characters that hosts load" if len(text) > MAX_CHARS else None


def skill_name(lesson: Lesson) -> str:
    """Lower-case letters, digits and single hyphens, within 64 characters. Codex shows the model only this."""
    words = "".join(c if c.isascii() and c.isalnum() else " " for c in lesson["title"].lower()).split()
    return "-".join(["scars", *"-".join(words)[:44].split("-"), fingerprint(lesson["id"])]).replace("--", "-")


def _description(lesson: Lesson) -> str:
    """Hosts refuse angle brackets here, and some end the front matter at any `---`, even within a line."""
    rule = lesson["rule"] or {"before": "start"}
    cues = [lesson["context"], *lesson["keywords"], lesson["exact_command"], lesson["exact_file"]]
    cues += [*rule.get("commands", []), *rule.get("files", []), *rule.get("tools", [])]
    when = ", ".join(filter(None, cues)) or lesson["title"]
    text = plain(f"{lesson['title']}. Use when the task involves: {when}", 1000)
    return re.sub("-{3,}", "—", text).replace("<", "‹").replace(">", "›")


def skill_text(lesson: Lesson, name: str, text: str) -> str:
    """A SKILL.md, of which only the block is ours once the file exists."""
    head = f"---\nname: {name}\ndescription: {yaml_value(inert(_description(lesson)))}\n---\n"
    paragraphs = [
        f"# {plain(lesson['title'], 300)}",
        "\n".join(f"- [ ] {plain(check, 1000)}" for check in lesson["checklist"]),
        plain(lesson["advice"], 1000),
        f"From lesson {plain(lesson['id'], 60)}.",
    ]
    return set_block(text or head, "skill", "\n\n".join(filter(None, paragraphs)))
