"""`scars forget`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from scars.base.phrases import counted
from scars.cli._options import common, dry_run_option, project_workspace
from scars.cli._pipes import complain, emit, say, typed

if TYPE_CHECKING:
    from scars.forget.plans import Plan
    from scars.workspace.workspace import Workspace

OUT_OF_REACH = (
    "Not reached: git's history, other clones, backups, your shell's history and the hosts' own transcripts. "
    "If it was a secret, change it."
)


@click.command()
@click.argument("words", nargs=-1, metavar="[TEXT]...")
@click.option("--lesson", metavar="ID", help="Its file, its counts, and the corrections that it was drawn from.")
@click.option("--session", metavar="ID", help="Its events, drafts, captures, and lines in daily logs and digests.")
@click.option("--personal", is_flag=True, help="Forget in your personal lessons instead of this workspace.")
@dry_run_option
def command(words: tuple[str, ...], lesson: str | None, session: str | None, personal: bool, dry_run: bool) -> None:
    """Remove a text, a lesson or a session from the log, the memory's files and the cache. It cannot be undone.

    A text becomes [REDACTED] in any letter case or punctuation, in your own notes too. With no arguments it is read
    from standard input, which keeps it out of your shell's history. Later runs do not bring it back.

    It cannot reach git's history, other clones, backups or the hosts' own transcripts.

    \b
    Examples:
      scars forget --dry-run 'Project Nightjar'
      scars forget --lesson LRN-20270102-7K3Q
    """
    from scars.apply.apply import apply_locked
    from scars.forget import erasing
    from scars.workspace.locks import Lock
    from scars.workspace.workspace import personal_workspace

    if sum(map(bool, (words, lesson, session))) > 1:
        raise click.UsageError("Give one of TEXT, --lesson and --session.")
    ws = personal_workspace(common("config")) if personal else project_workspace()
    text = ""
    if not lesson and not session:
        text = typed(" ".join(words)) or _asked()
    plan = _plan(ws, text, lesson, session, ws.known_writer or "")
    if dry_run:
        _tell(ws, plan, "would change", "would remove")
        emit([plan.tombstone])
        return
    with Lock(ws, "apply"):
        problems = apply_locked(ws)  # what is pending would be written after its text had gone
        plan = _plan(ws, text, lesson, session, ws.writer)
        found = _tell(ws, plan, "changing", "removing")
        problems += erasing.carry_out(ws, plan)
    for problem in problems:
        complain(problem)
    for path in erasing.leftovers(ws, plan):
        complain(
            f"{path} still has it, in a name, a longer word or what is not Markdown; edit it, or forget its --lesson"
        )
    say(f"{'forgotten' if found else 'it is kept out from now on'}. {OUT_OF_REACH}")


def _asked() -> str:
    if sys.stdin.isatty():
        return str(click.prompt("Text to forget", hide_input=True, err=True))
    return sys.stdin.buffer.read(1 << 20).decode("utf-8", "replace")


def _plan(ws: Workspace, text: str, lesson: str | None, session: str | None, salt: str) -> Plan:
    from scars.forget import plans

    if lesson:
        return plans.lesson_plan(ws, lesson)
    return plans.session_plan(ws, session) if session else plans.text_plan(text, salt)


def _tell(ws: Workspace, plan: Plan, change: str, remove: str) -> bool:
    from scars.forget.erasing import file_changes, log_changes

    changes = file_changes(ws, plan)
    events = sum(log_changes(ws, plan).values())
    for path, goes in changes.items():
        say(f"{remove if goes else change} {path}")
    say(f"{change} the log: {counted(events, 'event')}" if events or changes else "no file and no event holds it")
    for lesson in plan.kept:
        say(f"{lesson} came from this session but is confirmed, so it stays; `scars forget --lesson` removes it")
    return bool(events or changes)
