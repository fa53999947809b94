"""Triggers that need no weighing: the very command or file that was corrected, a known error, a regex."""

from __future__ import annotations

import os

from scars.language.words import terms
from scars.match.situation import MAX_TEXT, action_text, clipped, flattened, situations
from scars.privacy import MARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.base.records import Action, Record
    from scars.match.situation import Situation


def same_act(action: Action, seen: list[Situation], profile: Record, root: str | None) -> str | None:
    """The reason, if the action runs the profile's exact command or writes its exact file."""
    anchors = profile.get("exact_command", ())
    alike = _redacted(action) if any(MARK in anchor for anchor in anchors) else seen  # as the lesson's was
    ran = anchors and all(any(anchor in situation.anchors for situation in alike) for anchor in anchors)
    if ran and not any(fix in flattened(action_text(action)[:MAX_TEXT]) for fix in profile.get("fixes", ())):
        return "same command: " + " && ".join(anchor.partition(" ")[2] for anchor in anchors)
    wanted = profile.get("exact_file", "")
    for written in [situation.path for situation in seen if wanted and situation.kind == "write"]:
        path = os.path.normpath(os.path.join(root or "", str(action.get("cwd") or ""), written))
        if path == os.path.normpath(os.path.join(root or "", wanted)) or (not root and path.endswith(f"/{wanted}")):
            return f"same file: {wanted}"
    return None


def _redacted(action: Action) -> list[Situation]:
    from scars.privacy.redact import redact

    return situations(action | {"text": redact(clipped(action_text(action), MAX_TEXT))})


def error_words(text: str) -> str:
    """An error message without what differs from one run to the next: numbers and punctuation."""
    words = terms(clipped(text, MAX_TEXT))
    return " ".join([word for word in words if not word.isdigit()] or words)


def known_error(output_words: str, profile: Record) -> str | None:
    shown = (text for text, words in profile.get("errors", ()) if f" {words} " in f" {output_words} ")
    return next((f"error: {text}" for text in shown), None)


def regex_hit(action: Action, profile: Record, search: Callable[[str, str], bool]) -> str | None:
    kind = action.get("action", "prompt")
    if profile["action"] != kind and (profile["action"] or kind not in ("prompt", "exec", "write")):
        return None
    subjects = {"text": clipped(action_text(action), MAX_TEXT), "target": str(action.get("target") or "")}
    if kind == "exec":
        from scars.match.command_line import without_mentions

        subjects["text"] = without_mentions(subjects["text"])
    if conditions := profile.get("conditions"):
        holds = all(search(each["pattern"], subjects[each["on"]]) != each["negate"] for each in conditions)
        return f"pattern: {profile['patterns'][0]}" if holds else None
    return next((f"pattern: {each}" for each in profile.get("patterns", ()) if search(each, subjects["text"])), None)
