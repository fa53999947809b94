"""Keeping captured text out of git.

The rules stand twice. The memory folder's `.gitignore` travels with the project and outranks its other rules, but
exists only on the branches that have it. `info/exclude` holds on every branch and in every worktree.
"""

from __future__ import annotations

import os
import re
from itertools import count

from scars.base import ScarsError, files
from scars.markdown.blocks import get_block, set_block
from scars.workspace.finding import IN_PLACE
from scars.workspace.git import ALL_EVENTS, IGNORE_BLOCK, may_be_committed, tracked_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.workspace.workspace import Workspace

PRIVATE_FOLDERS = ("drafts", "errors", "feature-requests")  # in lessons/
DAY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"
OUR_SUFFIX = "-scars"
# Patterns under the memory folder, for files that only we write.
ALWAYS = (
    *("/.cache/", "/.local/", ".*.scars-tmp", "/events/*-private.jsonl", "/.abstract", "/system-status.json"),
    *(f"/lessons/{name}/" for name in PRIVATE_FOLDERS),
    *(f"/archive/**/{name}/" for name in PRIVATE_FOLDERS),
    *(f"{folder}/[0-9][0-9][0-9][0-9]-W[0-9][0-9]*.md" for folder in ("/insights", "/archive/**")),
    *(f"{folder}/{DAY}{OUR_SUFFIX}*.md" for folder in ("", "/archive/**")),
    f"/{IN_PLACE}",
    f"/SESSION-STATE{OUR_SUFFIX}*.md",
)
# People write these too. Where the repository tracks theirs it goes on doing so, and ours get another name.
UNLESS_TRACKED = {
    "daily logs": (f"/{DAY}*.md", f"/archive/**/{DAY}*.md"),
    "the archive": ("/archive/",),
    "SESSION-STATE.md": ("/SESSION-STATE.md",),
}
TRACKED_AS = {
    "daily logs": rf"{DAY}[^/]*\.md",
    "the archive": rf"archive/.*|{DAY}[^/]*\.md",  # a backup of daily logs must not end when one is archived
    "SESSION-STATE.md": r"SESSION-STATE\.md",
}


def tracked_kinds(ws: Workspace) -> list[str]:
    inside = [path.removeprefix(ws.relative(ws.memory) + "/") for path in tracked_files(ws, ws.memory)]
    return [kind for kind, pattern in TRACKED_AS.items() if any(re.fullmatch(pattern, path) for path in inside)]


def _rules(ws: Workspace) -> list[str]:
    tracked = tracked_kinds(ws)
    return [*ALWAYS, *(rule for kind, rules in UNLESS_TRACKED.items() if kind not in tracked for rule in rules)]


def write_gitignore(ws: Workspace, shared: bool) -> None:
    """Only `init` does this, since the file is tracked. Rules that are there already stay, so that clones agree."""
    path = ws.own(".gitignore")
    block = get_block(files.read_if_present(path) or "", IGNORE_BLOCK, "#")
    rules = [*_rules(ws), ALL_EVENTS] if block is None else block.split("\n")
    if shared:
        rules = [rule for rule in rules if rule != ALL_EVENTS]
    if ws.repository is None:  # there is no `info/exclude` yet to make up for rules that were dropped
        rules = list(dict.fromkeys([*rules, *ALWAYS]))
    files.edit(path, lambda text: set_block(text, IGNORE_BLOCK, "\n".join(rules), "#"))


def exclude_captures(ws: Workspace, *, anew: bool = False) -> None:
    """Write the rules into `info/exclude`, unless they are there."""
    if ws.repository is None:
        return
    path = os.path.join(ws.repository.common, "info", "exclude")
    if os.path.realpath(path) != path:  # an unpacked archive can bring its own .git
        return
    folder = "/" + re.sub(r"[][*?\\]", r"\\\g<0>", ws.repository.prefix(ws.memory)).replace("\n", "?").rstrip("/")
    name = f"{IGNORE_BLOCK} {folder}".strip()
    if anew or get_block(files.read_if_present(path) or "", name, "#") is None:
        rules = [folder + (rule if rule.startswith("/") else f"/**/{rule}") for rule in _rules(ws)]
        files.edit(path, lambda text: set_block(text, name, "\n".join(rules), "#"))


def private_name(ws: Workspace, name: str) -> str:
    """Where captured text may go that is meant for a daily log or SESSION-STATE.md in the memory folder."""
    exclude_captures(ws)
    stem = name.removesuffix(".md")
    for number in count():
        suffix = {0: "", 1: OUR_SUFFIX}.get(number, f"{OUR_SUFFIX}-{number}")
        candidate = f"{stem}{suffix}.md"
        if not may_be_committed(ws, candidate):
            return candidate
        if number and not tracked_files(ws, candidate):
            break
    raise ScarsError(f"a rule in a .gitignore has git track {candidate}, so no captured text is written there")
