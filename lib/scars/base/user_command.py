"""Running a command that the user's own settings name, such as a model's command line."""

from __future__ import annotations

import os
import shlex
import subprocess

from scars.base import ScarsError
from scars.base.places import expand

SECONDS = 300


def run_user_command(command: list[str], given: str, variables: dict[str, str] | None = None) -> str:
    """What it prints for this input, which the caller has redacted. Raises ScarsError if it fails or takes too long."""
    try:
        program, *arguments = shlex.split(command[0]) if len(command) == 1 else command
        done = subprocess.run(
            [expand(program), *arguments],
            input=given.encode("utf-8", "replace"),
            stdout=subprocess.PIPE,
            cwd=os.path.expanduser("~"),  # never the workspace, whose files a `git pull` can change
            env=os.environ | (variables or {}),
            timeout=SECONDS,
            check=True,
        )
    except (OSError, ValueError, subprocess.SubprocessError) as error:
        raise ScarsError(str(error)) from None
    return done.stdout.decode("utf-8", "replace")
