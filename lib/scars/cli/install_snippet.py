"""`scars install-snippet`: what to install in a host, in cron or as a skill."""

from __future__ import annotations

import os
import shlex

import click

from scars import hosts
from scars.base.errors import ScarsError
from scars.cli._options import any_workspace, common, project_workspace
from scars.cli._pipes import say, write
from scars.hosts.homes import providers
from scars.hosts.snippets import cron, hooks, packaged
from scars.workspace.workspace import Workspace

NEXT_STEPS = {
    "codex": "Codex runs these hooks only once you have trusted them: start it and use /hooks",
    "openclaw": "next run\n  openclaw plugins install --link DIR --force --accept-capabilities\n"
    "  openclaw config set plugins.entries.scars.hooks.allowConversationAccess true",
}


def _snippet(provider: str, ws: Workspace) -> str | dict[str, str]:
    """One text, or the files of a folder."""
    config = ws.config and os.path.abspath(ws.config)
    given = {"--root": common("root"), "--config": config, "--state-dir": common("state_dir")}
    options = [word for name, path in given.items() if path for word in (name, os.path.abspath(path))]
    if provider == "cron":
        return cron.crontab(project_workspace().root, config)
    if provider == "skill":
        return {"SKILL.md": packaged("SKILL.md")}
    if provider == "claude":
        return hooks.claude(options, ws.settings["providers"]["claude"]["events"])
    snippet: str | dict[str, str] = getattr(hooks, provider)(options)
    return snippet


def _files(snippet: str | dict[str, str], out: str) -> dict[str, str]:
    if isinstance(snippet, str):
        return {out: snippet}
    if (name := os.path.basename(out)) in snippet:
        return {out: snippet[name]}
    return {os.path.join(out, name): text for name, text in snippet.items()}


def _create(files: dict[str, str]) -> None:
    if taken := [path for path in files if os.path.lexists(path)]:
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
    provider = provider or next((name for name in chosen if name not in ("git", "manual")), "claude")
    snippet = _snippet(provider, ws)
    if out:
        _create(_files(snippet, out))
    elif provider == "openclaw":
        raise click.UsageError("OpenClaw's plugin is a folder; name a new one with --out DIR.")
    elif isinstance(snippet, str):
        write(os.fsencode(snippet))
    else:
        named = "# {}\n" if len(snippet) > 1 else ""
        write(os.fsencode("\n".join(named.format(name) + text for name, text in snippet.items())))
    if provider in NEXT_STEPS:
        say(NEXT_STEPS[provider].replace("DIR", shlex.quote(os.path.abspath(out or "."))))
