"""Registering with Antigravity."""

from __future__ import annotations

import os

from scars.base.records import Record, Settings
from scars.hosts.agy import home
from scars.hosts.json_hooks import JsonHooks
from scars.hosts.launch import Launch
from scars.hosts.registration import Setup, handler


def _answered(command: str) -> Record:
    """Antigravity wants an object from every hook, also from one that is gone."""
    return handler(f"{{ {command}; }} | grep . || echo '{{}}'")


def setup(launch: Launch, settings: Settings) -> Setup:
    events = {event: [_answered(launch.command("agy", event))] for event in ("PreInvocation", "Stop")}
    events["Stop"].append(_answered(launch.if_installed("agy", "jobs-now")))  # it has no event for a session's end
    folder = os.path.join(home(), "config")
    return Setup([JsonHooks(os.path.join(folder, "hooks.json"), events, key="scars")], os.path.join(folder, "skills"))
