"""An action → what it comes down to: something said, commands run, files written or looked at."""

from __future__ import annotations

from functools import cached_property

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action
    from scars.match.shape import Shape
    from scars.match.wording import Wording

MAX_TEXT = 16_000  # of a longer text, the start and the end count
MAX_PATH = 4096


class Situation:
    """`kind` is prompt, exec, look or write. `names` are those of the programs, or the parts of the file's path."""

    def __init__(self, kind: str, text: str, path: str = "", names: tuple[str, ...] = ()) -> None:
        self.kind, self.text, self.path, self.names = kind, clipped(text, MAX_TEXT), path[-MAX_PATH:], names
        self.shapes: list[Shape] = []
        self.statement = ""  # what a database client is told to do
        self.anchors = set(file_anchors(self.path.lower()) if path else ())

    @cached_property
    def wording(self) -> Wording:
        from scars.match.wording import Wording  # most tool calls only look, and never need the thesaurus

        return Wording(self.text, self.path, self.names)

    def terms(self) -> set[str]:
        """What to look up in the index."""
        return self.anchors if self.kind == "look" else self.anchors | self.wording.terms()


def situations(action: Action) -> list[Situation]:
    kind, target = action.get("action", "prompt"), str(action.get("target") or "")
    text = action_text(action)
    if kind == "exec":
        from scars.match.command_line import command_situations

        return command_situations(text)
    if kind == "write" and (target.endswith(".sh") or text.startswith(("#!/bin/", "#!/usr/bin/env bash"))):
        from scars.match.command_line import with_script

        return [with_script(file_situation("write", target, text))]
    if kind == "write":
        return [file_situation("write", target, text)]
    return [file_situation("look", target, "")] if kind == "read" else [Situation("prompt", text)]


def action_text(action: Action) -> str:
    keywords = action.get("keywords") or []
    words = " ".join(map(str, keywords)) if isinstance(keywords, list) else keywords
    return f"{action.get('text') or ''}\n{words}".strip()


def file_situation(kind: str, path: str, text: str) -> Situation:
    *folders, name = path[-MAX_PATH:].split("/")
    stem, dot, extension = name.rpartition(".")
    # Folders further up say where the project lies, not what the file is.
    place = "/".join(["", *folders[-3:], stem if dot else name])
    return Situation(kind, text, path, (place, extension.lower()) if dot else (place,))


def file_anchors(path: str) -> list[str]:
    names = path.split("/")
    return [f"!file {part}" for part in ("", *names, "." + names[-1].rpartition(".")[2])]


def fits_glob(text: str, glob: str) -> bool:
    if "[" not in glob and not all(piece in text for piece in glob.replace("?", "*").split("*")):
        return False  # nearly always, and fnmatch would compile a regex to find that out
    from fnmatch import fnmatchcase

    return fnmatchcase(text, glob)


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit * 2 // 3]}\n{text[-limit // 3 :]}"


def flattened(text: str) -> str:
    return " ".join(text.lower().split())
