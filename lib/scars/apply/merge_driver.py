"""Telling git to merge our lines with `scars merge-file`. It is all in this clone's .git, so nothing is committed."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
import sys
import tempfile

from scars.apply.merging import Merged, Sides
from scars.base import files
from scars.base.errors import ScarsError
from scars.index.index import open_index
from scars.index.lookup import lessons_where
from scars.markdown.blocks import get_block, set_block
from scars.workspace.git import git
from scars.workspace.workspace import Workspace

OUR_FILES = ("memory/**/*.md", "memory/.abstract", "memory/system-status.json", "MEMORY.md", "SESSION-STATE.md")
USUAL_TARGETS = ("AGENTS.md", "CLAUDE.md", "TOOLS.md")
PLAIN_NAME = re.compile(r"[\w .-]+(/[\w .-]+)*\.md")
# Should scars be uninstalled, git's own merge takes over.
DRIVER = "if test -x {0}; then {0} merge-file --marker-size %L -- %O %A %B %P; else git merge-file %A %O %B; fi"


def _quoted(prefix: str, pattern: str) -> str:
    """As gitattributes wants it: the folder's name is no pattern, and the whole may hold spaces."""
    literal = re.sub(r"[][*?\\]", r"\\\g<0>", prefix)
    return '"/' + (literal + pattern).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def register(ws: Workspace, *, only_if_there: bool = False) -> bool:
    """False outside a git repository."""
    if not (answer := git(ws, "rev-parse", "--git-path", "info/attributes", "--show-prefix")):
        return False
    path, prefix = answer.split("\n")[:2]
    path, block = os.path.join(ws.root, path), f"merging /{prefix}".strip()
    if os.path.islink(path) or os.path.islink(os.path.dirname(path)):  # an unpacked archive can bring its own .git
        return False
    if only_if_there and get_block(files.read_if_present(path) or "", block, "#") is None:
        return False
    rules = [f"{_quoted(prefix, name)} merge=scars" for name in (*OUR_FILES, *USUAL_TARGETS, *other_targets(ws))]
    # One writer's file can grow on two branches. An id counts once, so keeping both sides is always right.
    rules.append(f"{_quoted(prefix, 'memory/events/*.jsonl')} merge=union")
    if not only_if_there:
        program = shlex.quote(os.path.join(os.path.dirname(os.path.abspath(sys.argv[0])), "scars")).replace("%", "%%")
        if git(ws, "config", "--local", "merge.scars.driver", DRIVER.format(program)) is None:
            return False
    files.edit(path, lambda text: set_block(text, block, "\n".join(rules), "#"))
    return True


def other_targets(ws: Workspace) -> list[str]:
    lessons = lessons_where(open_index(ws, "folders"), "promoted_to != '[]'")
    names = {ws.settings["promote"]["file"], *(name for lesson in lessons for name in lesson["promoted_to"])}
    return sorted(name for name in names - {*OUR_FILES, *USUAL_TARGETS} if PLAIN_NAME.fullmatch(name))


def git_merge(sides: Sides, marker_size: int) -> Merged:
    with tempfile.TemporaryDirectory() as folder:
        base, ours, theirs = paths = [os.path.join(folder, name) for name in ("base", "ours", "theirs")]
        for path, side in zip(paths, sides, strict=True):
            with open(path, "wb") as file:
                file.write(files.encode(side))
        labels = ("-L", "ours", "-L", "base", "-L", "theirs")
        command = ["git", "merge-file", "--stdout", f"--marker-size={marker_size}", *labels, ours, base, theirs]
        done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
    if not 0 <= done.returncode < 128:
        raise ScarsError(f"git merge-file failed: {done.stderr.decode('utf-8', 'replace').strip()}")
    return done.stdout.decode("utf-8", "surrogateescape"), not done.returncode
