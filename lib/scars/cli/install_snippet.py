"""`scars install-snippet`: what to install in a host, in cron or as a skill."""

from __future__ import annotations

import os
import shlex

import click

from scars import hosts
from scars.base import ScarsError
from scars.cli._options import any_workspace, common, hook_options, project_workspace
from scars.cli._pipes import say, write
from scars.hosts import cron
from scars.hosts.launch import Launch
from scars.hosts.presence import providers
from scars.hosts.registration import OwnFile, Setup, skill_text
from scars.workspace.workspace import Workspace


def _setup(provider: str, ws: Workspace) -> Setup:
    config = ws.config and os.path.abspath(ws.config)
    if provider == "cron":
        return Setup([OwnFile("crontab", cron.crontab(project_workspace().root, config))])
    if provider == "skill":
        return Setup([OwnFile("SKILL.md", skill_text())])
    return hosts.setup_of(provider, Launch(hook_options(ws, common("root"))), ws.settings)


def _files(texts: dict[str, str], out: str, is_folder: bool) -> dict[str, str]:
    if os.path.basename(out) in texts:
        return {out: texts[os.path.basename(out)]}
    if is_folder:
        return {os.path.join(out, name): text for name, text in texts.items()}
    return dict.fromkeys([out], "".join(texts.values()))


def _next_steps(setup: Setup, out: str | None) -> str:
    """The host's own commands name the folder to which `scars setup` would write."""
    usual = os.path.dirname(setup.parts[0].path)
    commands = [[os.path.abspath(out or ".") if word == usual else word for word in words] for words in setup.commands]
    lines = ["next run", *(f"  {shlex.join(words)}" for words in commands)] if commands else []
    return "\n".join([*lines, setup.remaining]).strip()


def _create(files: dict[str, str]) -> None:
    taken = [path for path in files if os.path.lexists(path)]
    if taken:
        raise ScarsError(f"{taken[0]} exists, so nothing was written; leave --out off and merge the snippet by hand")
    for path, text in files.items():
        os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
        mode = 0o777 if text.startswith("#!") else 0o666
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            file.write(os.fsencode(text))
        say(f"wrote {path}")


@click.command()
@click.option(
    "--provider",
    type=click.Choice((*hosts.NAMES, "cron", "skill"), case_sensitive=False),
    help="Default: the agent that `scars providers` chooses, else claude.",
)
@click.option("--out", metavar="PATH", help="Write a new file; for openclaw, git and skill, new files in this folder.")
def command(provider: str | None, out: str | None) -> None:
    """Print a host's hook configuration, the jobs' crontab or the agent's skill. It never changes a file that exists.

    \b
    Example:
      scars install-snippet --provider codex --out ~/.codex/hooks.json
    """
    ws = any_workspace()
    chosen = [row["provider"] for row in providers(ws.settings["providers"]["order"]) if row["chosen"]]
    provider = provider or next((name for name in chosen if name in hosts.AGENTS), hosts.AGENTS[0])
    setup = _setup(provider, ws)
    texts = {os.path.basename(part.path): part.added_to("") for part in setup.parts}
    if out:
        _create(_files(texts, out, is_folder=len(texts) > 1 or provider == "skill"))
    elif setup.commands:
        raise click.UsageError(f"{hosts.about(provider).TITLE}'s plugin is a folder; name a new one with --out DIR.")
    else:
        named = "# {}\n" if len(texts) > 1 else ""
        write(os.fsencode("\n".join(named.format(name) + text for name, text in texts.items())))
    if steps := _next_steps(setup, out):
        say(steps)
    if out and provider in hosts.NAMES and not setup.remaining:
        for message, remedy in hosts.problems_of(provider, os.getcwd()):
            raise ScarsError(f"{message}; {remedy}")
