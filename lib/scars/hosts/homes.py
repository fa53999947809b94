"""Where each host keeps its files."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Record

HOMES = {
    "claude": ("CLAUDE_CONFIG_DIR", "~/.claude"),
    "codex": ("CODEX_HOME", "~/.codex"),
    "kimi": ("KIMI_CODE_HOME", "~/.kimi-code"),
    "agy": ("", "~/.gemini"),
    "openclaw": ("OPENCLAW_STATE_DIR", "~/.openclaw"),
}


def home(host: str) -> str:
    variable, default = HOMES[host]
    profile = os.environ.get("OPENCLAW_PROFILE", "default")
    if host == "openclaw" and profile not in ("", "default"):
        default += f"-{profile}"
    return os.path.expanduser(os.environ.get(variable) or default)


def present_hosts() -> list[str]:
    """The agents that this user has run. Antigravity shares its folder with Gemini CLI."""
    marks = {"agy": ("antigravity", "antigravity-cli", "antigravity-ide")}
    return [host for host in HOMES if any(os.path.isdir(f"{home(host)}/{mark}") for mark in marks.get(host, ("",)))]


def providers(order: list[str]) -> list[Record]:
    import shutil

    found = {*present_hosts(), "manual", *(["git"] if shutil.which("git") else [])}
    chosen = next((name for name in order if name in found), None)
    return [{"provider": name, "available": name in found, "chosen": name == chosen} for name in order]
