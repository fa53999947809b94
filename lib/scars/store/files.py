"""Reading and replacing people's files without changing a byte that we did not mean to."""

from __future__ import annotations

import os
import stat

from scars.core.errors import ScarsError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MAX_FILE_BYTES = 32 << 20
EDIT_ATTEMPTS = 5


def read_bytes(path: str, limit: int = MAX_FILE_BYTES) -> bytes:
    with open(path, "rb") as file:
        size = os.fstat(file.fileno()).st_size
        data = file.read(size or limit + 1) if size <= limit else b""
    if max(size, len(data)) > limit:
        raise ScarsError(f"{path} is larger than the limit of {limit >> 20} MB; split it")
    return data


def read_text(path: str) -> str:
    """The text for editing: `encode` gives the same bytes back, whatever they were."""
    return read_bytes(path).decode("utf-8", "surrogateescape")


def read_clean(path: str, limit: int = MAX_FILE_BYTES) -> str:
    """The text for reading: no BOM, LF line ends, and only valid characters."""
    return read_bytes(path, limit).decode("utf-8", "replace").removeprefix("\ufeff").replace("\r\n", "\n")


def read_if_present(path: str) -> str | None:
    try:
        return read_text(path)
    except FileNotFoundError:
        return None


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def edit(path: str, change: Callable[[str], str], *, private: bool = False) -> bool:
    """Replace a file's text with `change` of it, atomically, and say whether that differed.

    A missing file reads as "" and is created, with mode 0600 if `private`. When someone else saves the file
    meanwhile, `change` runs again on what they saved.
    """
    for _ in range(EDIT_ATTEMPTS):
        before = read_if_present(path)
        after = change(before or "")
        if after == (before or ""):
            return False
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


def _replace(path: str, text: str, expected: str | None, private: bool) -> bool:
    folder, name = os.path.split(path)
    os.makedirs(folder, exist_ok=True)
    # One fixed name, so that the next run clears what a crash left behind.
    scratch = os.path.join(folder, f".{name[:60]}.scars-tmp")
    remove(scratch)
    try:
        with open(os.open(scratch, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if private else 0o666), "wb") as file:
            if expected is not None:
                _inherit(file.fileno(), os.stat(path))
            file.write(encode(text))
            file.flush()
            os.fsync(file.fileno())
        if read_if_present(path) != expected:
            return False
        os.replace(scratch, path)
    finally:
        remove(scratch)
    sync(folder)
    return True


def _inherit(descriptor: int, original: os.stat_result) -> None:
    os.fchmod(descriptor, stat.S_IMODE(original.st_mode))
    if os.geteuid() == 0:  # a job run by root must not take the file from its owner
        os.fchown(descriptor, original.st_uid, original.st_gid)
