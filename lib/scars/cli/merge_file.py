"""`scars merge-file`."""

from __future__ import annotations

import os
import sys
from functools import partial

import click

FILE = click.Path(exists=True, dir_okay=False)


@click.command()
@click.argument("base", type=FILE)
@click.argument("ours", type=FILE)
@click.argument("theirs", type=FILE)
@click.argument("path")
@click.option("--marker-size", type=click.IntRange(1), default=7, metavar="N", help="The length of conflict markers.")
def command(base: str, ours: str, theirs: str, path: str, marker_size: int) -> None:
    """Merge three versions of the file at PATH into OURS. Status 1 means that people's own edits conflict.

    Git calls this, once `init` has registered it. Stats lines and marked blocks never conflict.

    \b
    Example:
      scars merge-file base.md ours.md theirs.md memory/MEMORY.md
    """
    from scars.apply.merge_driver import git_merge
    from scars.apply.merging import merge
    from scars.base import files

    inner = path if path.startswith("memory/") else f"/{path}"[f"/{path}".rfind("/memory/") + 1 :]
    sides = [files.read_text(side) for side in (base, ours, theirs)]
    text, clean = merge(inner, sides, partial(git_merge, marker_size=marker_size))
    files.overwrite(os.path.abspath(ours), [files.encode(text)])
    sys.exit(not clean)
