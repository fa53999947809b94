"""The ways to run a trigger's command that its own lesson recommends. Heeding a lesson must not set it off."""

from __future__ import annotations

import re

from scars.language.lists import word_list
from scars.rules.command_patterns import parsed, runs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Lesson

MAX_CLAUSES, MAX_WORDS = 40, 60
_LONGEST_LAUNCHER = 4  # words, as in `docker compose exec web`


def recommended_ways(pattern: str, twins: list[str], lesson: Lesson) -> list[str]:
    """Patterns: another launcher (`uv run pytest`, `python3`), or the command with one more option."""
    wanted = parsed(pattern)
    if len(wanted) != 1 or not wanted[0].layers:
        return []
    names = [" ".join(parsed(each)[0].layers[-1][:1]) for each in (pattern, *twins)]
    title = [words for words in _advising_clauses([lesson["title"]]) if _asks(words)]
    checks = _advising_clauses(lesson["checklist"] or [lesson["advice"]])
    ways = [launcher for words in title + checks for launcher in _launchers(words, names, pattern)]
    ways += [f"{pattern} {option}" for words in checks for option in _options(words, names[0])]
    return [way for way in dict.fromkeys(ways) if way == "docker compose" or not runs(way, pattern)]


def _advising_clauses(texts: list[str]) -> list[list[str]]:
    """The words of each clause, up to where it begins to forbid or to wait for something."""
    stops = word_list("common", "negations") + word_list("common", "replaces") + word_list("advice", "ends")
    stop = "|".join(rf"(?<![\w-]){word}(?![\w-])" if word.isascii() else word for word in stops)
    clauses = [clause for text in texts for clause in re.split(r"[,;，。；]|[.:!]\s", text)][:MAX_CLAUSES]
    advice = (re.split(stop, clause, maxsplit=1, flags=re.IGNORECASE)[0] for clause in clauses)
    spaced = (text.replace("`", " ").replace("用", " 用 ") for text in advice)
    return [[word.rstrip(".") or word for word in text.split()[:MAX_WORDS]] for text in spaced]


def _asks(words: list[str]) -> bool:
    return any(word.lower() in word_list("advice", "asks") for word in words)


def _launchers(words: list[str], names: list[str], pattern: str) -> list[str]:
    found = []
    for at, word in enumerate(words):
        if not re.fullmatch(r"[\w./-]+", word) or not any(runs(name, word) for name in names):
            continue
        starts = range(max(0, at - _LONGEST_LAUNCHER), at)
        wrapped = [" ".join(words[start : at + 1]) for start in starts]
        wrapped = [way for way in wrapped if any(runs(name, way) for name in names) and _is_wrapper(way)]
        if wrapped:
            found.append(wrapped[0])
        elif words[at : at + 2] == ["docker", "compose"] and pattern.startswith("docker-compose"):
            found.append("docker compose")
        elif _is_asked_for(words, at, pattern):
            found.append(word)
    return found


def _is_wrapper(way: str) -> bool:
    return len(parsed(way)) == 1 and len(parsed(way)[0].layers) > 1


def _is_asked_for(words: list[str], at: int, pattern: str) -> bool:
    """As in "use podman", and unlike "use podman ps to look", which is another use of the program."""
    if not _asks(words[max(0, at - 2) : at]):
        return False
    after = words[at + 1 : at + 2]
    return not after or after[0] in pattern.split() or after[0] in word_list("advice", "after_a_name")


def _options(words: list[str], program: str) -> list[str]:
    """A short one only beside the program, since the same letter means something else to each."""
    shape = r"--?[a-zA-Z][\w-]*" if program in words else r"--[a-zA-Z][\w-]*"
    return [word.partition("=")[0] for word in words if re.fullmatch(shape, word.partition("=")[0])]
