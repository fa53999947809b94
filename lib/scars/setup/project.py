"""Which folder a command that needs no workspace yet is about."""

from __future__ import annotations

import os

from scars.workspace.finding import find_root, is_another_project
from scars.workspace.repository import find_repository


def project_root() -> str | None:
    """None in the home folder and above it, which are no project."""
    here = os.getcwd()
    home = os.path.realpath(os.path.expanduser("~"))
    workspace = find_root(here)
    if workspace and not is_another_project(here, workspace):
        return workspace
    repository = find_repository(here)
    root = (repository.main or repository.top) if repository and repository.top != home else here
    return None if os.path.commonpath([root, home]) == root else root
