"""`scars transcript`: hosts' transcripts -> actions."""

from __future__ import annotations

from itertools import chain

import click

from scars.base import ScarsError
from scars.base.clock import epoch, moment
from scars.cli._options import project_workspace
from scars.cli._pipes import complain, emit
from scars.hosts import AGENTS, transcripts
from scars.hosts.tail import last_rows
from scars.workspace.workspace import now

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from scars.base.records import Action


def _last_start(job: str) -> float | None:
    """When the job last began a run that succeeded, here: another machine's run has not seen our transcripts."""
    from scars.log import files as log

    ws = project_workspace()
    for path in reversed(log.log_files(ws)):
        for run in last_rows(path, '"job.ran"', 8 << 20) if log.is_own(ws, path) else ():
            if (run.get("type"), run.get("job"), run.get("ok")) == ("job.ran", job, True):
                return run.get("started")
    return None


def _file_actions(path: str, provider: str | None, since: float | None) -> Iterator[Action]:
    try:
        yield from transcripts.file_actions(path, provider, since)
    except ScarsError as error:
        complain(str(error))


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--provider", type=click.Choice(AGENTS, case_sensitive=False), help="Only this host.")
@click.option("--since", metavar="WHEN", help="Only actions from this time on, or this age: 2027-01-02, 7d.")
@click.option("--new", "job", metavar="JOB", help="Skip most of what this job's last successful run has seen.")
def command(files: tuple[str, ...], provider: str | None, since: str | None, job: str | None) -> None:
    """Print, as actions, the sessions that started in this workspace, or those in the named transcripts.

    The output is not redacted; `append` redacts what it stores.

    \b
    Example:
      scars transcript --since 30d | scars scan | jq -c 'select(.matches != [])'
    """
    first = moment(since, now()) if since else None
    last_start = _last_start(job) if job else None
    changed_since = max(first or 0, last_start or 0) or None
    actions: Iterator[Action]
    if files:
        actions = chain.from_iterable(_file_actions(path, provider, changed_since) for path in files)
    else:
        hosts = [provider] if provider else None
        actions = transcripts.workspace_actions(project_workspace().root, hosts, changed_since, complain)
    if first is not None:
        actions = (action for action in actions if action.get("ts") and epoch(action["ts"]) >= first)
    emit(actions, "actions")
