"""Events from a command in a sandbox, which may write to its work tree but not to git's directory or to HOME.

They wait in a file in that work tree for the next hook call, which runs outside the sandbox. A file can also arrive by
`git pull` or in an archive, so each is signed with a key that lies in the user's own folder.
"""

from __future__ import annotations

import json
import os

from scars.base import ScarsError, files
from scars.base.ids import new_id
from scars.base.places import data_home
from scars.workspace.finding import OUTBOX
from scars.workspace.repository import find_repository, folders_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import TypedDict

    from scars.base.records import Event
    from scars.workspace.workspace import Workspace

    class Letter(TypedDict):
        root: str  # the workspace whose log they are for
        personal: bool
        events: list[Event]
        done: list[str]  # the ids of those whose files the command could change by itself


def _key_file() -> str:
    return os.path.join(data_home(), "outbox.key")


def make_key() -> None:
    files.create(_key_file(), os.urandom(32).hex(), private=True)


def _signature(body: bytes) -> bytes:
    import hmac

    return hmac.new(files.read_bytes(_key_file()), body, "sha256").hexdigest().encode()


def _candidates(cwd: str) -> list[str]:
    """Outermost first: a sandbox ends at the folder in which the session began, and there the hook will look."""
    cwd = os.path.realpath(cwd)
    repository = find_repository(cwd)
    folders = folders_up(cwd)
    if repository:
        folders = folders[: folders.index(repository.top) + 1]
    else:  # never in a folder that others may write to, such as /tmp
        folders = [folder for folder in folders[:-1] if folder == cwd or _is_ours_alone(folder)]
    return [os.path.join(folder, OUTBOX) for folder in reversed(folders)]


def _is_ours_alone(folder: str) -> bool:
    return os.path.isdir(folder) and not os.stat(folder).st_mode & 0o002


def can_post() -> bool:
    return os.path.isfile(_key_file())


def post(ws: Workspace, events: list[Event], done: list[str], cwd: str) -> str | None:
    """The file in which the events wait, or None if there is nowhere to put one."""
    body = json.dumps({"root": ws.root, "personal": ws.bare, "events": events, "done": done}).encode()
    for outbox in _candidates(cwd):
        path = os.path.join(outbox, f"{new_id()}.json")
        if os.path.islink(outbox):
            continue
        try:
            files.create(os.path.join(outbox, ".gitignore"), "*\n")
            files.overwrite(path, [_signature(body), b"\n", body])
        except OSError:  # outside the sandbox
            continue
        return path
    return None


def letters(outbox: str) -> Iterator[tuple[str, Letter]]:
    """Oldest first, each with its path. A file that we did not sign is passed over."""
    import hmac

    for name in sorted(os.listdir(outbox)):
        path = os.path.join(outbox, name)
        if not name.endswith(".json") or os.path.islink(path) or not os.path.isfile(path):
            continue
        try:
            signature, _, body = files.read_bytes(path).partition(b"\n")
            is_ours = hmac.compare_digest(signature, _signature(body))
        except (OSError, ScarsError):
            continue
        if is_ours:
            yield path, json.loads(body)


def remove_letter(path: str) -> None:
    files.remove(path)
    outbox = os.path.dirname(path)
    if os.listdir(outbox) == [".gitignore"]:
        files.remove(os.path.join(outbox, ".gitignore"))
        os.rmdir(outbox)
