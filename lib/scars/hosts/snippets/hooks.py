"""Each host's hook configuration. `options` are the words that every call of the hook is to carry."""

from __future__ import annotations

import json
import shlex
from collections.abc import Sequence

from scars.base.errors import ScarsError
from scars.base.records import Record
from scars.hosts.snippets import packaged, program

TIMEOUT = 10  # seconds

# Event -> the tools it is wanted for. A successful command teaches nothing until the turn ends, so it starts no hook.
CLAUDE_EVENTS = {
    "SessionStart": "",
    "SubagentStart": "",
    "UserPromptSubmit": "",
    "PreToolUse": "^(Bash|Edit|Write|MultiEdit|NotebookEdit|Read|Grep|Glob|WebFetch|mcp__.*)$",
    "PostToolUse": "Edit|Write|MultiEdit",
    "PostToolUseFailure": "",
    "Stop": "",
    "SessionEnd": "",
}
CODEX_EVENTS = {
    "SessionStart": "",
    "SubagentStart": "",
    "UserPromptSubmit": "",
    "PreToolUse": "^(Bash|apply_patch|mcp__.*)$",
    "PostToolUse": "Bash|apply_patch",
    "Stop": "",
}
KIMI_EVENTS = {
    "SessionStart": "",
    "UserPromptSubmit": "",
    "PreToolUse": "^(Bash|Edit|Write|Read|Grep|Glob|mcp__.*)$",
    "PostToolUse": "^(Edit|Write)$",
    "Stop": "",
}


def _command(options: Sequence[str], *words: str) -> str:
    return shlex.join([program("scars-hook"), *words, *options])


def _json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def _handlers(command: str) -> list[Record]:
    return [{"type": "command", "command": command, "timeout": TIMEOUT}]


def _hooks_json(events: dict[str, str], command: str) -> str:
    groups = {
        event: [({"matcher": tools} if tools else {}) | {"hooks": _handlers(command)}]
        for event, tools in events.items()
    }
    return _json({"hooks": groups})


def claude(options: Sequence[str], events: Sequence[str] | None = None) -> str:
    for event in events or ():
        if event not in CLAUDE_EVENTS:
            raise ScarsError(f"providers.claude.events: {event!r} is not one of {', '.join(CLAUDE_EVENTS)}")
    return _hooks_json({event: CLAUDE_EVENTS[event] for event in events or CLAUDE_EVENTS}, _command(options, "claude"))


def codex(options: Sequence[str]) -> str:
    return _hooks_json(CODEX_EVENTS, _command(options, "codex"))


def kimi(options: Sequence[str]) -> str:
    command = json.dumps(_command(options, "kimi"), ensure_ascii=False)  # a JSON string is a TOML string too
    return "".join(
        f'\n[[hooks]]  # scars\nevent = "{event}"\n'
        + (f'matcher = "{tools}"\n' if tools else "")
        + f"command = {command}\ntimeout = {TIMEOUT}\n"
        for event, tools in KIMI_EVENTS.items()
    )


def agy(options: Sequence[str]) -> str:
    # A failing exit, as after an uninstall, would abort the agent's turn.
    return _json({"scars": {"PreInvocation": _handlers(_command(options, "agy", "PreInvocation") + " || echo {}")}})


def openclaw(options: Sequence[str]) -> dict[str, str]:
    manifest = {
        "id": "scars",
        "name": "scars",
        "description": "Reminds the agent of its lessons before it repeats a mistake",
        "activation": {"onStartup": True},
        "configSchema": {"type": "object"},
        "contracts": {"agentToolResultMiddleware": ["openclaw"]},
    }
    return {
        "package.json": _json(
            {"name": "scars", "version": "1.0.0", "type": "module", "openclaw": {"extensions": ["./index.js"]}}
        ),
        "openclaw.plugin.json": _json(manifest),
        "hook.js": f"export default {_json({'program': program('scars-hook'), 'options': options})}",
        "index.js": packaged("openclaw.js"),
    }


def git(options: Sequence[str]) -> dict[str, str]:
    script = '#!/bin/sh\n# Shows the lessons that apply, and never blocks.\n{} "$@" >&2 || true\n'
    return {event: script.format(_command(options, "git", event)) for event in ("pre-commit", "pre-push")}


def manual(options: Sequence[str]) -> str:
    examples = {
        "start": "",
        "prompt": '"$PROMPT"',
        "exec": '"$COMMAND"',
        "write": '"$FILE"',
    }
    lines = [f"printf %s {text} | " * bool(text) + _command(options, "manual", kind) for kind, text in examples.items()]
    return "\n".join(
        ["# Give what these print to the agent. Set SCARS_SESSION to be told each lesson once.", *lines, ""]
    )
