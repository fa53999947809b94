"""An action → what it comes down to: something said, commands run, files written or looked at."""

from __future__ import annotations

from functools import cached_property

from scars.rules.paths import parts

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
            found.update(map(file_term, parts(self.path)))
        return found if self.kind == "look" else found | self.wording.terms()


def situations(action: Action) -> list[Situation]:
    kind = action.get("action", "prompt")
    target = str(action.get("target") or "")
    text = action_text(action)
    if kind == "exec":
        from scars.match.command_line import command_situations

        return command_situations(text)
    if kind == "write":
        return [file_situation("write", target, text)]
    if kind == "read":
        return [file_situation("look", target, "")]
    if kind == "prompt":
        return [Situation("prompt", text)]
    tool = str(action.get("tool") or "")
    # "Task" or "WebFetch" says nothing of the subject. The name of a server's tool does.
    return [Situation("tool", text if tool.startswith("mcp") else text.removeprefix(tool))]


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


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit * 2 // 3]}\n{text[-limit // 3 :]}"


def flattened(text: str) -> str:
    return " ".join(text.lower().split())
