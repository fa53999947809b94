"""Triggers that need no weighing: the very command or file that was corrected, a known error, a regex."""

from __future__ import annotations

import os

from scars.core.matching.situation import MAX_TEXT, action_text, clipped, flattened

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.core.matching.situation import Situation
    from scars.core.records import Action, Record


def same_act(action: Action, seen: list[Situation], profile: Record, root: str | None) -> str | None:
    """The reason, if the action runs the profile's exact command or writes its exact file."""
    keys = profile.get("exact_keys", ())
    ran = keys and all(any("!exact " + key in situation.terms for situation in seen) for key in keys)
    if ran and not any(fix in flattened(action_text(action)[:MAX_TEXT]) for fix in profile.get("fixes", ())):
        return "same command: " + " && ".join(keys)
    wanted = profile.get("exact_file", "")
    for written in [situation.path for situation in seen if wanted and situation.kind == "write"]:
        path = os.path.normpath(os.path.join(root or "", str(action.get("cwd") or ""), written))
        if path == os.path.normpath(os.path.join(root or "", wanted)) or (not root and path.endswith(f"/{wanted}")):
            return f"same file: {wanted}"
    return None


def known_error(output_words: str, profile: Record) -> str | None:
    return next((f"error: {words}" for words in profile.get("errors", ()) if f" {words} " in f" {output_words} "), None)


def regex_subjects(action: Action) -> dict[str, str]:
    text = clipped(action_text(action), 4 * MAX_TEXT)
    return {"text": text, "target": str(action.get("target") or "")}


def regex_hit(action: Action, profile: Record, search: Callable[[str, str], bool]) -> str | None:
    kind = action.get("action", "prompt")
    if profile["action"] != kind and (profile["action"] or kind not in ("prompt", "exec", "write")):
        return None
    subjects = regex_subjects(action)
    if kind == "exec":
        from scars.core.matching.command_line import without_mentions

        subjects["text"] = without_mentions(subjects["text"])
    if conditions := profile.get("conditions"):
        holds = all(search(each["pattern"], subjects[each["on"]]) != each["negate"] for each in conditions)
        return f"pattern: {profile['patterns'][0]}" if holds else None
    return next((f"pattern: {each}" for each in profile.get("patterns", ()) if search(each, subjects["text"])), None)
