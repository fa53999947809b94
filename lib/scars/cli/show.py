"""`scars show`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from scars.cli._options import current_workspace
from scars.cli._pipes import emit, typed
from scars.cli._progress import warm_up
from scars.index.index import open_index
from scars.index.lookup import one_lesson
from scars.stats.story import TOLD, story
from scars.stats.story_text import results_in_words

if TYPE_CHECKING:
    from scars.base.records import Record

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


def _print(told: Record) -> None:
    from rich.text import Text

    from scars.cli._terminal import cell, console, percent, print_line, print_section, trend, when, word

    print_line(told["title"], "bold")
    tags = [
        cell(told["id"]),
        word(told["state"]),
        word(told["priority"]),
        cell(told["area"]),
        cell(told["path"], "dim"),
    ]
    console.print(Text("  ").join(tag for tag in tags if tag))
    print_section("Says", [("-", check) for check in told["checklist"] or filter(None, [told["advice"]])])
    print_section("Broken when", (told["rule"] or {}).items())
    print_section("Fires on", [(label, told[key]) for key, label in TRIGGERS.items() if told[key]])
    print_section("Warnings", [(warning,) for warning in told["warnings"]])
    outcomes = told["successes"] + told["failures"]
    helped = Text(f"{told['successes']} of {outcomes}, {percent(told['success_rate'])}  ") + trend(told["trend"])
    record = {
        "shown": f"{told['trigger_count']}, of which {told['pauses']} paused a call"
        if told["trigger_count"]
        else "never",
        "helped": helped if outcomes else "no outcome yet",
        **({"outcomes": results_in_words(told)} if outcomes else {}),
        **({"off until": when(told["off_until"])} if told["off_until"] else {}),
        "level": word(told["level"]),
        "next": told["next_step"],
    }
    print_section("Record", record.items())
    print_section("Story", [(when(step["ts"]), word(step["what"]), step["detail"]) for step in told["story"]])
    if max(told["trigger_count"], outcomes, told["repeats"]) > TOLD["shown"]:
        print_line(f"Only the latest of each kind; `scars log --lesson {told['id']}` has all.", "dim")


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
    told = story(ws, one_lesson(open_index(ws), typed(lesson_id)))
    if sys.stdout.isatty():
        _print(told)
    else:
        emit([told])
