"""Listens to what the user says: corrections, wishes for a feature, and remarks that are meant to last."""

from __future__ import annotations

from collections import deque

from scars.language import listed
from scars.markdown.syntax import shortened
from scars.notice import durable
from scars.notice.classify import classify
from scars.notice.own_words import own_words
from scars.notice.trigger import MAX_SCRIPT_CHARS, MAX_TEXT_CHARS, is_from_user, text_of, trigger
from scars.privacy.redact import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from scars.base.records import Action, Event, Remark

REMEMBERED_CALLS = 50
# Past this, a prompt is a plan or a paste, and only a cue such as "from now on" makes it worth reading.
MAX_READ_CHARS = 2000
MAX_REMARKS = 8


class Corrections:
    def __init__(self, root: str) -> None:
        self.root = root
        self.turn: deque[Action] = deque(maxlen=REMEMBERED_CALLS)

    def hear(self, action: Action) -> Iterable[Event]:
        if is_from_user(action):
            events = self._from_prompt(action)
            if not action.get("mid_turn"):
                self.turn.clear()
            return events
        is_edit = action.get("action") == "write" and text_of(action, "target")
        if is_edit or (action.get("action") == "exec" and len(text_of(action)) <= MAX_SCRIPT_CHARS):
            self.turn.append(action | {"text": text_of(action)[:MAX_SCRIPT_CHARS], "output": ""})
        return ()

    def _from_prompt(self, prompt: Action) -> list[Event]:
        text = text_of(prompt)
        kind, _, is_sure = classify(text)
        stopped = self._stopped_call(prompt)
        is_worth_reading = stopped is not None or _may_state_a_rule(own_words(text))
        if not (is_sure or is_worth_reading):
            return []
        words = own_words(redact(text))
        found = self._remarks(words, prompt, stopped) if is_worth_reading else []
        if found:
            kind = "correction"
        elif not is_sure or kind is None or _is_misheard(kind, words):
            return []
        event = trigger(kind, prompt, shortened(words, MAX_TEXT_CHARS))
        if kind == "correction":
            event |= self._mistake(found)
            event["remarks"] = found
        return [event]

    def _stopped_call(self, prompt: Action) -> Action | None:
        """The command that the user refused with these words, or interrupted to say them."""
        for call in reversed(self.turn):
            is_refused = prompt.get("refuses") is not None and call.get("id") == prompt["refuses"]
            if is_refused or (prompt.get("interrupts") and call.get("interrupted")):
                return call if call["action"] == "exec" else None
        return None

    def _remarks(self, words: str, prompt: Action, stopped: Action | None) -> list[Remark]:
        from scars.notice import refusals  # few prompts get this far, and the reader costs 10 ms
        from scars.notice.remarks import broken_by, remarks
        from scars.notice.reported import without_reported

        found = remarks(without_reported(words), self.turn, self.root)[:MAX_REMARKS]
        if stopped is None and (only := refusals.of_the_only_command(words, self.turn)):
            return only
        if stopped is None or any("rule" in each and broken_by(each["rule"], [stopped], self.root) for each in found):
            return found
        refused = refusals.refusal(words, stopped["text"], is_interruption=bool(prompt.get("interrupts")))
        return refused + [each for each in found if not (refused and each.get("rule") == {"before": "start"})]

    def _mistake(self, found: list[Remark]) -> Event:
        """The call that broke what the user has just said."""
        if not found:
            return {}
        from scars.notice.remarks import broken_by
        from scars.rules.step import project_path

        for rule in (each["rule"] for each in found if "rule" in each and "then" not in each["rule"]):
            call = broken_by(rule, self.turn, self.root)
            if call and call["action"] == "exec":
                return {"command": shortened(redact(call["text"]).strip(), MAX_TEXT_CHARS)}
            if call and "adds" not in rule:
                return {"target": redact(project_path(call["target"], self.root))}
        return {}


def _may_state_a_rule(words: str) -> bool:
    """A cheap look, which spares most prompts the reader."""
    if durable.has_durability_cue(words):
        return True
    text = listed.searchable(words) if len(words) <= MAX_READ_CHARS else ""
    if len(words) > durable.MAX_REMARK_CHARS:
        return listed.has(text, "durable", "insists")
    lists = (("common", "negations"), ("common", "replaces"), ("durable", "ends"), ("durable", "hints"))
    return any(listed.has(text, *name) for name in lists)


def _is_misheard(kind: str, words: str) -> bool:
    """ "OK, I just misunderstood" has the words of a correction, and "a mockup would help" those of a wish."""
    text = listed.searchable(words)
    if kind == "feature_request":
        return len(text) > MAX_TEXT_CHARS or not listed.has(text, "durable", "features")
    is_assent = listed.after_opening(text, "durable", "assents") is not None
    return is_assent and not listed.has(text, "common", "negations") and not listed.has(text, "durable", "objects")
