"""Evidence from the shape of a command: its program, subcommand and flags against those that a lesson names."""

from __future__ import annotations

from scars.core.matching.evidence import BODY, Evidence, matches_path
from scars.core.matching.senses import name_senses, senses
from scars.core.shell import only_looks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.core.matching.shape import Shape
    from scars.core.matching.situation import Situation
    from scars.core.records import Record

_READS = ("select ", "show ", "explain ", "describe ", "\\d", ".find", ".count")


def command_evidence(found: Evidence, situation: Situation, profile: Record, hits: list[list[str]]) -> None:
    applies = profile["action"] in (None, "exec", "read")
    for shape in situation.shapes:
        known = _program_and_verbs(found, shape, profile)
        met = _cues(
            found, shape, profile, known or len(hits) == len(profile.get("keywords", ())), situation.kind == "look"
        )
        safe = shape.rehearsal or (known and any(map(shape.has, profile.get("safe_flags", ()))))
        if situation.kind != "write" and (met == "pattern" or (met and applies and not safe)):
            found.rule = "sure"
        found.safe |= bool(safe)
        found.note("rehearsal", shape.rehearsal)
        for _, glob in profile.get("files", ()) if situation.kind == "exec" else ():
            if any(matches_path(glob, word) for word, _ in shape.words[1:]):
                found.note("names_file", why=f"file: {glob}")
    if situation.payload:
        _statement(found, situation, profile, applies)
    found.safe = found.rule != "sure" and (
        found.safe or "follows_remedy" in found.features or "in_checklist" in found.features
    )
    found.note("safe", found.safe)


def _program_and_verbs(found: Evidence, shape: Shape, profile: Record) -> bool:
    """Returns whether the lesson knows the program."""
    bag = profile.get("bag", {})
    if not any(sense[1] in bag for sense in name_senses(shape.program)[:1]):
        return False
    if shape.wraps:
        return True
    found.note("program", why=f"program: {shape.program}")
    verbs = [max([bag.get(sense[1], 0) & 63 for sense in senses(verb)], default=0) for verb in shape.verbs()]
    found.note("verb", any(fields & ~BODY for fields in verbs))
    found.note("verb_absent", bool(verbs) and not verbs[0])
    found.note("object_absent", not all(verbs[1:]))
    flags = (sense for flag in shape.flags for sense in senses("force" if flag == "f" else flag))
    found.note("flag_word", any(bag.get(sense[1], 0) & 31 for sense in flags))
    return True


def _cues(found: Evidence, shape: Shape, profile: Record, known: bool, looks: bool) -> str:
    """Returns the role of a cue that settles the matter, if one does."""
    met, alone, flags_unmet, other_use = "", "", False, False
    verbs = shape.verbs()
    for role, text, words, flags, head in profile.get("cues", ()):
        leading, flagged = shape.leading(words), sum(map(shape.has, flags))
        if not leading and not flagged:
            flags_unmet |= role == "keyword" and not words
            continue
        # `git stash` does not stand for `git stash list`.
        whole = (
            leading == len(words) and flagged == len(flags) and not (looks and _goes_on_to_look(shape, words, flags))
        )
        opens = bool(leading) and words[0] in (shape.program, "sudo")
        if role == "pattern":
            if whole and (opens or not words or "*" in words[0]):
                found.note("keyword_command", why=f"command: {text}")
                met = role
        elif role == "keyword" and whole:
            if len(words) + len(flags) > 1 and (opens or known or words[:1] == verbs[:1]):
                found.note("keyword_command", why=f"command: {text}")
                met = met or role
            elif not shape.wraps and (
                opens or (known and not looks and (flags or words[0] in verbs or text.isupper()))
            ):
                found.note("keyword_part")
                sole = len(profile["keywords"]) == 1
                # A program's name alone says little where the lesson shows which use of it went wrong.
                settles = sole or (profile["action"] == "read" if looks else not opens or profile["action"] == "exec")
                alone = role if settles else alone
        elif role == "keyword":
            found.note("keyword_flags_absent", bool(flags) and leading == len(words))
            flags_unmet |= leading >= head and (opens or bool(flags)) and len(words) + len(flags) > head
        elif role == "mistake" and (opens or not words):
            other_use |= opens and leading < head
            if words and leading >= head and not shape.wraps:
                found.note("mistake_head", why=f"like: {text}")
                flags_unmet |= bool(flags) and not flagged
            found.note("mistake_flags", bool(flagged) and leading >= head and (known or len(flags[0]) > 5))
            found.note("mistake_whole", whole and len(words) + len(flags) > 1)
        elif role == "remedy" and opens and leading >= head and flagged == len(flags):
            found.note("follows_remedy", len(words) + len(flags) > 1 and not _also_a_mistake(profile, words, flags))
    found.note("flags_absent", flags_unmet and not met and "mistake_flags" not in found.features)
    other_use &= "mistake_head" not in found.features
    if met or "mistake_flags" in found.features:
        found.features.pop("keyword_flags_absent", None)
    elif verbs and not shape.wraps and f" {shape.program} {' '.join(verbs[:1])} " in f" {profile.get('advised')} ":
        found.note("in_checklist", "mistake_head" not in found.features)
    found.note("other_use", other_use and not met)
    return met or (
        "" if flags_unmet or other_use or not {"follows_remedy", "in_checklist"}.isdisjoint(found.features) else alone
    )


def _goes_on_to_look(shape: Shape, words: list[str], flags: list[str]) -> bool:
    return not only_looks([*(words or [shape.program]), *(f"-{flag}" for flag in flags)])


def _also_a_mistake(profile: Record, words: list[str], flags: list[str]) -> bool:
    risky = (own for role, _, own, own_flags, _ in profile["cues"] if role != "remedy" and not own_flags)
    return not flags and any(own[:2] in (words[:2], words[1:2]) for own in risky)


def _statement(found: Evidence, situation: Situation, profile: Record, applies: bool) -> None:
    statement = f" {situation.payload.replace(';', ' ; ')} "
    for text, *_ in profile.get("keywords", ()):
        if text.isupper() and f" {text.lower()} " in statement:
            found.note("keyword_command", why=f"statement: {text}")
            found.rule = "sure" if applies else found.rule
    found.note("only_reads", found.rule != "sure" and any(sign in statement for sign in _READS))
