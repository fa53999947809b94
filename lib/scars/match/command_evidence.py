"""Evidence from commands: those that a line runs, against those that a lesson has as keywords, blames or recommends."""

from __future__ import annotations

from scars.language.senses import name_senses
from scars.match.runs import spelling
from scars.match.score import Evidence
from scars.rules.command_patterns import fits_command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.match.records import NamedCommand, Profile
    from scars.match.runs import Run
    from scars.match.situation import Situation

FIRST_COMMANDS = 20
_REHEARSALS = frozenset(("dry-run", "dry_run", "dryrun", "check", "syntax-check", "noop", "pretend", "simulate"))
_READING_STATEMENTS = ("select ", "show ", "explain ", "describe ", "\\d", ".find", ".count")
_DOUBTS = ("flags_absent", "other_use", "in_checklist")


def add_commands(found: Evidence, situation: Situation, profile: Profile, has_all_keywords: bool) -> None:
    applies = profile["action"] in (None, "exec", "read")
    is_heeded = False
    for run in _worth_weighing(situation.runs, profile):
        own = Evidence()  # so that the safe form of one command does not excuse the next
        is_known = _add_vocabulary(own, run, profile) or has_all_keywords
        is_meant = _add_keywords(own, run, profile, is_known, situation.kind == "look")
        _add_mistakes(own, run, profile, is_known)
        if _heeds(own, run, profile, is_known):
            is_heeded = True
            continue
        if applies and (own.any_of("keyword_command") or (is_meant and not own.any_of(*_DOUBTS))):
            own.trigger = "sure"
        found.take(own)
    found.add("heeded", is_heeded and not found.any_of("keyword_command", "keyword_part", "mistake_head"))
    if situation.statement:
        _add_statement(found, situation.statement, profile, applies)


def _worth_weighing(runs: list[Run], profile: Profile) -> list[Run]:
    """Of a long script, the first commands, and those that have a word or a flag that the lesson names."""
    named = {each["words"][0] for each in profile["commands"]}
    later = [
        run
        for run in runs[FIRST_COMMANDS:]
        if not named.isdisjoint(run.words) or any(f"-{name}" in named for name in run.arguments.options)
    ]
    return runs[:FIRST_COMMANDS] + later


def _add_vocabulary(found: Evidence, run: Run, profile: Profile) -> bool:
    """Returns whether the lesson knows the program."""
    if not _is_in_lesson(run.program, profile) and not _is_in_lesson(spelling(run.program), profile):
        return False
    found.why.append(f"program: {run.program}")
    found.add("subcommand_absent", any(not _is_in_lesson(word, profile) for word in run.subcommands[:1]))
    return True


def _is_in_lesson(word: str, profile: Profile) -> bool:
    return any(sense[1] in profile["bag"] for sense in name_senses(word)[:1])


def _add_keywords(found: Evidence, run: Run, profile: Profile, is_known: bool, only_looks: bool) -> bool:
    """Returns whether a keyword of one word is the program, a subcommand or a flag, in a lesson about running it."""
    is_meant = lacks_flags = False
    for named in _with_role(profile, "keyword"):
        text = named["text"]
        is_program = named["words"][0] in run.words[: run.words.index(spelling(run.program)) + 1]
        if " " in text:
            if not (is_program or is_known or named["words"][:1] == run.subcommands[:1]):
                continue
            if _fits(text, named, run, only_looks):
                found.add("keyword_command", why=f"command: {text}")
            elif named["flags"] and _fits(named["head"], named, run, only_looks):
                lacks_flags = True
        elif is_program and named["words"][0] != "ssh":
            found.add("keyword_part", why=f"keyword: {text}")
            # The name of a program says little in a lesson that is not about running it.
            is_meant |= profile["action"] == ("read" if only_looks else "exec") or len(profile["keywords"]) == 1
        elif is_known and not only_looks and _is_part_of(named, run):
            found.add("keyword_part", why=f"keyword: {text}")
            is_meant = True
    found.add("flags_absent", lacks_flags and not found.any_of("keyword_command"))
    return is_meant


def _is_part_of(named: NamedCommand, run: Run) -> bool:
    """The keyword `amend` also names `--amend`."""
    if named["flags"]:
        return fits_command(named["text"], run.command)
    return named["words"][0] in run.subcommands or named["text"].lower() in run.arguments.options


def _fits(text: str, named: NamedCommand, run: Run, only_looks: bool = False) -> bool:
    """A keyword may leave out the program, as `reset --hard` does."""
    if named["head"] and named["words"][0] not in run.words:
        return False  # the usual case
    if fits_command(text, run.command):
        return True
    if not named["head"] or only_looks:
        return False
    typed = run.command.layers[-1][0]
    if named["words"][0] == spelling(run.program):  # `tofu` for `terraform`
        rest = text.replace("docker-compose", "docker compose").partition(" ")[2]
        return "|" not in text and fits_command(f"{typed.removesuffix('-compose')} {rest}", run.command)
    return any(fits_command(f"{typed} {gap}{text}", run.command) for gap in ("", "* "))


def _add_mistakes(found: Evidence, run: Run, profile: Profile, is_known: bool) -> None:
    is_other_use = lacks_flags = False
    for named in _with_role(profile, "mistake"):
        if named["head"] and named["words"][0] != spelling(run.program):
            continue
        if named["head"] and not _fits(named["head"], named, run):
            is_other_use = True
            continue
        weight = named["weight"]
        shares_flag = any(_has_flag(flag, named, run) for flag in named["flags"])
        if named["head"]:
            found.add("mistake_head", weight, f"like: {named['text']}")
            found.add("mistake_whole", weight * (" " in named["text"] and _fits(named["text"], named, run)))
            lacks_flags |= bool(named["flags"]) and not shares_flag
        found.add("mistake_flags", weight * (shares_flag and (is_known or len(named["flags"][0]) > 7)))
    if found.any_of("keyword_command", "mistake_flags"):
        return
    found.add("flags_absent", lacks_flags)
    if not found.any_of("mistake_head"):
        found.add("other_use", is_other_use)
        start = [run.program, *run.arguments.operands[:1]]
        found.add("in_checklist", len(start) > 1 and f" {' '.join(start)} " in profile["advised"])


def _has_flag(flag: str, named: NamedCommand, run: Run) -> bool:
    """Any letter of `-fdx` counts."""
    is_bundle = not flag.startswith("--") and flag[1:].isalpha() and len(flag) < 6
    flags = [f"-{letter}" for letter in flag[1:]] if is_bundle else [flag]
    return any(fits_command(f"{named['head']} {each}".strip(), run.command) for each in flags)


def _heeds(found: Evidence, run: Run, profile: Profile, is_known: bool) -> bool:
    """A dry run, or the flag, command, wrapper or spelling that the lesson recommends."""
    risky = [named for named in profile["commands"] if named["role"] != "remedy"]
    for name in _REHEARSALS.intersection(run.arguments.options):
        if not any(f"--{name}" in named["flags"] for named in risky):
            return True
    typed = [word.lower() for word in run.command.typed[:5]]
    started = " ".join(word.removeprefix("./") for layer in run.command.layers for word in ("|", *layer[:2]))
    if any(f"| {name} " in f"{started} " for name in profile["preferred"]):
        return True
    if run.program in typed[1:] and not found.any_of("mistake_flags"):  # `uv run pytest`, where `pytest` is the mistake
        way = f" {' '.join(typed[: typed.index(run.program, 1) + 1])} "
        if way in profile["advised"] and way not in profile["blamed"]:
            return True
    return any(_follows(remedy, run, risky, is_known) for remedy in _with_role(profile, "remedy"))


def _follows(remedy: NamedCommand, run: Run, risky: list[NamedCommand], is_known: bool) -> bool:
    risky_flags = {flag for named in risky for flag in named["flags"]}
    safe_flags = [flag for flag in remedy["flags"] if flag not in risky_flags]
    if not remedy["head"]:
        return is_known and any(fits_command(flag, run.command) for flag in safe_flags)
    if remedy["words"][0] not in run.words or not _fits(remedy["head"], remedy, run):
        return False
    if safe_flags:
        return any(fits_command(f"{remedy['head']} {flag}", run.command) for flag in safe_flags)
    # Without a flag of its own, it must be another command than the risky one.
    own = remedy["words"][: len(remedy["head"].split())]
    heads = [named["words"][: len(own)] for named in risky]
    is_subcommand_risky = len(own) == 2 and any(head[:1] == own[1:] for head in heads)  # `reset --hard`, `git reset`
    return len(own) > 1 and own not in heads and not is_subcommand_risky


def _with_role(profile: Profile, role: str) -> list[NamedCommand]:
    return [named for named in profile["commands"] if named["role"] == role]


def _add_statement(found: Evidence, statement: str, profile: Profile, applies: bool) -> None:
    """A database client runs its statement, which a keyword in capitals may name."""
    statement = f" {statement.replace(';', ' ; ')} "
    for text in (keyword["text"] for keyword in profile["keywords"]):
        if text.isupper() and f" {text.lower()} " in statement:
            found.add("keyword_command", why=f"statement: {text}")
            found.trigger = "sure" if applies else found.trigger
    found.add("only_reads", found.trigger != "sure" and any(sign in statement for sign in _READING_STATEMENTS))
