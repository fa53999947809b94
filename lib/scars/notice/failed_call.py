"""One call that failed: the search for its fix, and the triggers that tell of both."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scars.base.ids import derive_id
from scars.markdown.syntax import shortened
from scars.notice.trigger import MAX_TEXT_CHARS, text_of, trigger
from scars.privacy.redact import redact
from scars.rules.shell.commands import simple_commands, written_paths
from scars.rules.shell.looking import only_looks
from scars.traps import unnamed
from scars.traps.fixes import FIXABLE, fixed
from scars.traps.mending import supplies
from scars.traps.output import output_lines
from scars.traps.sighting import output_of

if TYPE_CHECKING:
    from collections.abc import Iterator

    from scars.base.records import Action, Event
    from scars.traps.trap import Found, Trap

# A fix comes within this many commands of its failure.
FIX_DISTANCE = 6


class Failure:
    """It is held back until its turn ends, since the same call may yet work."""

    def __init__(self, action: Action, found: Found) -> None:
        self.action = action
        self.found = found
        self.trap = found.trap
        self.chances = FIX_DISTANCE if found.trap.kind in FIXABLE else 0  # commands that may still be its fix
        self.fix: Event | None = None

    def is_mended_by(self, action: Action) -> bool:
        return supplies(self.trap, action)

    def look_for_fix(self, action: Action) -> None:
        if not self.chances or action is self.action or action.get("action") != self.action["action"]:
            return
        self.chances -= 1
        if fix := fixed(self.found, self.action, action):
            self._take_fix(*fix, action)
        elif action["ok"] and self._may_have_mended(action):
            self.chances = 0

    def _take_fix(self, trap: Trap, instead: str, action: Action) -> None:
        self.trap, self.chances = trap, 0
        if instead and not _holds_a_secret(instead, action):
            event = trigger("fix", action, f"{self.action.get('id')} {instead}")  # one call may fix several
            self.fix = event | {"text": quoted(action), "instead": instead}

    def _may_have_mended(self, action: Action) -> bool:
        """After an edit, and for an unnamed cause after any command that acts, a success says nothing of it."""
        line = text_of(action)
        if self.trap.kind == "failure":
            return not all(map(only_looks, simple_commands(line)))
        return bool(written_paths(line))

    def reported(self) -> Iterator[Event]:
        trap, action = self.trap, self.action
        lines = output_lines(redact(output_of(action)))
        if trap.kind == "failure" and not self.fix and unnamed.is_work(text_of(action), lines):
            return
        if _holds_a_secret(f"{trap.call} {trap.name}", action):
            return
        said = [shortened(redact(self.found.line), unnamed.MAX_LINE_CHARS)]
        output = "\n".join(unnamed.error_lines(lines) if trap.kind == "failure" else said)
        error = trigger("error", action, quoted(action)) | {"output": output} | trap.fields()
        # Version 0.1 filed this error under the plain id, and what is filed is not read again for its trap.
        error["id"] = derive_id(error["id"], "trap")
        yield error | ({"unpausable": True} if action.get("rejected") else {})
        if self.fix:
            mended: Event = {"failed": error["text"], "output": output, "follows": error["id"], "pattern_key": trap.key}
            yield self.fix | mended


def quoted(action: Action) -> str:
    text = text_of(action).strip() or str(action.get("tool"))
    return shortened(redact(text), MAX_TEXT_CHARS)


def _holds_a_secret(words: str, action: Action) -> bool:
    """A word is a secret by what stands around it, so the whole command is asked."""
    line = text_of(action)
    cleaned = redact(line)
    return any(word in line and word not in cleaned for word in words.split())
