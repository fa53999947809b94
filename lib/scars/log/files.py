"""The log's files: `YYYY-MM.WRITER.jsonl`, and `WRITER-private` for events that hold captured text.

We write only in `ws.log_folder`. In a repository, what teammates have shared is read from the work tree as well.
"""

from __future__ import annotations

import os
import zlib

from scars.base import ScarsError, cast
from scars.base.events import is_shareable
from scars.base.files import sync

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Callable, Iterable, Iterator

    from scars.base.jsonl import Complain
    from scars.base.records import Event
    from scars.workspace.workspace import Workspace

    # An event with the line that it was read from, which is cheaper to print than to encode again.
    Entry = tuple[Event, bytes]
    Warn = Callable[[str], None]

PRIVATE = "-private"
# Tombstones have a file to themselves, so that every writer can read them without a cache.
FORGOTTEN = "-forgotten" + PRIVATE
# Most of any log. They stay out of `by_type`, which SQLite uses only for a query with this very condition.
COMMON_TYPES = ("lesson.shown", "lesson.outcome")
# The fields by which the repeats of one thing are found: a trap, a habit's chore, a capture's file.
SUBJECT_FIELDS = {
    "trigger.detected": ("chore", "pattern_key"),
    "lesson.recorded": ("pattern_key",),
    "capture.filed": ("file",),
}


def shared_folder(ws: Workspace) -> str:
    return ws.own("events")


def log_files(ws: Workspace) -> dict[str, os.stat_result]:
    """By path, oldest month first."""
    entries = files_in(ws.log_folder)
    if ws.state:  # what we shared ourselves is a copy
        entries += [entry for entry in files_in(shared_folder(ws)) if writer_of(entry.name) != ws.known_writer]
    found = {}
    for entry in sorted(entries, key=lambda entry: entry.name):
        try:
            found[entry.path] = entry.stat()
        except FileNotFoundError:  # git is changing branches
            continue
    return found


def files_in(folder: str) -> list[os.DirEntry[str]]:
    """Symlinks are not followed: they could lead anywhere."""
    try:
        entries = list(os.scandir(folder))
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return []
    return [entry for entry in entries if entry.name.endswith(".jsonl") and entry.is_file(follow_symlinks=False)]


def log_sizes(ws: Workspace) -> dict[str, int]:
    return {path: status.st_size for path, status in log_files(ws).items()}


def writer_of(path: str) -> str:
    return os.path.basename(path)[8:].partition(".")[0].partition("-")[0]


def is_own(ws: Workspace, path: str) -> bool:
    return writer_of(path) == ws.known_writer


def entries_of(lines: list[bytes], first: int, complain: Complain) -> list[Entry]:
    """The one reader of the log: whatever counts events gets them here, so all agree on which lines to skip."""
    from scars.base import jsonl  # most hook calls only list the files
    from scars.log.flaws import flaw

    entries = []
    records = jsonl.decode(lines, first, complain)
    for number, (record, line) in enumerate(zip(records, lines, strict=True), first):
        if record is None:
            continue
        problem = flaw(record)
        if problem:
            complain(number, f"not a valid event: {problem}")
        else:
            entries.append((record, line))
    return cast("list[Entry]", entries)


def read_blocks(path: str, warn: Warn, start: int, end: int) -> Iterator[list[Entry]]:
    """The events on the lines that begin between two offsets."""
    from scars.base import jsonl

    def complain(number: int, problem: str) -> None:
        line = "a line" if start else f"line {number}"  # from an offset, its number is not known
        warn(f"{path}: skipped {line}: {problem}")

    def read(size: int) -> bytes:
        block = file.read(max(0, min(size, end - file.tell())))
        # `end` can fall inside a line that was being written when it was measured.
        if block and file.tell() == end and not block.endswith(b"\n"):
            block += file.readline(size)
        return block

    if not os.access(path, os.R_OK):
        warn(f"{path}: skipped, since it is gone or you may not read it")
        return
    with open(path, "rb") as file:
        if start:
            file.seek(start - 1)
            file.readline(jsonl.MAX_LINE_BYTES)
        number = 1
        for lines in jsonl.blocks(read):
            entries = entries_of(lines, number, complain)
            if entries:
                yield entries
            number += len(lines)


def write(ws: Workspace, events: Iterable[Event]) -> list[str]:
    """Add stamped events to this writer's files, and return their paths. Only `Writer` calls it."""
    from scars.base import jsonl

    grouped: dict[tuple[str, str], list[bytes]] = {}
    for event in events:
        line = jsonl.encode(event)
        problem = jsonl.size_problem(line)
        if problem:
            raise ScarsError(f"an event is {problem}, so no reader would take it; shorten it")
        grouped.setdefault((event["ts"][:7], _suffix(event)), []).append(line)
    paths = []
    for (month, suffix), lines in grouped.items():
        os.makedirs(ws.log_folder, 0o700, exist_ok=True)
        paths.append(os.path.join(ws.log_folder, f"{month}.{ws.writer}{suffix}.jsonl"))
        add_lines(paths[-1], lines)
    return paths


def _suffix(event: Event) -> str:
    if event["type"] == "memory.forgotten":
        return FORGOTTEN
    return "" if is_shareable(event) else PRIVATE


def add_lines(path: str, lines: list[bytes]) -> None:
    descriptor = os.open(path, os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_NOFOLLOW, 0o600)
    try:
        size = os.fstat(descriptor).st_size
        data = b"\n".join([*lines, b""])
        if size and os.pread(descriptor, 1, size - 1) != b"\n":  # a crash's half line must not swallow ours
            data = b"\n" + data
        while data:
            data = data[os.write(descriptor, data) :]
        replaced = not os.fstat(descriptor).st_nlink and os.path.exists(path)
    finally:
        os.close(descriptor)
    if replaced:  # by `forget`, while we wrote
        add_lines(path, lines)


def make_durable(paths: set[str]) -> None:
    folders = {os.path.dirname(path) for path in paths}
    for path in (*paths, *folders, *map(os.path.dirname, folders)):
        sync(path)


def subject_of(event: Event) -> str | None:
    for field in SUBJECT_FIELDS.get(event["type"], ()):
        if isinstance(value := event.get(field), str):
            return value
    return None


def short(name: str) -> int:
    """Four bytes that stand for an id or a name in the cache. Two may share them, so the event itself decides."""
    return zlib.crc32(name.encode("utf-8", "surrogatepass")) - (1 << 31)


def stamp(status: os.stat_result) -> str:
    return f"{status.st_ino}:{status.st_size}:{status.st_mtime_ns}"


def unread(ws: Workspace, db: sqlite3.Connection) -> dict[str, os.stat_result | None]:
    """The files that changed since they were read to the end; None for one that is gone."""
    read = dict(db.execute("SELECT path, stamp FROM positions"))
    files = log_files(ws)
    gone = dict.fromkeys(read.keys() - files.keys())
    return gone | {path: status for path, status in files.items() if read.get(path) != stamp(status)}
