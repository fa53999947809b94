"""How often a rule would have fired in the project's own sessions."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from scars.base.clock import DAY
from scars.base.phrases import counted
from scars.base.plain_text import plain
from scars.hosts.transcripts import workspace_actions
from scars.privacy.redact import redact
from scars.rules.added_text import added_lines
from scars.rules.evaluate import breaches
from scars.workspace.finding import in_main_checkout
from scars.workspace.workspace import Workspace

if TYPE_CHECKING:
    from scars.base.records import Action, Breach, Rule

DAYS = 30
SECONDS = 3.0  # an agent waits for `scars add`
INSTANCES = 3


@dataclass
class Past:
    calls: int = 0
    sessions: set[str] = field(default_factory=set)
    firings: int = 0
    fired_in: set[str] = field(default_factory=set)
    instances: dict[str, str] = field(default_factory=dict)  # what broke the rule → the day
    is_cut_short: bool = False


def try_on_past(ws: Workspace, rule: Rule, since: float | None = None, seconds: float | None = SECONDS) -> Past:
    past = Past()
    actions = workspace_actions(ws.root, changed_since=ws.now() - DAYS * DAY if since is None else since)
    counted_actions = _counting((in_main_checkout(action, ws.root) for action in actions), past, seconds)
    for action, breach in breaches(rule, counted_actions, ws.root):
        past.firings += 1
        past.fired_in.add(action.get("session", ""))
        past.instances[_instance(rule, action, breach)] = (action.get("ts") or "")[:10]
    return past


def _counting(actions: Iterable[Action], past: Past, seconds: float | None) -> Iterator[Action]:
    started = time.process_time()  # so that a busy machine gives the same answer
    for action in actions:
        if seconds is not None and time.process_time() - started > seconds:
            past.is_cut_short = True
            return
        if action["action"] != "prompt" and action.get("role") != "agent":
            past.calls += 1
            past.sessions.add(action.get("session", ""))
        yield action


def _instance(rule: Rule, action: Action, breach: Breach) -> str:
    if action["action"] == "exec":
        return plain(redact(action["text"]), 100)
    if "file" not in breach:
        return plain(action.get("tool"), 100)
    if action.get("finish"):
        return plain(redact(f"a turn that edited {breach['file']}"), 100)
    numbers = added_lines(rule["adds"], action["text"], action.get("old", "")) if "adds" in rule else []
    if not numbers:
        return plain(redact(breach["file"]), 100)
    line = action["text"].split("\n")[numbers[0] - 1]
    return plain(redact(f"{breach['file']}: {line.strip()}"), 140)


def describe(past: Past, instances: int = INSTANCES) -> str:
    if not past.calls:
        return "There is no recent session here to try it on."
    scope = f"{counted(past.calls, 'call')} of {counted(len(past.sessions), 'session')}"
    if past.is_cut_short:
        scope += " (there are more, which `scars try` reads)"
    if not past.firings:
        return f"In {scope}, it would never have fired."
    lines = [
        f"In {scope}, it would have fired {counted(past.firings, 'time')} in {counted(len(past.fired_in), 'session')}:"
    ]
    latest = sorted(past.instances.items(), key=lambda instance: instance[1], reverse=True)
    lines += [f"  {day}  {what}" for what, day in latest[:instances]]
    return "\n".join(lines)
