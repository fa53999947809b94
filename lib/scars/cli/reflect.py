"""`scars reflect`."""

from __future__ import annotations

import click

from scars.base import ScarsError
from scars.base.clock import DAY, epoch, moment
from scars.cli._options import project_workspace
from scars.cli._pipes import complain, emit, say, write
from scars.workspace.workspace import Workspace

CATCH_UP_DAYS = 7


def _last_read(ws: Workspace) -> float:
    """Days on which the job did not run, or the model failed, are caught up on."""
    from scars.log.history import open_history

    runs = open_history(ws).events(type="job.reflected", last=1)
    return max(epoch(runs[0]["until"]), ws.now() - CATCH_UP_DAYS * DAY) if runs else ws.now() - DAY


@click.command()
@click.option("--since", metavar="WHEN", help="Turns from this time on, or of this age. Default: those not yet read.")
@click.option("--print-input", is_flag=True, help="Print what the model would be sent, and run nothing.")
def command(since: str | None, print_input: bool) -> None:
    """Have the model in the setting learn.command read the day's turns, and print its lessons as events.

    Each rule is checked as by `scars add`. Without that setting, nothing is read or run.

    \b
    Example:
      scars reflect | scars append && scars apply
    """
    ws = project_workspace()
    model = ws.settings["learn"]["command"]
    if not print_input and not (model and ws.settings["features"]["triggers"]):
        return
    # Late, since most nights end above.
    from scars.base.user_command import run_user_command
    from scars.hosts.transcripts import workspace_actions
    from scars.index.index import open_index
    from scars.index.lookup import lessons_where
    from scars.learn.reflection.answer import lessons_from, proposals_in
    from scars.learn.reflection.question import question, turns_of

    first = moment(since, ws.now()) if since else _last_read(ws)
    actions = workspace_actions(ws.root, changed_since=first, on_problem=complain)
    turns = turns_of(ws, (action for action in actions if action.get("ts") and epoch(action["ts"]) > first))
    if not turns:
        return
    text = question(turns, [lesson for lesson in lessons_where(open_index(ws)) if lesson["state"] != "retired"])
    if print_input:
        write(text.encode())
        return
    try:
        proposals = proposals_in(run_user_command(model, text))
    except ScarsError as error:
        raise ScarsError(f"learn.command gave no lessons, so these turns wait for the next run: {error}") from None
    emit([*lessons_from(ws, proposals, turns, say), {"type": "job.reflected", "until": turns[-1].prompt["ts"]}])
