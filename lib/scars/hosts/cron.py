"""The crontab of the four jobs."""

from __future__ import annotations

import os
import shlex

from scars import hosts
from scars.base import ScarsError
from scars.hosts.launch import script_path

SCHEDULE = {
    "scars-session-writer": "30 */4 * * *",
    "scars-lessons-writer": "0 21 * * *",
    "scars-janitor": "0 3 * * *",
    "scars-compact-weekly": "0 4 * * 0",
}
# Cron starts with none of these, and the jobs would look for settings and transcripts in the wrong place.
VARIABLES = (
    *(f"XDG_{kind}_HOME" for kind in ("CONFIG", "DATA", "STATE")),
    *(variable for name in hosts.AGENTS for variable in hosts.about(name).VARIABLES),
    "GARDENER_DATA",
)


def _quote(word: str) -> str:
    """To cron a bare % is a line break. Outside the quotes, its escape reads the same to cron and to a shell."""
    if "\n" in word:
        raise ScarsError(f"a crontab cannot hold the line break in {word!r}; rename it")
    return "\\%".join(shlex.quote(part) if part else "" for part in word.split("%"))


def crontab(root: str, config: str | None) -> str:
    values = {name: os.environ.get(name) for name in VARIABLES} | {"SCARS_CONFIG": config}
    prefix = "".join(f"{name}={_quote(value)} " for name, value in values.items() if value)
    return "".join(
        f"{when} {prefix}{_quote(script_path(job))} --root {_quote(root)}\n" for job, when in SCHEDULE.items()
    )
