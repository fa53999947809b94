"""`scars edits`."""

from __future__ import annotations

import os
from typing import BinaryIO

import click

from scars.cli._pipes import emit, say
from scars.hosts.diffs import diff_actions
from scars.workspace.repository import find_repository


@click.command()
@click.argument("diff", type=click.File("rb"), default="-", metavar="[FILE]")
def command(diff: BinaryIO) -> None:
    """Print a unified diff as actions: one write for each file, then the end of a turn.

    Its paths begin at the top of the repository, as git prints them, or outside of one at the current folder.

    \b
    Example:
      set -o pipefail  # or a `git diff` that fails passes for an empty one
      git diff origin/main | scars edits | scars scan | scars checklist --strict
    """
    if diff.isatty():
        raise click.UsageError("This command reads a diff on standard input; pipe `git diff` into it.")
    repository = find_repository(os.getcwd())
    text = diff.read().decode("utf-8-sig", "replace")
    if not text.strip():
        say("the diff is empty, so there is nothing to check; if `git diff` failed, only `set -o pipefail` tells")
    emit(diff_actions(text, repository.top if repository else os.getcwd()), "actions")
