"""What `init` makes. It never overwrites."""

from __future__ import annotations

import os

from scars.base import files
from scars.workspace import trust
from scars.workspace.workspace import MARKER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.workspace.workspace import Workspace

FOLDERS = ("lessons/drafts", "lessons/errors", "lessons/feature-requests", "insights", "archive", "events")
# Only what differs from the defaults, so that the user's own settings keep their say over the rest.
CONFIG = '{\n  "mode": { "active": "remember+search" }\n}\n'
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


def scaffold(ws: Workspace) -> None:
    for folder in FOLDERS:
        os.makedirs(ws.path("memory", folder), exist_ok=True)
    if not ws.trusted:
        ws.known_writer, ws.trusted = trust.register(ws.root, ws.local, trusted=True), True
    # The template comes only with a new workspace: one that the user deleted stays deleted.
    if files.create(ws.path(MARKER), CONFIG):
        files.create(ws.path("memory", "lessons", "_template.md"), TEMPLATE)
        files.create(ws.memory_file(), MEMORY)
