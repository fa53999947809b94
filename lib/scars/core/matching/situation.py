"""An action → what it comes down to: something said, commands run, files written or looked at."""

from __future__ import annotations

from itertools import pairwise

from scars.core.matching.senses import fragments, key, name_senses, senses
from scars.core.words import is_han, runs, terms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.core.matching.senses import Sense
    from scars.core.matching.shape import Shape
    from scars.core.records import Action

MAX_TEXT = 16_000  # of a longer text, the start and the end count
MAX_GIST = 1200  # and this much of it is read for its meaning; the rest only for keywords


class Situation:
    """`kind` is prompt, exec, look or write."""

    def __init__(self, kind: str, text: str, target: str = "", names: tuple[str, ...] = ()) -> None:
        text = clipped(text, MAX_TEXT)
        self.kind, self.path, self.target = kind, target, target.lower()
        self.text = flattened(text)
        self.shapes: list[Shape] = []
        self.payload = ""  # a statement handed to a database client
        self.named = [sense for name in names for sense in name_senses(name)]  # by the program or the file's path
        self.senses: list[Sense] = list(dict.fromkeys(self.named + senses(clipped(text, MAX_GIST))))
        self.concepts = {sense[1] for sense in self.senses}
        self.topics: dict[str, float] = {}
        for _, _, topic, weight in self.senses:
            if topic:
                self.topics[topic] = min(1.0, self.topics.get(topic, 0) + weight * weight)
        words = runs(f"{text} {target}")
        self.fragments = fragments(words)
        keys = [word if is_han(word[0]) else key(word) for word in words]
        self.row = f" {' '.join(keys)} "
        self.terms = self.concepts | {"=" + word for word in self.fragments}
        self.terms.update(f"={first} {second}" for first, second in pairwise(keys))
        self.terms.update(file_terms(self.target) if target else ())


def situations(action: Action) -> list[Situation]:
    kind, target = action.get("action", "prompt"), str(action.get("target") or "")
    text = action_text(action)
    if kind == "exec":
        from scars.core.matching.command_line import command_situations

        return command_situations(text)
    if kind == "write" and (target.endswith(".sh") or text.startswith(("#!/bin/", "#!/usr/bin/env bash"))):
        from scars.core.matching.command_line import script_situation

        return [script_situation(file_situation("write", target, text), clipped(text, MAX_TEXT))]
    if kind == "write":
        return [file_situation("write", target, text)]
    return [file_situation("look", target, "")] if kind == "read" else [Situation("prompt", text)]


def action_text(action: Action) -> str:
    keywords = action.get("keywords") or []
    words = [str(word) for word in keywords] if isinstance(keywords, list) else [str(keywords)]
    return "\n".join([str(action.get("text") or ""), *words]).strip()


def file_situation(kind: str, target: str, text: str) -> Situation:
    *folders, name = target[-300:].split("/")
    stem, dot, extension = name.rpartition(".")
    # Folders further up say where the project lies, not what the file is.
    names = (
        (" ".join([*folders[-3:], stem]) + " ", extension.lower()) if dot else (" ".join([*folders[-3:], name]) + " ",)
    )
    return Situation(kind, text, target[-4096:], names)


def file_terms(path: str) -> list[str]:
    names = path.split("/")
    return [f"!file {part}" for part in ("", *names, "." + names[-1].rpartition(".")[2])]


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit * 2 // 3]}\n{text[-limit // 3 :]}"


def flattened(text: str) -> str:
    return " ".join(text.lower().split())


def error_words(text: str) -> str:
    """An error message without what differs from one run to the next: numbers and punctuation."""
    return " ".join(term for term in terms(text) if not term.isdigit()) or " ".join(terms(text))
