"""The click group: it finds a subcommand, and turns errors into messages."""

from __future__ import annotations

import importlib
import keyword
import os
import signal
import sys
from typing import TYPE_CHECKING

import click

from scars import __version__
from scars.base import ScarsError
from scars.cli._catalogue import GROUPS, OTHER_WORDS, SUMMARIES
from scars.cli._completion import complete_lesson_ids
from scars.cli._options import common_options, drop_if_damaged

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

EPILOG = """\b
Example:
  scars scan --action exec 'git push -f' | scars rank | scars checklist

\b
Exit status:
  0  done, also when there was nothing to say
  1  bad input, or a problem was found; the message says what to do
  2  wrong usage; never from a hook

`scars COMMAND --help` explains one command. The options above also work after its name."""


class Scars(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUMMARIES:
            return None
        module = f"{cmd_name}_" if keyword.iskeyword(cmd_name) else cmd_name.replace("-", "_")
        command: click.Command = importlib.import_module(f"scars.cli.{module}").command
        if command.name != cmd_name or command.short_help != SUMMARIES[cmd_name]:
            command.name, command.short_help = cmd_name, SUMMARIES[cmd_name]
            command.params += common_options(hidden=True)
            complete_lesson_ids(command)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] == "help" and not ctx.resilient_parsing:
            if not args[1:]:
                click.echo(ctx.get_help())
                ctx.exit()
            args = [args[1], "--help"]
        if args[0] not in SUMMARIES and not ctx.resilient_parsing:
            _run_external(ctx, args)
            ctx.fail(_no_such_command(args[0]))
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in GROUPS.items():
            with formatter.section(title):
                for name, summary in commands.items():  # not write_dl, whose wrapping is the slow part of --help
                    formatter.write(f"  {name:<17}{summary}\n")

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        """From the catalogue, where click would load every command."""
        from click.shell_completion import CompletionItem

        names = [CompletionItem(name, help=text) for name, text in SUMMARIES.items() if name.startswith(incomplete)]
        return names + click.Command.shell_complete(self, ctx, incomplete)


def _run_external(ctx: click.Context, args: list[str]) -> None:
    """As in git, `scars NAME` falls back to a program `scars-NAME`."""
    import shutil

    search_path = os.pathsep.join([os.path.dirname(os.path.abspath(sys.argv[0])), *os.get_exec_path()])
    if "/" not in args[0] and (program := shutil.which(f"scars-{args[0]}", path=search_path)):
        given = {f"SCARS_{name.upper()}": ctx.meta[name] for name in ("root", "config") if name in ctx.meta}
        os.execve(program, [program, *args[1:]], os.environ | given)


def _no_such_command(typed: str) -> str:
    import difflib

    word = typed.lower()
    close = [OTHER_WORDS[word]] if word in OTHER_WORDS else [name for name in SUMMARIES if name.startswith(word)][:3]
    close = close or difflib.get_close_matches(word, SUMMARIES, n=2, cutoff=0.6)
    return f"No such command {typed!r}." + (f" Did you mean {' or '.join(close)}?" if close else "")


@click.group(
    cls=Scars, epilog=EPILOG, params=common_options(), context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, message="scars %(version)s")
def cli() -> None:
    """A lesson memory that keeps a coding agent from making the same mistake twice."""


def run() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # die quietly on a closed pipe
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        try:
            cli.main(prog_name="scars")
        except Exception as error:
            if drop_if_damaged(error):  # its input is spent, so the command cannot start over by itself
                raise ScarsError("the cache was damaged and has been dropped; run this again") from None
            raise
        finally:
            sys.stdout.flush()  # here, so that a full disk is reported like any other error
    except (ScarsError, OSError) as error:
        from scars.cli._pipes import say

        say(str(error))
        sys.exit(1)
