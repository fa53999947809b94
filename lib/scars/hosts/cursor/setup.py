"""Registering with Cursor."""

from __future__ import annotations

import os

from scars.base.records import Record, Settings
from scars.hosts.cursor import home
from scars.hosts.json_hooks import JsonHooks
from scars.hosts.launch import Launch
from scars.hosts.registration import TIMEOUT, Setup

EVENTS = ("sessionStart", "beforeSubmitPrompt", "preToolUse", "postToolUse", "stop")


def setup(launch: Launch, settings: Settings) -> Setup:
    events: dict[str, list[Record]] = {
        event: [{"command": launch.command("cursor"), "timeout": TIMEOUT}] for event in EVENTS
    }
    events["sessionEnd"] = [{"command": launch.if_installed("cursor", "jobs-now"), "timeout": TIMEOUT}]
    path = os.path.join(home(), "hooks.json")
    return Setup([JsonHooks(path, events, beside={"version": 1})], os.path.join(home(), "skills"))
