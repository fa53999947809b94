"""Registering with Codex."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator

from scars.base import ScarsError
from scars.base.phrases import counted
from scars.base.records import Settings
from scars.hosts.codex import home
from scars.hosts.codex.trust import untrusted_hooks
from scars.hosts.json_hooks import JsonHooks
from scars.hosts.launch import Launch
from scars.hosts.registration import JOBS_TIMEOUT, Setup, group, handler

EVENTS = ("SessionStart", "SubagentStart", "UserPromptSubmit", "PreToolUse", "Stop")


def setup(launch: Launch, settings: Settings) -> Setup:
    command = launch.command("codex")
    events = {event: [group(handler(command))] for event in EVENTS}
    events["SessionStart"].append(group(handler(launch.if_installed("codex", "jobs"), JOBS_TIMEOUT, waits=False)))
    # Codex has no event for a failure, and waiting after every command would double what we cost.
    events["PostToolUse"] = [group(handler(command, waits=False), "Bash")]
    return Setup(
        [JsonHooks(os.path.join(home(), "hooks.json"), events, keeps_places=True)],
        os.path.join(home(), "skills"),
        remaining="Codex runs these hooks only once you have trusted them: start it and use /hooks",
    )


def problems(root: str) -> Iterator[tuple[str, str]]:
    try:
        waiting = Counter(hook["file"] for hook in untrusted_hooks(root))
    except ScarsError as error:
        yield str(error), "mend that file"
        return
    for file, count in waiting.items():
        yield f"Codex skips {counted(count, 'hook')} in {file} until you trust them", "start Codex and use /hooks"
