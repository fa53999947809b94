"""Evidence from the shape of a command: its program, subcommand and flags against those that a lesson names."""

from __future__ import annotations

from scars.language.senses import TECHNICAL, name_senses
from scars.match.evidence import FIELD_BITS, Evidence, matches_path
from scars.rules.shell.commands import only_looks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Record
    from scars.match.shape import Shape
    from scars.match.situation import Situation

_READS = ("select ", "show ", "explain ", "describe ", "\\d", ".find", ".count")
_DOUBTS = ("flags_absent", "other_use", "follows_remedy", "in_checklist")
_ABOVE_THE_BODY = (1 << FIELD_BITS - 1) - 1


def command_evidence(found: Evidence, situation: Situation, profile: Record, all_keywords: bool) -> None:
    applies = profile["action"] in (None, "exec", "read") and situation.kind != "write"
    programs = {shape.program for shape in situation.shapes}
    heeded = False
    for shape in situation.shapes:
        own = Evidence()  # so that the safe form of one command does not excuse the next
        known = _vocabulary(own, shape, profile) or all_keywords
        met = _author_cues(own, shape, profile, known, situation.kind == "look", programs)
        _quoted_cues(own, shape, profile, known, situation.kind == "look")
        safe = _is_rehearsal(shape, profile) or (known and any(map(shape.has, profile.get("safe_flags", ()))))
        settled = met in ("pattern", "command") or (met == "word" and not own.any_of(*_DOUBTS))
        if settled and not safe and (applies or (met == "pattern" and situation.kind != "write")):
            found.rule = "sure"
        if safe or "follows_remedy" in own.features:
            heeded = True
            continue
        for _, glob in profile.get("files", ()) if situation.kind == "exec" else ():
            if any(matches_path(glob, word) for word, _ in shape.words[1:]):
                own.note("names_file", why=f"file: {glob}")
        for feature, value in own.features.items():
            found.note(feature, value)
        found.why += [why for why in own.why if why not in found.why]
    if heeded and not found.any_of("keyword_command", "keyword_part", "mistake_head", "mistake_flags"):
        found.note("heeded")
    if situation.statement:
        _statement(found, situation.statement, profile, applies)


def _is_rehearsal(shape: Shape, profile: Record) -> bool:
    """A dry run, unless that very flag is what the lesson warns of."""
    if not shape.rehearsal:
        return False
    return shape.rehearsal.isdisjoint(flag for cue in profile.get("cues", ()) if cue[0] != "remedy" for flag in cue[3])


def _vocabulary(found: Evidence, shape: Shape, profile: Record) -> bool:
    """Returns whether the lesson knows the program."""
    bag = profile.get("bag", {})
    if not (senses := name_senses(shape.program)) or senses[0][1] not in bag:
        return False
    if not shape.wraps:
        verbs = [_fields(verb, bag) for verb in shape.verbs]
        flags = ["force" if flag == "f" else flag for flag in shape.flags if len(flag) > 1 or flag == "f"]
        found.note("program", why=f"program: {shape.program}")
        found.note("verb", any(verb & _ABOVE_THE_BODY for verb in verbs))
        found.note("verb_absent", not all(verbs[:1]))
        found.note("object_absent", not all(verbs[1:]))
        found.note("flag_word", any(_fields(flag, bag) & _ABOVE_THE_BODY for flag in flags))
    return True


def _fields(word: str, bag: dict[str, int]) -> int:
    senses = name_senses(word)
    return bag.get(senses[0][1], 0) if len(senses) == 1 else max([bag.get(sense[1], 0) for sense in senses], default=0)


def _author_cues(found: Evidence, shape: Shape, profile: Record, known: bool, looks: bool, programs: set[str]) -> str:
    """Returns the firmest thing that is met: a "pattern", a keyword that is a "command", or one "word" of it."""
    met = set()
    for role, text, words, flags, head in profile.get("cues", ()):
        if role not in ("pattern", "keyword"):
            continue
        if role == "keyword" and len(words) == 1 and not flags and words[0] in shape.flags:
            words, flags, head = [], words, 0  # the keyword `amend` names `--amend`
        if not (leading := shape.leading(words)) and words:
            continue
        if not programs.issuperset(partners := profile.get("pipelines", {}).get(text, ())):
            continue
        opens = leading > 0 and words[0] in (shape.program, "sudo")
        if not _fits(shape, words, flags, leading, looks):
            found.note("keyword_flags_absent", bool(words and flags) and leading == len(words))
            found.note("flags_absent", leading >= head and (opens or bool(flags)))
        elif words and not flags and _is_advised_way(shape, words[0], profile):
            found.note("follows_remedy")
        elif role == "pattern":
            if opens or not words or "*" in words[0]:
                found.note("keyword_command", why=f"command: {text}")
                met.add("pattern")
        elif len(words) + len(flags) > 1 or partners:
            if opens or known or words[:1] == shape.verbs[:1]:
                found.note("keyword_command", why=f"command: {text}")
                met.add("command")
        elif not shape.wraps and (opens or (known and not looks and (flags or words[0] in shape.verbs))):
            found.note("keyword_part", why=f"keyword: {text}")
            # The name of a program says little in a lesson that is not about running it.
            meant = profile["action"] == "read" if looks else not opens or profile["action"] == "exec"
            met.update(["word"] * (meant or len(profile.get("keywords", ())) == 1))
    if met & {"pattern", "command"}:
        found.features.pop("keyword_flags_absent", None)
        found.features.pop("flags_absent", None)
    return next((each for each in ("pattern", "command", "word") if each in met), "")


def _quoted_cues(found: Evidence, shape: Shape, profile: Record, known: bool, looks: bool) -> None:
    other_use = flags_absent = False
    for role, text, words, flags, head in profile.get("cues", ()):
        if role in ("pattern", "keyword") or (words and words[0] not in (shape.program, "sudo")):
            continue
        if (leading := shape.leading(words)) < head:
            other_use |= role == "mistake" and bool(leading)
            continue
        flagged = sum(map(shape.has, flags))
        if role == "remedy":
            found.note("follows_remedy", bool(words) and flagged == len(flags) and _differs(profile, words, flags))
        else:
            if words and not shape.wraps:
                found.note("mistake_head", why=f"like: {text}")
                flags_absent |= bool(flags) and not flagged
            found.note("mistake_flags", bool(flagged) and (known or len(flags[0]) > 5))
            whole = len(words) + len(flags) > 1 and _fits(shape, words, flags, leading, looks)
            found.note("mistake_whole", whole)
            # Where a bare command went wrong, an argument may be just what sets it right.
            found.note("mistake_verbatim", whole and len(words) == len(shape.words))
    if found.any_of("keyword_command", "mistake_flags"):
        return
    found.note("flags_absent", flags_absent)
    if not found.any_of("mistake_head"):
        found.note("other_use", other_use)
        start = " ".join([shape.program, *shape.verbs[:1]])
        found.note("in_checklist", " " in start and not shape.wraps and f" {start} " in profile.get("advised", ""))


def _fits(shape: Shape, words: list[str], flags: list[str], leading: int, looks: bool) -> bool:
    if leading < len(words) or not all(map(shape.has, flags)):
        return False
    # `git stash` does not stand for `git stash list`; nor does `status` or `-r` stand for much.
    options = ["-" * (1 + (len(flag.partition("|")[0]) > 1)) + flag.partition("|")[0] for flag in flags]
    return not looks or only_looks([shape.program, *(words[1:] if words[:1] == [shape.program] else words), *options])


def _is_advised_way(shape: Shape, program: str, profile: Record) -> bool:
    """`uv run pytest`, where the lesson warns of `pytest` and recommends just that."""
    if program not in shape.typed[1:] or (program != shape.program and not _is_a_tool(program)):
        return False
    way = f" {' '.join(shape.typed[: shape.typed.index(program, 1) + 1])} "
    return way in profile.get("advised", "") and way not in profile.get("blamed", "")


def _is_a_tool(word: str) -> bool:
    return [sense[3] for sense in name_senses(word)] == [TECHNICAL]


def _differs(profile: Record, words: list[str], flags: list[str]) -> bool:
    """Whether a recommended command is more than the risky one again."""
    risky = (own[:2] for role, _, own, own_flags, _ in profile["cues"] if role != "remedy" and not own_flags)
    return bool(flags) or (len(words) > 1 and not any(own in (words[:2], words[1:2]) for own in risky))


def _statement(found: Evidence, statement: str, profile: Record, applies: bool) -> None:
    statement = f" {statement.replace(';', ' ; ')} "
    for text, *_ in profile.get("keywords", ()):
        if text.isupper() and f" {text.lower()} " in statement:
            found.note("keyword_command", why=f"statement: {text}")
            found.rule = "sure" if applies else found.rule
    found.note("only_reads", found.rule != "sure" and any(sign in statement for sign in _READS))
