"""MemoryHooker's commands are hook calls that arrive as arguments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scars import hosts
from scars.commands._options import any_workspace, common
from scars.core.session import DEFAULT_SESSION
from scars.hosts import claude
from scars.loop.respond import respond

if TYPE_CHECKING:
    from scars.core.records import Call, Record
    from scars.store.workspace import Workspace


def hook_call(event: str, payload: Record) -> tuple[Workspace, Call]:
    prompt = next((payload[key] for key in ("prompt", "user_prompt", "message", "text") if key in payload), None)
    call = claude.parse(payload | {"hook_event_name": event} | ({} if prompt is None else {"prompt": prompt}), event)
    call["session"] = common("session_id") or call["session"] or DEFAULT_SESSION
    ws = any_workspace(cwd=call["cwd"], for_hook=True)
    ws.settings  # noqa: B018  # a missing or broken settings file is an error even when there is nothing to say
    return ws, call


def told(event: str, payload: Record) -> str:
    ws, call = hook_call(event, payload)
    return respond(ws, hosts.load("manual"), call)[0]
