"""Reading and replacing people's files without changing a byte that we did not mean to."""

from __future__ import annotations

import os
import stat

from scars.base import ScarsError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

MAX_FILE_BYTES = 32 << 20
MAX_FILE_LINES = 500_000
EDIT_ATTEMPTS = 5
SCRATCH = ".scars-tmp"


def read_bytes(path: str, limit: int = MAX_FILE_BYTES) -> bytes:
    with open(path, "rb") as file:
        size = os.fstat(file.fileno()).st_size
        data = file.read(size or limit + 1) if size <= limit else b""
    if max(size, len(data)) > limit:
        raise ScarsError(f"{path} is larger than the limit of {limit >> 20} MB; split it")
    if len(data) > MAX_FILE_LINES and data.count(b"\n") > MAX_FILE_LINES:  # parsers hold a few objects for each line
        raise ScarsError(f"{path} has more than the limit of {MAX_FILE_LINES:,} lines; split it")
    return data


def _refuse_utf16(path: str, data: bytes) -> None:
    """Windows PowerShell writes it. Read as UTF-8 it would silently match nothing."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise ScarsError(f"{path} is UTF-16; save it as UTF-8")


def read_text(path: str) -> str:
    """The text for editing: `encode` gives the same bytes back, whatever they were."""
    return read_bytes(path).decode("utf-8", "surrogateescape")


def read_clean(path: str, limit: int = MAX_FILE_BYTES) -> str:
    """The text for reading: no BOM, LF line ends, and only valid characters."""
    data = read_bytes(path, limit)
    _refuse_utf16(path, data)
    return data.decode("utf-8", "replace").removeprefix("\ufeff").replace("\r\n", "\n")


def read_if_present(path: str) -> str | None:
    try:
        return read_text(path)
    except FileNotFoundError:
        return None


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def has_conflict(text: str) -> bool:
    """Whether git has left both sides of a merge in it. Markers within a code fence are only an example."""
    before, marker, after = f"\n{text}".partition("\n<<<<<<< ")
    return bool(marker) and "\n>>>>>>> " in after and before.count("```") % 2 == 0


def edit(path: str, change: Callable[[str], str], *, private: bool = False, in_conflict_too: bool = False) -> bool:
    """Replace a file's text with `change` of it, atomically, and say whether that differed.

    A missing file reads as "" and is created, with mode 0600 if `private`. When someone else saves the file
    meanwhile, `change` runs again on what they saved.
    """
    for _ in range(EDIT_ATTEMPTS):
        before = read_if_present(path)
        after = change(before or "")
        if after == (before or ""):
            return False
        _refuse_utf16(path, encode((before or "")[:2]))
        if has_conflict(before or "") and not in_conflict_too:
            raise OSError(f"{path} has a merge conflict, so it was left alone; resolve that first")
        if _replace(path, after, before, private):
            return True
    raise ScarsError(f"{path} keeps changing, so it was left alone; run `scars apply` again")


def create(path: str, text: str, *, private: bool = False) -> bool:
    """Write a whole new file, unless one is there."""
    return not os.path.lexists(path) and _replace(path, text, None, private)


def sync(path: str) -> None:
    """Make a file's bytes, or a folder's names, survive a power cut."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def remove(path: str) -> None:
    try:
        os.unlink(path)
    except FileNotFoundError:
        return


def overwrite(path: str, chunks: Iterable[bytes]) -> None:
    """Replace a file of any size, atomically and unchecked."""
    _through_scratch(path, chunks, True, None)


def _replace(path: str, text: str, expected: str | None, private: bool) -> bool:
    return _through_scratch(path, [encode(text)], private, lambda scratch: _swap(scratch, path, expected))


def _through_scratch(path: str, chunks: Iterable[bytes], private: bool, swap: Callable[[str], bool] | None) -> bool:
    folder, name = os.path.split(path)
    os.makedirs(folder, exist_ok=True)
    # One fixed name, so that the next run clears what a crash left behind.
    scratch = os.path.join(folder, f".{name[:60]}{SCRATCH}")
    remove(scratch)
    try:
        with open(os.open(scratch, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if private else 0o666), "wb") as file:
            if os.path.exists(path):
                _inherit(file.fileno(), os.stat(path))
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        if not swap:
            os.replace(scratch, path)
        elif not swap(scratch):
            return False
    finally:
        remove(scratch)
    sync(folder)
    return True


def _swap(scratch: str, path: str, expected: str | None) -> bool:
    if os.path.exists(path) != (expected is not None):
        return False
    if expected is None:
        os.replace(scratch, path)
        return True
    with open(path, "rb") as old:
        if old.read(MAX_FILE_BYTES + 1) != encode(expected):
            return False
        os.replace(scratch, path)
        if late := old.read():  # appended between the check and the rename
            with open(path, "ab") as new:
                new.write(late)
    return True


def _inherit(descriptor: int, original: os.stat_result) -> None:
    os.fchmod(descriptor, stat.S_IMODE(original.st_mode))
    if os.geteuid() == 0:  # a job run by root must not take the file from its owner
        os.fchown(descriptor, original.st_uid, original.st_gid)
