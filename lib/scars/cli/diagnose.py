"""`scars diagnose`."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING, Any

import click

from scars.base.ids import DEFAULT_SESSION
from scars.cli._options import any_workspace
from scars.cli._pipes import action_options, emit, read_actions
from scars.cli._progress import warm_up
from scars.hosts import actions, calls
from scars.hosts.claude import payload as claude
from scars.index.index import open_index
from scars.index.lookup import one_lesson

if TYPE_CHECKING:
    from scars.base.records import Action, Call
    from scars.doctor.diagnose import Step


def _call(action: Action) -> Call:
    phase = "prompt" if action["action"] == "prompt" else "before"
    call = calls.new_call(phase, "", action.get("session") or DEFAULT_SESSION, os.getcwd())
    if phase == "prompt":
        action |= actions.prompt_action(None, action["text"])
    return calls.with_actions(call, claude.NAME, [action])


def _print(steps: list[Step]) -> None:
    from scars.cli._terminal import cell, print_line, print_section, word

    *gates, result = steps

    def row(step: Step) -> tuple[object, ...]:
        name = step.get("name") or step.get("lesson")
        return (
            word(step["ok"]),
            step["gate"],
            cell(name and f"{name}:", "cyan").append(" " * bool(name)) + cell(step["detail"]),
        )

    print_section("", map(row, gates))
    print_line(f"{result['detail'].capitalize()}{':' if result['text'] else '.'}", "bold")
    print_section("", [(cell(line, "dim"),) for line in result["text"].splitlines()[1:-1]])  # less its wrapper


@click.command()
@action_options
@click.option("--lesson", metavar="ID", help="Of the lessons, explain only this one.")
def command(lesson: str | None, **given: Any) -> None:
    """Explain, gate by gate and lesson by lesson, what the hook would do with a prompt or a tool call.

    It changes no state, and uses up none of the session's cap.

    \b
    Examples:
      scars diagnose --session-id s1 'plan the rollback'
      scars diagnose --action exec 'git push -f'
    """
    from scars.doctor.diagnose import diagnose

    if not given["words"] and not given["target"]:
        raise click.UsageError("Give a prompt, a command with --action exec, or a file with --target.")
    ws = warm_up(any_workspace(for_hook=True))
    steps = list(diagnose(ws, _call(next(read_actions(**given))), lesson and one_lesson(open_index(ws), lesson)["id"]))
    if sys.stdout.isatty():
        _print(steps)
    else:
        emit(steps)
