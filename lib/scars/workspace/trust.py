"""Which checkouts the user has run `init` in, and the writer id of each.

A checkout counts only while both halves agree: a row in the user's own list, and a token file in the checkout's private
state. So a stranger's clone is inert even at the path of a workspace that was deleted. A project that was moved is
known by its token's inode and change time, which a rename keeps and no copy or archive can imitate.
"""

from __future__ import annotations

import json
import os

from scars.base.files import read_if_present
from scars.base.places import data_home

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NotRequired, TypedDict

    class Row(TypedDict):
        root: str
        writer: str
        trusted: bool
        token: NotRequired[str]  # the token file's identity


TOKEN = "writer-"


def _registry() -> str:
    return os.path.join(data_home(), "workspaces.jsonl")


def _rows(local: str) -> list[Row]:
    """Those of the writers that have a token in this folder."""
    try:
        writers = [name.removeprefix(TOKEN) for name in os.listdir(local) if name.startswith(TOKEN)]
    except OSError:
        return []
    return _rows_of(writers)


def _rows_of(writers: list[str]) -> list[Row]:
    rows: list[Row] = []
    for line in (read_if_present(_registry()) or "").splitlines():
        if any(writer in line for writer in writers):
            try:
                rows.append(json.loads(line))
            except ValueError:  # torn by a crash
                continue
    return [row for row in rows if row["writer"] in writers]


def _identity(local: str, writer: str) -> str:
    status = os.lstat(os.path.join(local, TOKEN + writer))
    return f"{status.st_ino}:{status.st_ctime_ns}"


def _add_row(root: str, local: str, writer: str, trusted: bool) -> None:
    row = {"root": root, "writer": writer, "trusted": trusted, "token": _identity(local, writer)}
    os.makedirs(data_home(), 0o700, exist_ok=True)
    with open(_registry(), "a", encoding="utf-8") as registry:
        registry.write("\n" + json.dumps(row))


def look_up(root: str, local: str, *, follows_moves: bool) -> tuple[str | None, bool]:
    """This checkout's writer id, and whether hooks may use it."""
    rows = _rows(local)
    same_token = [row for row in rows if row.get("token") == _identity(local, row["writer"])]
    matching = [row for row in rows if row["root"] == root or (follows_moves and row in same_token)]
    matching = [row for row in matching if row["trusted"]] or matching
    if not matching:
        return None, False
    first = matching[0]
    if not any(row["root"] == root and row in same_token for row in matching):
        try:
            _add_row(root, local, first["writer"], first["trusted"])
        except OSError:  # in a sandbox; a later call adds it
            return first["writer"], first["trusted"]
    return first["writer"], first["trusted"]


def register(root: str, local: str, *, trusted: bool) -> str:
    """Record the checkout. One that came from another disk keeps its id, and so finishes its own pending changes."""
    rows = _rows(local)
    in_use = {row["writer"] for row in rows if row["root"] != root and os.path.exists(row["root"])}
    own = [row["writer"] for row in rows if row["root"] == root]
    free = [row["writer"] for row in rows if row["writer"] not in in_use]
    writer = [*own, *free, os.urandom(6).hex()][0]
    add_token(local, writer)
    _add_row(root, local, writer, trusted)
    return look_up(root, local, follows_moves=False)[0] or writer  # of two first writers at once, the earlier row wins


def add_token(local: str, writer: str) -> None:
    os.makedirs(local, 0o700, exist_ok=True)
    os.close(os.open(os.path.join(local, TOKEN + writer), os.O_CREAT | os.O_NOFOLLOW, 0o600))


def has_known_token(local: str) -> bool:
    return bool(_rows(local))


def roots_of(writer: str | None) -> list[str]:
    """Every path at which this writer's checkout has been seen."""
    return [row["root"] for row in _rows_of([writer] if writer else [])]
