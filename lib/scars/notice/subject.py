"""Which command or file a correction is about. That one is paused next time, so in doubt it is none."""

from __future__ import annotations

import os
import re
import shlex

from scars.language.words import terms
from scars.notice import subject_words as vocabulary
from scars.notice.cues import ROLE
from scars.notice.features import sentences
from scars.rules.shell.commands import commands, only_looks, written_paths
from scars.rules.shell.programs import is_routine, program, rivals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.base.records import Action, Record

MAX_COMMAND_CHARS = 1000


def subject(correction: str, actions: Iterable[Action], root: str = "") -> Record:
    """{"command": ...}, {"target": ...} or {}, chosen among what the agent did in the turn before."""
    said = set(terms(correction))
    wanted = _recommended(correction)
    ignored = [vocabulary.FILLER, *wanted, "" if _says(said, vocabulary.ABOUT_COMMANDS) else vocabulary.EVERYDAY]
    blamed = said - set(terms(" ".join(ignored)))
    latest_first = list(_changes(actions, root))[::-1]
    scores = [
        _command_evidence(change["command"], argv, blamed, wanted) * (1 + _is_quoted(argv, correction))
        if argv
        else _file_evidence(change["target"], correction, blamed)
        for change, argv in latest_first
    ]
    if any(scores):
        return latest_first[scores.index(max(scores))][0]
    if _says(said, vocabulary.ABOUT_ANSWERS) or _names_something(correction, said):
        return {}
    return _last_change(correction, said, [change for change, argv in latest_first if not (argv and is_routine(argv))])


def has_acted(actions: Iterable[Action]) -> bool:
    """Whether the agent did more than look and talk."""
    return any(_changes(actions, ""))


def _last_change(correction: str, said: set[str], latest_first: list[Record]) -> Record:
    """For a correction that names nothing the agent did: the last change, if it can mean nothing else."""
    files = [change for change in latest_first if "target" in change]
    runs = [change for change in latest_first if "command" in change]
    if not _says(said, vocabulary.REFUSES):
        meant = []
    elif is_bare(correction):
        meant = runs if _says(said, vocabulary.ABOUT_COMMANDS) else latest_first
    elif _says(said, vocabulary.ABOUT_FILES) and files:
        meant = files
    elif re.search(vocabulary.OTHER_SUBJECT, correction.lower()) and not _says(said, vocabulary.ABOUT_COMMANDS):
        meant = []
    else:
        # After edits, a complaint is mostly about the code in them, which no pause would mend.
        meant = runs if _says(said, vocabulary.ABOUT_COMMANDS) or not files else []
    return meant[0] if meant else {}


def is_bare(correction: str) -> bool:
    """It says no more than "no, don't do that"."""
    tokens = [token for sentence in sentences(correction) for token in sentence if token.isalpha()]
    return all(token in ROLE or token in vocabulary.FILLER.split() for token in tokens)


def is_interjection(text: str) -> bool:
    """ "Wait", "no, stop": what the user has against the turn is still to come."""
    said = [token for sentence in sentences(text[:60]) for token in sentence if token not in ",.?"]
    halts = any(ROLE.get(token) in ("no", "stop", "wait", "dont") for token in said[:2])
    return halts and len(text) < 60 and is_bare(text)


def _says(said: set[str], words: str) -> bool:
    return not said.isdisjoint(terms(words))


def _names_something(correction: str, said: set[str]) -> bool:
    """It names a tool, an act or a file, and the turn holds none of them."""
    named = any(rivals(word) for word in said - {"just", "make", "task", "servic", "black"})
    return named or _says(said, vocabulary.ABOUT_ACTS) or bool(re.search(r"\w\.[a-z]{2,4}\b", correction))


def _recommended(correction: str) -> set[str]:
    """The words that say what to use, as opposed to what was wrong: pnpm in "no, use pnpm, not npm"."""
    wanted = set()
    for clause in re.split(r"[,;!?\n，。；！？]|\. | - |^no ", correction.lower().replace("’", "'")):
        words = re.findall(r"[a-zäöüß0-9'+-]+|怎么|为什么|\w", clause)
        for at, word in enumerate(words):
            if word in vocabulary.BLAMES.split():
                break
            if word in vocabulary.RECOMMENDS.split():
                wanted.update([after for after in words[at + 1 : at + 3] if after not in ("the", "a", "bitte")][:1])
    return wanted


def _changes(actions: Iterable[Action], root: str) -> Iterator[tuple[Record, list[str]]]:
    for action in actions:
        if action["action"] == "write":
            yield {"target": _relative(action["target"], action.get("cwd"), root)}, []
            continue
        for each in commands(action["text"]):
            if each.argv[:1] == ["scars"]:  # we asked for it
                continue
            # As typed, since the fault may lie in a wrapper such as sudo.
            if not only_looks(each.argv) and len(command := " ".join(map(_quoted, each.typed))) <= MAX_COMMAND_CHARS:
                yield {"command": command}, each.argv
        for path in written_paths(action["text"]):
            if not path.startswith(("/dev/", "/tmp/")):
                yield {"target": _relative(path, action.get("cwd"), root)}, []


def _quoted(word: str) -> str:
    name, equals, value = word.partition("=")
    return f"{name}={shlex.quote(value)}" if equals and name.isidentifier() else shlex.quote(word)


def _relative(path: str, cwd: str | None, root: str) -> str:
    """From the workspace's root, so that it names the same file in a session that starts in another folder."""
    base = root if root and f"{cwd or root}/".startswith(f"{root}/") else cwd
    whole = os.path.normpath(os.path.join(cwd or "", path))
    return whole.removeprefix(os.path.normpath(base) + "/") if base else whole


def _file_evidence(path: str, correction: str, blamed: set[str]) -> float:
    folder, _, name = path.rpartition("/")
    stem = os.path.splitext(name)[0]
    if any(
        not spelling.isalpha() and spelling.lower() in correction.lower() for spelling in (name, stem) if spelling[2:]
    ):
        return 6
    # "The button is too big" shares a word with Button.tsx, and does not object to editing it.
    if not _says(blamed, vocabulary.ABOUT_FILES):
        return 0
    return 2 * _mentions(name, blamed) + _mentions(folder, blamed)


def _command_evidence(command: str, argv: list[str], blamed: set[str], wanted: set[str]) -> float:
    # An argument with spaces is free text, such as a commit message: it shares words with anything.
    score = 1.5 * _mentions(" ".join(word for word in shlex.split(command) if " " not in word), blamed)
    name = program(argv)
    if name not in wanted and not rivals(name).isdisjoint(wanted | blamed):
        score += 3
    return score * (0.7 if is_routine(argv) else 1)


def _is_quoted(argv: list[str], correction: str) -> bool:
    """Program and subcommand both, which outweighs another use of the same program."""
    return len(argv) > 1 and f"{program(argv)} {argv[1]}" in correction


def named_by(text: str) -> set[str]:
    """The terms of a command or a path, and those that people say for them."""
    words = set(terms(text))
    return words.union(*(terms(spoken) for word, spoken in vocabulary.SPOKEN.items() if words.issuperset(terms(word))))


def _mentions(text: str, blamed: set[str]) -> int:
    words = set(terms(text))
    spoken = (spoken for word, spoken in vocabulary.SPOKEN.items() if words.issuperset(terms(word)))
    return len(blamed & words) + sum(_says(blamed - words, each) for each in spoken)
