"""Git's pre-commit and pre-push hooks: the operation and its paths, as the actions that an agent would have taken."""

from __future__ import annotations

import os
import shlex
import subprocess

from scars.hosts import calls
from scars.hosts.manual import payload as manual

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Call, Record

NAME = "git"
ADVISES: tuple[str, ...] = ("before",)
PAUSES = False
NOTIFIES: tuple[str, ...] = ()
ASKS = False
SENDS_BACK = False
ENDS_TURNS = True

reply = manual.reply
is_sibling = manual.is_sibling


def _git(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["git", *arguments], capture_output=True, encoding="utf-8", errors="replace", timeout=5)


def _commit_actions() -> list[Action]:
    staged = _git("diff", "--cached", "--name-only", "--no-renames", "-z").stdout.split("\0")[:-1]
    writes = calls.file_actions("staged", NAME, {path: {} for path in staged})
    return [calls.tool_action("commit", NAME, "exec", "git commit"), *writes]


def _push_command(remote: str, new: str, ref: str, old: str) -> str:
    """Git does not tell a hook its options, but a push that is no fast-forward is a forced one."""
    if not new.strip("0"):
        options = ["--delete"]
    else:
        options = ["--force"] if old.strip("0") and _git("merge-base", "--is-ancestor", old, new).returncode else []
    return shlex.join(["git", "push", *options, remote, ref.removeprefix("refs/heads/").removeprefix("refs/tags/")])


def _push_actions(payload: Record) -> list[Action]:
    remote = (payload.get("argv") or ["origin"])[0]
    updates = [line.split()[-3:] for line in calls.string(payload.get("text")).splitlines() if len(line.split()) >= 4]
    commands = [_push_command(remote, *update) for update in updates]
    return [calls.tool_action(f"push:{number}", NAME, "exec", text) for number, text in enumerate(commands)]


def parse(payload: Record, event: str | None) -> Call:
    call = calls.new_call("before", event or "", manual.one_off_session(NAME), os.getcwd())
    if event not in ("pre-commit", "pre-push"):
        call["phase"] = "unrecognised"
    elif actions := _commit_actions() if event == "pre-commit" else _push_actions(payload):
        calls.with_actions(call, NAME, actions)
    else:
        call["phase"] = "ignored"  # nothing to push
    return call
