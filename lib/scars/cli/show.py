"""`scars show`."""

from __future__ import annotations

import sys

import click

from scars.cli._options import current_workspace
from scars.cli._pipes import emit, typed
from scars.cli._progress import warm_up
from scars.index.index import open_index
from scars.index.lookup import one_lesson
from scars.stats.story import LATEST, Story, story
from scars.stats.story_text import results_in_words

TRIGGERS = {
    "action_type": "action",
    "context": "context",
    "keywords": "keywords",
    "commands": "commands",
    "paths": "files",
    "patterns": "regexes",
    "exact_command": "this command",
    "exact_file": "this file",
    "errors": "errors",
}


def _print(story: Story) -> None:
    from rich.text import Text

    from scars.cli._terminal import cell, console, print_line, print_section, when, word

    lesson, stats = story.lesson, story.stats
    print_line(lesson["title"], "bold")
    tags = [cell(lesson["id"]), word(lesson["state"]), word(lesson["priority"]), cell(lesson["area"])]
    tags.append(cell(lesson["path"], "dim"))
    console.print(Text("  ").join(tag for tag in tags if tag))
    print_section("Says", [("-", check) for check in lesson["checklist"] or [lesson["advice"]] if check])
    print_section("Broken when", dict(lesson["rule"] or {}).items())
    print_section("Fires on", [(label, lesson.get(key)) for key, label in TRIGGERS.items() if lesson.get(key)])
    print_section("Warnings", [(warning,) for warning in lesson["warnings"]])
    print_section("Record", _results(story).items())
    print_section("Story", [(when(step["ts"]), word(step["what"]), step["detail"]) for step in story.chapters])
    if max(stats["trigger_count"], stats["successes"] + stats["failures"], stats["repeats"]) > LATEST["shown"]:
        print_line(f"Only the latest of each kind; `scars log --lesson {lesson['id']}` has all.", "dim")


def _results(story: Story) -> dict[str, object]:
    from rich.text import Text

    from scars.cli._terminal import percent, trend, when, word

    stats = story.stats
    rows: dict[str, object] = {"shown": "never", "helped": "no outcome yet"}
    if stats["trigger_count"]:
        rows["shown"] = f"{stats['trigger_count']}, of which {stats['pauses']} paused a call"
    outcomes = stats["successes"] + stats["failures"]
    if outcomes:
        helped = f"{stats['successes']} of {outcomes}, {percent(stats['success_rate'])}  "
        rows["helped"] = Text(helped) + trend(story.trend)
        rows["outcomes"] = results_in_words({name: count for name, count in stats.items() if isinstance(count, int)})
    if story.off_until:
        rows["off until"] = when(story.off_until)
    return rows | {"level": word(stats["level"]), "next": story.next_step}


@click.command()
@click.argument("lesson_id", metavar="ID")
def command(lesson_id: str) -> None:
    """Tell a lesson's story, from the correction that made it to its last outcome, and what its next step needs.

    The end of an id is enough. In a pipe it prints one record: the lesson, its stats, `next_step` and `story`.

    \b
    Example:
      scars show 7K3Q
    """
    ws = warm_up(current_workspace())
    found = story(ws, one_lesson(open_index(ws), typed(lesson_id)))
    if sys.stdout.isatty():
        _print(found)
    else:
        emit([found.as_json()])
