"""OpenClaw."""

import os

TITLE = "OpenClaw"
VARIABLES: tuple[str, ...] = ("OPENCLAW_STATE_DIR", "OPENCLAW_PROFILE")


def home() -> str:
    profile = os.environ.get("OPENCLAW_PROFILE") or "default"
    usual = "~/.openclaw" if profile == "default" else f"~/.openclaw-{profile}"
    return os.path.expanduser(os.environ.get("OPENCLAW_STATE_DIR") or usual)


def is_present() -> bool:
    return os.path.isdir(home())
