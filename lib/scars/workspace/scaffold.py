"""What `init` makes. It never overwrites."""

from __future__ import annotations

import json
import os

from scars.base import ScarsError, files
from scars.workspace import trust
from scars.workspace.finding import MARKER
from scars.workspace.ignoring import PRIVATE_FOLDERS, exclude_captures, write_gitignore
from scars.workspace.migration import adopt_earlier_state, migrate
from scars.workspace.settings import DEFAULT_FOLDER, checked_folder, is_set_by_user
from scars.workspace.workspace import FOLDER_NAME, Workspace

OTHER_FOLDER = "agent-memory"
SOURCE_SUFFIXES = (
    *(".c", ".h", ".cc", ".cpp", ".hpp", ".s", ".asm", ".zig", ".rs", ".go", ".py", ".pyi", ".rb", ".php", ".lua"),
    *(".js", ".jsx", ".mjs", ".ts", ".tsx", ".java", ".kt", ".scala", ".cs", ".swift", ".m", ".dart", ".ex", ".hs"),
    *(".ml", ".v", ".sv", ".vhd", ".cu", ".proto", ".cmake", ".toml"),
)
MEMORY = """# Memory

<!-- Start an entry with [P0] to keep it, [P1][YYYY-MM-DD] for 90 days, or [P2][YYYY-MM-DD] for 30. -->
"""
TEMPLATE = """---
# Copy this file under a name that does not start with "_", or run `scars add`. Every field is optional.
id: LRN-YYYYMMDD-XXXX
date: YYYY-MM-DD
area: git
priority: high # low, medium, high or critical; a sure match on the last two pauses the call
status: active # draft waits for review; rejected and superseded retire the lesson

# scars keeps these lines current.
success_rate: null
trigger_count: 0
first_seen: null
last_seen: null

trigger:
  keywords: ["git push --force", "force push"] # commands, file names and phrases
  action_type: exec # prompt, exec, write or read; null for any
  context: "Before overwriting a remote branch"

checklist:
  - "Fetch, and look for other people's commits"
  - "Use --force-with-lease"

promoted_to: [] # name AGENTS.md or another file here to be promoted there
related_skills: []
pattern_key: git.force-push # the same key means the same mistake
---

# Say the rule in one line

## Mistake

## Cause

## Right way
"""


def _holds_source_code(folder: str) -> bool:
    """Notes may have a helper script or two beside them. A package has more code than Markdown."""
    if not os.path.isdir(folder):
        return os.path.lexists(folder)
    names = [name.lower() for _, _, names in os.walk(folder) for name in names]
    sources = sum(name.endswith(SOURCE_SUFFIXES) for name in names)
    notes = sum(name.endswith(".md") and name != "readme.md" for name in names)
    return sources > 0 and sources >= notes


def _first_settings(folder: str) -> str:
    """Only what differs from the defaults, so that the user's own settings keep their say over the rest."""
    lines = []
    if not is_set_by_user("mode.active"):
        lines.append('  "mode": { "active": "remember+search" }')
    if folder != DEFAULT_FOLDER:
        lines.append(f'  "memory": {{ "folder": {json.dumps(folder, ensure_ascii=False)} }}')
    return "{\n" + ",\n".join(lines) + "\n}\n" if lines else "{}\n"


def chosen_folder(ws: Workspace, named: str | None) -> str:
    is_new = not os.path.exists(ws.path(MARKER))
    if named:
        if not is_new and checked_folder(named) != ws.folder:
            raise ScarsError(f"this workspace uses {ws.folder}/; move that folder and set memory.folder in {MARKER}")
        return checked_folder(named)
    if is_new and not ws.known_writer and _holds_source_code(ws.memory):
        return OTHER_FOLDER
    return ws.folder


def scaffold(ws: Workspace, folder: str, shared: bool) -> Workspace:
    """Returns the workspace as it is afterwards."""
    ws.path(folder)  # before it is written down: it must not lead outside
    is_new = files.create(ws.path(MARKER), _first_settings(folder))
    ws = Workspace(ws.root, ws.config)
    ws.settings  # noqa: B018  # a broken file may name another folder, so nothing is made before it is mended
    for name in (*(f"lessons/{name}" for name in PRIVATE_FOLDERS), "insights", "archive"):
        os.makedirs(ws.in_memory(name), exist_ok=True)
    _trust(ws)
    os.makedirs(ws.log_folder, 0o700, exist_ok=True)
    files.edit(os.path.join(ws.local, FOLDER_NAME), lambda _: ws.folder, private=True)
    write_gitignore(ws, shared)
    exclude_captures(ws, anew=True)
    if is_new:  # a template that the user deleted stays deleted
        files.create(ws.in_memory("lessons", "_template.md"), TEMPLATE)
        files.create(ws.memory_file(), MEMORY)
    return ws


def _trust(ws: Workspace) -> None:
    if ws.trusted:
        return
    if ws.state and not ws.known_writer and trust.has_known_token(ws.own(".local")):  # it moved before it migrated
        migrate(ws, trust.register(ws.root, ws.own(".local"), trusted=True))
    elif ws.state and not ws.known_writer:
        adopt_earlier_state(ws)
    trust.register(ws.root, ws.local, trusted=True)
    ws.look_up_trust()
