"""Git's pre-commit and pre-push hooks: the operation and its edits, as the actions that an agent would have taken."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
from collections import Counter

from scars.base.places import is_inside
from scars.hosts import actions, calls
from scars.hosts.diffs import diff_actions
from scars.hosts.fields import string
from scars.hosts.manual import payload as manual
from scars.workspace.finding import MARKER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Call, Record

NAME = "git"
ADVISES: tuple[str, ...] = ("before",)
NOTIFIES: tuple[str, ...] = ()
PAUSES = False
ASKS = False
SENDS_BACK = False
ENDS_TURNS = True
NOT_AN_ANCESTOR = 1  # any other failure of `merge-base` means that it does not know the commit
FORCING = r"\s(?:--force\S*|-[a-z]*f[a-z]*|\+\S+)(?:\s|$)"
SHELLS_ABOVE = 5

reply = manual.reply
is_sibling = manual.is_sibling


def git(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["git", *arguments], capture_output=True, encoding="utf-8", errors="replace", timeout=5)


def _commit_actions() -> list[Action]:
    """The staged edits, then the commit. The options undo whatever the user's settings do to a diff."""
    plain = ("--no-color", "--no-ext-diff", "--no-textconv", "--no-relative", "--src-prefix=a/", "--dst-prefix=b/")
    command = ["git", "diff", "--cached", "--unified=0", "--find-renames", "--submodule=short", *plain]
    staged = subprocess.run(command, capture_output=True, timeout=5).stdout.decode(errors="replace")
    edits = diff_actions(staged, os.getcwd())
    for edit in edits:
        del edit["session"]  # the call's own stands in
    return [*edits, actions.tool_action("commit", NAME, "exec", "git commit") | {"from_diff": True}]


def _pushing_command() -> str:
    """The command line of the `git push` above us, where the system shows it."""
    process = str(os.getppid())
    for _ in range(SHELLS_ABOVE):
        try:
            shown = subprocess.run(["ps", "-o", "ppid=", "-o", "args=", "-p", process], capture_output=True, timeout=5)
        except OSError:
            break
        process, _, command = shown.stdout.decode(errors="replace").strip().partition(" ")
        if re.match(r"\s*(?:\S*/)?git\s(?:.*\s)?push\b", command):
            return command
    return ""


def _is_forced(old: str, new: str) -> bool:
    """Git tells a hook no options, and does not run it for a push that it knows to be no fast-forward, unless forced.

    It cannot know when the remote has commits that were never fetched. Then only the command line tells.
    """
    status = git("merge-base", "--is-ancestor", old, new).returncode
    if status in (0, NOT_AN_ANCESTOR):
        return status == NOT_AN_ANCESTOR
    return bool(re.search(FORCING, _pushing_command().partition(" push")[2]))


def _push_command(remote: str, new: str, ref: str, old: str) -> str:
    options = []
    if not new.strip("0"):
        options = ["--delete"]
    elif old.strip("0") and _is_forced(old, new):
        options = ["--force"]
    return shlex.join(["git", "push", *options, remote, ref.removeprefix("refs/heads/").removeprefix("refs/tags/")])


def _push_actions(payload: Record) -> list[Action]:
    remote = (payload.get("argv") or ["origin"])[0]
    updates = [line.split()[-3:] for line in string(payload.get("text")).splitlines() if len(line.split()) >= 4]
    commands = [_push_command(remote, *update) for update in updates]
    return [actions.tool_action(f"push:{number}", NAME, "exec", text) for number, text in enumerate(commands)]


def _workspace_folder(top: str, found: list[Action]) -> str:
    """Git runs hooks at the top, and a workspace may lie below: take that of most files, else the user's own place."""
    listed = git("ls-files", "-z", "--cached", "--others", "--exclude-standard", f":(glob)**/{MARKER}").stdout
    deepest_first = sorted(listed.split("\0")[:-1], key=len, reverse=True)
    roots = [os.path.dirname(os.path.join(top, path)) for path in deepest_first]
    here = os.path.normpath(os.path.join(top, os.environ.get("GIT_PREFIX", "")))
    places = [here, *(os.path.join(top, action["target"]) for action in found if "target" in action)]
    votes: Counter[str] = Counter()
    for place in places:
        votes.update([root for root in roots if is_inside(place, root)][:1])
    if votes:
        return votes.most_common(1)[0][0]
    is_push = len(places) == 1
    return roots[0] if is_push and len(roots) == 1 else here


def parse(payload: Record, event: str | None) -> Call:
    top = os.getcwd()
    call = calls.new_call("before", event or "", manual.one_off_session(NAME), top)
    if event not in ("pre-commit", "pre-push"):
        call["phase"] = "unrecognised"
        return call
    found = _commit_actions() if event == "pre-commit" else _push_actions(payload)
    if not found:
        call["phase"] = "ignored"  # nothing to push
        return call
    call["cwd"] = _workspace_folder(top, found)
    # Staged paths start at the top. The command itself counts as run in the workspace.
    return calls.with_actions(call, NAME, [action | {"cwd": top} if "target" in action else action for action in found])
