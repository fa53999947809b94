"""Which checkouts the user has run `init` in, and the writer id of each.

A checkout counts only while both halves agree: a row in the user's own list, and a token under its git-ignored
`memory/.local/`. So a stranger's clone is inert even at the path of a workspace that was deleted.
"""

from __future__ import annotations

import json
import os

from scars.base.files import read_if_present
from scars.base.places import data_home

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Record


def _registry() -> str:
    return os.path.join(data_home(), "workspaces.jsonl")


def _rows(containing: str = "") -> list[Record]:
    rows = []
    for line in (read_if_present(_registry()) or "").splitlines():
        if containing in line:
            try:
                rows.append(json.loads(line))
            except ValueError:  # blank, or torn by a crash
                continue
    return rows


def _has_token(local: str, row: Record) -> bool:
    return os.path.isfile(os.path.join(local, f"writer-{row['writer']}"))


def look_up(root: str, local: str) -> tuple[str | None, bool]:
    """This checkout's writer id, and whether hooks may use it."""
    rows = [row for row in _rows(json.dumps(root)) if row["root"] == root and _has_token(local, row)]
    rows = [row for row in rows if row["trusted"]] or rows
    return (rows[0]["writer"], rows[0]["trusted"]) if rows else (None, False)


def register(root: str, local: str, *, trusted: bool) -> str:
    """Record the checkout. One that was only moved keeps its id, and so finishes its own pending changes."""
    known = [row for row in _rows() if _has_token(local, row)]
    same = [row for row in known if row["root"] == root or not os.path.exists(row["root"])]
    writer: str = same[0]["writer"] if same else os.urandom(6).hex()
    os.makedirs(local, 0o700, exist_ok=True)
    os.makedirs(data_home(), 0o700, exist_ok=True)
    os.close(os.open(os.path.join(local, f"writer-{writer}"), os.O_CREAT | os.O_NOFOLLOW, 0o600))
    with open(_registry(), "a", encoding="utf-8") as registry:
        registry.write("\n" + json.dumps({"root": root, "writer": writer, "trusted": trusted}))
    return look_up(root, local)[0] or writer  # of two first writers at once, the earlier row wins
