"""What `scars setup` does in the current project: `init`, then its old sessions and notes, then the findings."""

from __future__ import annotations

import os

import click

from scars.cli._options import common
from scars.cli.init import initialise
from scars.workspace.finding import find_root, is_another_project
from scars.workspace.repository import find_repository


def project_root() -> str | None:
    """None in the home folder and above it, which are no project."""
    if given := common("root") or os.environ.get("SCARS_ROOT"):
        return os.path.realpath(given)
    here, home = os.getcwd(), os.path.realpath(os.path.expanduser("~"))
    workspace = find_root(here)
    if workspace and not is_another_project(here, workspace):
        return workspace
    repository = find_repository(here)
    root = (repository.main or repository.top) if repository and repository.top != home else here
    return None if os.path.commonpath([root, home]) == root else root


def start_project(root: str, yes: bool) -> None:
    click.echo()
    initialise(root)
