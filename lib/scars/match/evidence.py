"""Gathering the evidence for one lesson in one situation: from its words, files, code and commands."""

from __future__ import annotations

from scars.language import word_list
from scars.match.score import Evidence
from scars.match.word_evidence import add_keywords, add_shared_words, add_topics

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.match.records import Keyword, Profile
    from scars.match.situation import Situation

_PROSE = (".md", ".txt", ".rst", ".adoc", ".po", ".csv")


def evidence(situation: Situation, profile: Profile) -> Evidence | None:
    """None where the lesson cannot apply, whatever words the two share."""
    found = Evidence()
    met = add_keywords(found, situation, profile)
    if situation.path:
        _add_file(found, situation, profile)
    if situation.runs:
        from scars.match.command_evidence import add_commands

        add_commands(found, situation, profile, len(met) == len(profile["keywords"]))
    if not profile["bag"] or (not found.trigger and _is_beside_the_point(found, situation, profile)):
        return None
    if situation.kind == "prompt":
        _add_questions(found, situation.wording.flat)
    elif profile["action"] and profile["action"] != situation.kind.replace("look", "read").replace("tool", "other"):
        found.add("other_action")
    found.add("no_keywords", not profile["keywords"])
    found.add("long_lesson", profile["length"])
    for code in profile["code"]:
        if code["role"] == "remedy" and situation.kind not in ("prompt", "tool"):
            continue  # to do as the lesson says is no reason to be told
        if situation.wording.quotes(code["text"]):
            why = f"quotes: {code['text']}" if code["role"] != "keyword" else ""
            found.add(f"{code['role']}_code", code["weight"] * min(1, len(code["text"]) / 8), why)
    add_shared_words(found, situation.wording, profile)
    add_topics(found, situation.wording, profile)
    if not found.trigger and _keywords_suffice(found, situation, profile, met):
        found.trigger = "shows"
    return found


def _is_beside_the_point(found: Evidence, situation: Situation, profile: Profile) -> bool:
    """The call heeds the lesson, or only looks at something, or writes prose that mentions a command."""
    if found.any_of("heeded"):
        return True
    if situation.kind == "look":
        return profile["action"] != "read" and found.features.get("mistake_whole") != 1
    if not found.any_of("prose_file") or profile["action"] == "write":
        return False
    return bool(profile["action"]) or any(" " in command["text"] for command in profile["commands"])


def _add_questions(found: Evidence, text: str) -> None:
    for name in ("asks", "question"):
        opens = text.startswith(tuple(f"{phrase} " for phrase in word_list("matching", f"{name}_at_start")))
        found.add(name, opens or any(phrase in text for phrase in word_list("matching", f"{name}_anywhere")))


def _keywords_suffice(found: Evidence, situation: Situation, profile: Profile, met: list[Keyword]) -> bool:
    """However everyday its keywords are, a lesson fires on all of them, and on a short text that says little else."""
    if not met or situation.kind == "look" or found.any_of("in_checklist", "other_action"):
        return False
    if len(met) == len(profile["keywords"]):
        return True
    if situation.runs or found.any_of("asks", "product_talk"):
        return False
    said = situation.wording.concepts
    keyed = said.intersection(concept for keyword in met for concept in keyword["concepts"])
    return len(said) <= min(4, 2 * len(keyed))


def _add_file(found: Evidence, situation: Situation, profile: Profile) -> None:
    from scars.rules.paths import fits_path  # a prompt does without

    path = situation.path.lower().lstrip("/")
    applies = profile["action"] == "read" if situation.kind == "look" else profile["action"] in (None, "write")
    code = [each["text"] for each in profile["code"] if each["role"] == "keyword"]
    is_named = False
    for file in profile["files"]:
        role, glob = file["role"], file["text"]
        if not fits_path(glob, path):
            continue
        is_named |= role == "keyword"
        found.add(f"{role}_file", file["weight"], f"file: {glob}")
        # A lesson that also names code is about that code in the file, not about the file.
        narrower = [text for text in code if text != glob.lstrip("*")] if situation.text else []
        if applies and role == "keyword" and (not narrower or any(map(situation.wording.quotes, narrower))):
            found.trigger = "sure"
    found.add("prose_file", not is_named and (path.endswith(_PROSE) or "i18n/" in path or "locale" in path))
