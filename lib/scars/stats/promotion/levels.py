"""Lesson → memory → skill, and back, on the evidence of outcomes; and the text that each level puts in a file."""

from __future__ import annotations

from scars.base.ids import derive_id, fingerprint
from scars.base.plain_text import plain
from scars.lessons.writing import yaml_value
from scars.log.tally import LEVELS
from scars.markdown.blocks import inert, set_block
from scars.rules.shell.commands import simple_commands
from scars.rules.shell.programs import program

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, Lesson, Settings, Stats

BLOCK = "lessons"
# The least that any host loads: Claude Code's lines and bytes of MEMORY.md, and OpenClaw's characters of any file.
MAX_MEMORY_LINES, MAX_BYTES, MAX_CHARS = 200, 25_000, 20_000


def _rate(stats: Stats) -> float:
    return float(stats["successes"] / max(1, stats["successes"] + stats["failures"]))


def earned_level(stats: Stats, settings: Settings) -> str:
    bar = settings["promote"]
    reached = [
        x for x in LEVELS[1:] if stats["successes"] >= bar[f"{x}_successes"] and _rate(stats) >= bar[f"{x}_rate"]
    ]
    return reached[-1] if reached else "lesson"


def progress(stats: Stats, settings: Settings) -> str:
    """How far a lesson is from its next step."""
    level = earned_level(stats, settings)
    if level == "skill":
        return "it has earned a skill, the last step"
    goal = LEVELS[LEVELS.index(level) + 1]
    successes, rate = (settings["promote"][f"{goal}_{name}"] for name in ("successes", "rate"))
    too_low = (
        f"; its rate is {_rate(stats):.2f} and must be {rate}" if stats["failures"] and _rate(stats) < rate else ""
    )
    return f"{min(stats['successes'], successes)} of {successes} successes towards {goal}{too_low}"


def move(stats: Stats, level: str, file: str) -> Event:
    direction = "promoted" if LEVELS.index(level) > LEVELS.index(stats["level"]) else "demoted"
    step = stats["step"] + 1
    fields = {"lesson": stats["lesson"], "level": level, "step": step, "into": file}
    return {"id": derive_id("move", stats["lesson"], step, level), "type": f"lesson.{direction}", **fields}


def memory_line(lesson: Lesson) -> str:
    advice = "; ".join(lesson["checklist"]) or lesson["advice"]
    rule = plain(f"{lesson['title']}: {advice}" if advice else lesson["title"], 280)
    return f"- {rule} ({plain(lesson['id'], 60)})"


def without_captured_words(lesson: Lesson) -> Lesson:
    """Says only which tool or file the lesson is about, and where to read it."""
    commands = simple_commands(lesson["exact_command"] or "")
    about = program(commands[-1]) if commands else (lesson["exact_file"] or "").rpartition("/")[2]
    title = f"Before {'running' if commands else 'writing'} `{about}`" if about else "A correction that came again"
    return {**lesson, "title": title, "checklist": [f"read {lesson['path']}"]}


def with_lessons(text: str, lessons: list[Lesson]) -> str:
    lines = [memory_line(lesson) for lesson in sorted(lessons, key=lambda lesson: lesson["id"])]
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


def skill_text(lesson: Lesson, name: str, text: str) -> str:
    """A SKILL.md, of which only the block is ours once the file exists."""
    cues = [lesson["context"], *lesson["keywords"], lesson["exact_command"], lesson["exact_file"]]
    when = ", ".join(filter(None, cues)) or lesson["title"]
    description = (
        plain(f"{lesson['title']}. Use when the task involves: {when}", 1000).replace("<", "‹").replace(">", "›")
    )
    head = f"---\nname: {name}\ndescription: {yaml_value(inert(description))}\n---\n"
    steps = [f"- [ ] {plain(check, 1000)}" for check in lesson["checklist"]]
    parts = [f"# {plain(lesson['title'], 300)}", "\n".join(steps), plain(lesson["advice"], 1000)]
    return set_block(
        text or head, "skill", "\n\n".join(filter(None, [*parts, f"From lesson {plain(lesson['id'], 60)}."]))
    )
