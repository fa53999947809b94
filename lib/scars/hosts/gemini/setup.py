"""Registering with Gemini CLI."""

from __future__ import annotations

import os

from scars.base.records import Settings
from scars.hosts.gemini import home
from scars.hosts.json_hooks import JsonHooks
from scars.hosts.launch import Launch
from scars.hosts.registration import TIMEOUT, Setup, group, handler

EVENTS = ("BeforeAgent", "BeforeTool", "AfterTool", "AfterAgent")
MILLISECONDS = 1000 * TIMEOUT


def setup(launch: Launch, settings: Settings) -> Setup:
    events = {event: [group(handler(launch.command("gemini"), MILLISECONDS))] for event in EVENTS}
    events["SessionEnd"] = [group(handler(launch.if_installed("gemini", "jobs-now"), MILLISECONDS))]
    return Setup([JsonHooks(os.path.join(home(), "settings.json"), events)], os.path.join(home(), "skills"))
