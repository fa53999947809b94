"""The options that every command takes, before or after its name, and the workspace that they select."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from scars.workspace.workspace import Workspace

F = TypeVar("F", bound=Callable[..., Any])

COMMON = {
    "root": ("DIR", "The workspace. Default: $SCARS_ROOT, else the nearest one."),
    "config": ("FILE", "Settings, JSON or TOML. Default: $SCARS_CONFIG."),
    "session-id": ("ID", "The session that a command counts against."),
    "state-dir": ("DIR", "Where to keep state outside any workspace."),
}
_opened: list[Workspace] = []


def _remember(ctx: click.Context, option: click.Parameter, value: str | None) -> None:
    if value is not None and option.name:
        ctx.meta[option.name] = value


def common_options(hidden: bool = False) -> list[click.Parameter]:
    return [
        click.Option([f"--{name}"], metavar=metavar, help=text, hidden=hidden, expose_value=False, callback=_remember)
        for name, (metavar, text) in COMMON.items()
    ]


def common(name: str) -> str | None:
    """The value of one of the common options, such as `session_id`."""
    return click.get_current_context().meta.get(name)


def any_workspace(*, cwd: str | None = None, for_hook: bool = False) -> Workspace:
    """The project's workspace, else the bare one that has only the personal lessons."""
    from scars.workspace.cache import close_caches
    from scars.workspace.workspace import open_workspace

    ws = open_workspace(common("root"), common("config"), common("state_dir"), cwd=cwd, for_hook=for_hook)
    _opened.append(ws)
    click.get_current_context().call_on_close(lambda: close_caches(ws))
    return ws


def current_workspace() -> Workspace:
    """As `any_workspace`, but with nothing at all to work on it says so."""
    import os

    from scars.workspace.workspace import require_project

    ws = any_workspace()
    return ws if ws.config or common("state_dir") or os.path.isdir(ws.memory) else require_project(ws)


def project_workspace() -> Workspace:
    """For commands that capture or write, which belong to one project."""
    from scars.workspace.workspace import require_project

    return require_project(any_workspace())


def hook_options(ws: Workspace, root: str | None = None) -> list[str]:
    """The common options that a registered hook must carry too."""
    import os

    given = {"--root": root, "--config": ws.config, "--state-dir": common("state_dir")}
    return [word for name, path in given.items() if path for word in (name, os.path.abspath(path))]


def dry_run_option(function: F) -> F:
    return click.option("--dry-run", is_flag=True, help="Print the events and change nothing.")(function)


def drop_if_damaged(error: Exception) -> bool:
    """Whether a damaged cache caused this error. If so it is dropped, and the next run starts on a fresh one."""
    from scars.workspace.cache import drop_damaged, is_damage

    if not _opened or not is_damage(error):
        return False
    for ws in _opened:
        drop_damaged(ws)
    return True
