"""Writes docs/commands.md from the commands' own help: `make docs`."""

from pathlib import Path

import click

from scars.cli._catalogue import GROUPS
from scars.cli._group import cli
from scars.hook import usage

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
INTRO = """# Commands

This page is generated from `--help` by `make docs`.

Data goes to standard output and messages to standard error: JSON lines in a pipe, a table at a terminal. A bad input
line is named with its number, the rest goes on, and the exit status is 1. `scars NAME` falls back to a program
`scars-NAME`.
"""


def root():
    return click.Context(cli, info_name="scars", terminal_width=110, **cli.context_settings)


def help_of(name):
    return click.Context(cli.get_command(root(), name), root(), name).get_help()


def fenced(text):
    return f"```text\n{text}\n```\n"


def page():
    parts = [INTRO, fenced(root().get_help())]
    for title, commands in GROUPS.items():
        parts += [f"## {title}\n", *(f"### {name}\n\n{fenced(help_of(name))}" for name in commands)]
    return "\n".join([*parts, "## scars-hook\n", fenced(usage())])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
