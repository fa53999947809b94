"""Registering with OpenClaw: a plugin folder, which its own installer links in."""

from __future__ import annotations

import os

from scars.base.records import Settings
from scars.hosts.launch import Launch
from scars.hosts.openclaw import home
from scars.hosts.registration import OwnFile, Setup, as_json, plugin_source

PACKAGE = {"name": "scars", "version": "1.0.0", "type": "module", "openclaw": {"extensions": ["./index.js"]}}
MANIFEST = {
    "id": "scars",
    "name": "scars",
    "description": "Reminds the agent of its lessons before it repeats a mistake",
    "activation": {"onStartup": True},
    "configSchema": {"type": "object"},
    "contracts": {"agentToolResultMiddleware": ["openclaw"]},
}


def setup(launch: Launch, settings: Settings) -> Setup:
    folder = os.path.join(home(), "scars-plugin")
    files = {
        "package.json": as_json(PACKAGE),
        "openclaw.plugin.json": as_json(MANIFEST),
        "index.js": plugin_source("openclaw", launch),
    }
    return Setup(
        [OwnFile(os.path.join(folder, name), text) for name, text in files.items()],
        os.path.join(home(), "skills"),
        commands=[
            ["openclaw", "plugins", "install", "--link", folder, "--force", "--accept-capabilities"],
            ["openclaw", "config", "set", "plugins.entries.scars.hooks.allowConversationAccess", "true"],
            ["openclaw", "config", "set", "plugins.entries.scars.enabled", "true"],  # an earlier uninstall turns it off
        ],
        undo_commands=[["openclaw", "plugins", "uninstall", "scars", "--force"]],
    )
