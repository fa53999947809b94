"""Shell lines for any other agent or script."""

from __future__ import annotations

import shlex

from scars.base.records import Settings
from scars.hosts.launch import Launch
from scars.hosts.registration import OwnFile, Setup

INPUTS = {"start": "", "prompt": '"$PROMPT"', "exec": '"$COMMAND"', "write": '"$FILE"'}


def setup(launch: Launch, settings: Settings) -> Setup:
    lines = ["# Give what these print to the agent. Set SCARS_SESSION to be told each lesson once."]
    for kind, given in INPUTS.items():
        command = shlex.join(launch.by_script("manual", kind))
        lines.append(f"printf %s {given} | {command}" if given else command)
    return Setup([OwnFile("hooks.sh", "\n".join(lines) + "\n")])
