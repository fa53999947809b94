"""Registering with Copilot CLI, in a hooks file of our own."""

from __future__ import annotations

import os

from scars.base.records import Record, Settings
from scars.hosts.copilot import home
from scars.hosts.json_hooks import JsonHooks
from scars.hosts.launch import Launch
from scars.hosts.registration import TIMEOUT, Setup

EVENTS = ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure", "Stop")


def _handler(command: str) -> Record:
    return {"type": "command", "command": command, "timeoutSec": TIMEOUT}


def setup(launch: Launch, settings: Settings) -> Setup:
    events = {event: [_handler(launch.command("copilot"))] for event in EVENTS}
    events["PostToolUse"][0]["matcher"] = "Bash|bash"  # only there does a failed command show
    events["SessionEnd"] = [_handler(launch.if_installed("copilot", "jobs-now"))]
    path = os.path.join(home(), "hooks", "scars.json")
    return Setup([JsonHooks(path, events, beside={"version": 1})], os.path.join(home(), "skills"))
