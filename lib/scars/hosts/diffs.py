"""A unified diff → the actions of an agent that made those edits and then finished."""

from __future__ import annotations

import os
import re

from scars.base import ScarsError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_HUNK = re.compile(r"@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")
_QUOTED = r'"(?:\\.|[^"\\])*"'
_NO_FILE = "/dev/null"


class _File:
    def __init__(self) -> None:
        self.old_name = ""  # as the diff has them, with a/ and b/
        self.new_name = ""
        self.source = ""  # of a rename or copy, and its new path; these have no prefix
        self.destination = ""
        self.renamed = False
        self.created = False
        self.deleted = False
        self.has_hunks = False
        self.added: list[str] = []
        self.numbers: list[int] = []  # of the added lines, in the new file
        self.removed: list[str] = []


def diff_actions(diff: str, folder: str) -> list[Action]:
    """One write for each file, two for a rename. `folder` is where the diff's paths begin."""
    line_end = "\n" if "\n" in diff else "\r"  # otherwise a lone CR is part of a file's line
    files = _read(_COLOUR.sub("", diff).split(line_end))
    if "\0" in diff and not files:
        raise ScarsError("the diff holds NUL bytes, as UTF-16 does; save it as UTF-8, or pipe it in")
    if diff.strip() and not files:
        raise ScarsError("this is no unified diff; pipe in `git diff` or `diff -u`, without --stat or an external tool")
    actions = [action for file in files for action in _writes(file)]
    actions.append({"action": "other", "role": "agent", "text": "", "finish": True})
    common: Action = {"session": "diff", "cwd": folder, "from_diff": True}
    return [{"id": f"diff:{number}", **action, **common} for number, action in enumerate(actions, 1)]


def _read(lines: list[str]) -> list[_File]:
    files: list[_File] = []
    at = 0
    while at < len(lines):
        line = lines[at].removesuffix("\r")
        following = lines[at + 1] if at + 1 < len(lines) else ""
        at += 1
        if line.startswith(("diff --cc ", "diff --combined ")):
            raise ScarsError(
                "this is the combined diff of a merge; compare two commits, as `git diff origin/main` does"
            )
        if line.startswith("diff --git "):
            files.append(_File())
            files[-1].old_name, files[-1].new_name = _two_names(line.removeprefix("diff --git "))
        elif line.startswith("--- ") and following.startswith("+++ "):
            if not files or files[-1].has_hunks or not _is_about(files[-1], line, following):
                files.append(_File())
            _take_names(files[-1], _name(line[4:]), _name(following[4:]))
            at += 1
        elif files and _HUNK.match(line):
            at = _read_hunk(files[-1], lines, at)
        elif line.startswith("Binary files ") and (not files or files[-1].has_hunks):  # as `diff -r` says it
            files.append(_File())
            old, _, new = line.removeprefix("Binary files ").removesuffix(" differ").partition(" and ")
            _take_names(files[-1], old, new)
            files[-1].has_hunks = True
        elif files and not files[-1].has_hunks:
            _take_header(files[-1], line)
    return files


def _is_about(file: _File, old_line: str, new_line: str) -> bool:
    return bool(file.source) or file.old_name == _name(old_line[4:]) or file.new_name == _name(new_line[4:])


def _take_names(file: _File, old: str, new: str) -> None:
    file.created = file.created or old == _NO_FILE
    file.deleted = file.deleted or new == _NO_FILE
    if old != _NO_FILE:
        file.old_name = old
    if new != _NO_FILE:
        file.new_name = new


def _take_header(file: _File, line: str) -> None:
    if line.startswith("new file mode"):
        file.created = True
    elif line.startswith("deleted file mode"):
        file.deleted = True
    elif line.startswith(("rename from ", "copy from ")):
        file.source = _name(line.split(" ", 2)[2])
        file.renamed = line.startswith("rename")
    elif line.startswith(("rename to ", "copy to ")):
        file.destination = _name(line.split(" ", 2)[2])


def _read_hunk(file: _File, lines: list[str], at: int) -> int:
    """Goes by the header's counts, since a removed `-- x` looks like a file's name. Returns the place after it."""
    header = _HUNK.match(lines[at - 1])
    assert header
    old_left, number, new_left = (int(count or 1) for count in header.groups())
    file.has_hunks = True
    while old_left > 0 or new_left > 0:
        line = lines[at].removesuffix("\r") if at < len(lines) else "?"
        sign, text = line[:1] or " ", line[1:]  # an editor may have trimmed an empty line's space
        if sign not in " +-\\" or (at == len(lines) - 1 and not line):
            raise ScarsError(f"line {at + 1}: the diff of {file.new_name or file.old_name} is cut short")
        at += 1
        if sign == "+":
            file.added.append(text.removeprefix("\ufeff"))
            file.numbers.append(number)
        elif sign == "-":
            file.removed.append(text.removeprefix("\ufeff"))
        if sign in " +":
            number += 1
            new_left -= 1
        if sign in " -":
            old_left -= 1
    return at


def _two_names(text: str) -> tuple[str, str]:
    """Unquoted names may hold spaces. They are the same name twice, or else `rename` lines follow."""
    quoted = re.fullmatch(rf"({_QUOTED}) ({_QUOTED})", text)
    if quoted:
        return _name(quoted[1]), _name(quoted[2])
    middle = len(text) // 2
    return text[:middle], text[middle + 1 :]


def _name(text: str) -> str:
    """Without the time after it, and without the quotes and escapes that git puts on an unusual name."""
    text = text.rstrip("\r ").partition("\t")[0]
    if not re.fullmatch(_QUOTED, text):
        return text
    escaped = text[1:-1].encode(errors="replace")
    return escaped.decode("unicode_escape", "replace").encode("latin-1", "replace").decode(errors="replace")


def _path(file: _File) -> str:
    """Without `a/` and `b/`, or whatever two folders were compared."""
    if file.destination:
        return file.destination
    name = file.new_name or file.old_name
    if not file.old_name or not file.new_name:
        return name[2:] if name.startswith(("a/", "b/")) else name
    rest = name.partition("/")[2]
    has_prefix = file.old_name != file.new_name and rest == file.old_name.partition("/")[2]
    return rest if has_prefix and rest else name


def _writes(file: _File) -> list[Action]:
    write: Action = {"action": "write", "target": os.path.normpath(_path(file))}
    write["text"] = "\n".join(file.added)
    write["old"] = "\n".join(file.removed)
    write["created"] = file.created or bool(file.destination)
    if file.numbers:
        write["lines"] = file.numbers
    if file.created:
        write["whole"] = True
    if file.deleted:
        write["deleted"] = True
    if not file.renamed:
        return [write]
    return [{"action": "write", "target": file.source, "text": "", "created": False, "deleted": True}, write]
