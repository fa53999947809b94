"""`scars edits`."""

from __future__ import annotations

import codecs
import os
from typing import BinaryIO

import click

from scars.cli._pipes import emit
from scars.hosts.diffs import diff_actions
from scars.workspace.repository import find_repository


@click.command()
@click.argument("diff", type=click.File("rb"), default="-", metavar="[FILE]")
def command(diff: BinaryIO) -> None:
    """Print a unified diff as actions: one write for each file, then the end of a turn.

    Its paths begin at the top of the repository, as git prints them, or outside of one at the current folder.

    \b
    Example:
      git diff origin/main | scars edits | scars scan | scars checklist --strict
    """
    if diff.isatty():
        raise click.UsageError("This command reads a diff on standard input; pipe `git diff` into it.")
    repository = find_repository(os.getcwd())
    emit(diff_actions(_decoded(diff.read()), repository.top if repository else os.getcwd()), "actions")


def _decoded(data: bytes) -> str:
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # as PowerShell saves a diff
    return data.decode("utf-16" if is_utf16 else "utf-8-sig", "replace")
