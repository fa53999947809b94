"""Registering with OpenCode: one plugin file, which both of its versions load."""

from __future__ import annotations

import os

from scars.base.records import Settings
from scars.hosts.launch import Launch
from scars.hosts.opencode import home
from scars.hosts.registration import OwnFile, Setup, plugin_source


def setup(launch: Launch, settings: Settings) -> Setup:
    plugin = OwnFile(os.path.join(home(), "plugins", "scars.js"), plugin_source("opencode", launch))
    return Setup([plugin], os.path.join(home(), "skills"))
