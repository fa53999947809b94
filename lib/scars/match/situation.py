"""Something said, a command run, or a file written or looked at, as the matcher sees it."""

from __future__ import annotations

from functools import cached_property

from scars.base.plain_text import clipped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action
    from scars.match.runs import Run
    from scars.match.wording import Wording

MAX_TEXT = 16_000  # of a longer text, the start and the end count
MAX_PATH = 4096


class Situation:
    """`kind` is prompt, exec, look, write, or tool for any other call, such as a web search or a task for a subagent.

    `names` are those of the programs, or the parts of the file's path.
    """

    def __init__(self, kind: str, text: str, path: str = "", names: tuple[str, ...] = ()) -> None:
        self.kind = kind
        self.text = clipped(text, MAX_TEXT)
        self.path = path[-MAX_PATH:]
        self.names = names
        self.runs: list[Run] = []
        self.statement = ""  # what a database client is told to do

    @cached_property
    def wording(self) -> Wording:
        from scars.match.wording import Wording  # most tool calls only look, and never need the thesaurus

        return Wording(self.text, self.path, self.names)

    def terms(self) -> set[str]:
        """What to look up in the index."""
        found = {term for run in self.runs for term in run.terms()}
        if self.path:
            from scars.rules.paths import parts  # a prompt does without

            found.update(map(file_term, parts(self.path)))
        return found if self.kind == "look" else found | self.wording.terms()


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


def file_term(part: str) -> str:
    return f"!file {part}"
