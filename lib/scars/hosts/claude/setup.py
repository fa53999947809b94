"""Registering with Claude Code."""

from __future__ import annotations

import os

from scars.base import ScarsError
from scars.base.records import Settings
from scars.hosts.claude import home
from scars.hosts.json_hooks import JsonHooks
from scars.hosts.launch import Launch
from scars.hosts.registration import JOBS_TIMEOUT, Setup, group, handler

# A call that worked teaches nothing until the turn ends, so it starts no second hook.
EVENTS = ("SessionStart", "SubagentStart", "UserPromptSubmit", "PreToolUse", "PostToolUseFailure", "Stop", "SessionEnd")
OPTIONAL_EVENTS = ("PostToolUse",)


def setup(launch: Launch, settings: Settings) -> Setup:
    chosen = settings["providers"]["claude"]["events"] or EVENTS
    for event in chosen:
        if event not in (*EVENTS, *OPTIONAL_EVENTS):
            raise ScarsError(f"providers.claude.events: {event!r} is not one of {', '.join(EVENTS + OPTIONAL_EVENTS)}")
    events = {event: [group(handler(launch.command("claude")))] for event in chosen}
    if "PostToolUse" in events:
        events["PostToolUse"][0]["matcher"] = "Edit|Write|MultiEdit"
    if "SessionStart" in events:
        events["SessionStart"].append(group(handler(launch.if_installed("claude", "jobs"), JOBS_TIMEOUT, waits=False)))
    return Setup([JsonHooks(os.path.join(home(), "settings.json"), events)], os.path.join(home(), "skills"))
