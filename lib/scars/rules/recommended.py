"""The ways to run a trigger's command that its own lesson recommends. Heeding a lesson must not set it off."""

from __future__ import annotations

import re

from scars.language import word_list
from scars.rules.command_patterns import parsed, runs

MAX_CLAUSES = 40
MAX_WORDS = 60
_LONGEST_WRAPPER = 4  # words, as in `docker compose exec web`
_WORD = r"[\w./-]+"


def spellings(pattern: str, twins: list[str], texts: list[str]) -> list[str]:
    """`python3` for `python x.py`, where a text says "use python3". "Use podman ps" is another use of a program."""
    arguments = _after_the_name(pattern.split())
    found = []
    for words in _advising_clauses(texts):
        for at, word in enumerate(words[:-1], start=1):
            said = words[at:]
            if word.lower() not in word_list("advice", "asks") or not _is_program_of([pattern, *twins], said[0]):
                continue
            rest = _after_the_name(said)
            name = said[: len(said) - len(rest)]
            rest = rest[len(arguments) :] if rest[: len(arguments)] == arguments else rest
            if not rest or rest[0] in word_list("advice", "after_a_name"):
                found.append(" ".join(name))
    return [name for name in found if not f"{pattern} ".startswith(f"{name} ") and not _is_wrapped(pattern)]


def wrappers(pattern: str, texts: list[str]) -> list[str]:
    """`uv run pytest` for `pytest`."""
    found = []
    for words in _advising_clauses(texts):
        for at, word in enumerate(words):
            if _is_program_of([pattern], word):
                ways = (" ".join(words[start : at + 1]) for start in range(max(0, at - _LONGEST_WRAPPER), at))
                found += [way for way in ways if _is_wrapped(way) and runs(word, way)][:1]
    return [way for way in found if not runs(way, pattern)]


def options(pattern: str, texts: list[str]) -> list[str]:
    """`gh pr create --draft` for `gh pr create`. A letter counts only beside the program: each has its own."""
    found = []
    for words in _advising_clauses(texts):
        names_it = any(_is_program_of([pattern], word) for word in words)
        shape = r"--?[a-zA-Z][\w-]*" if names_it else r"--[a-zA-Z][\w-]*"
        options = [word.partition("=")[0] for word in words]
        found += [f"{pattern} {option}" for option in options if re.fullmatch(shape, option)]
    return [way for way in found if not runs(way, pattern)]


def sets_one_against_another(text: str) -> bool:
    return bool(re.search(_any_of(word_list("common", "negations") + word_list("common", "replaces")), text.lower()))


def _advising_clauses(texts: list[str]) -> list[list[str]]:
    """The words of each clause, up to where it begins to forbid or to wait for something."""
    stop = _any_of(word_list("common", "negations") + word_list("common", "replaces") + word_list("advice", "ends"))
    clauses = [clause for text in texts for clause in re.split(r"[,;，。；]|[.:!]\s", text)][:MAX_CLAUSES]
    advice = (re.split(stop, clause, maxsplit=1, flags=re.IGNORECASE)[0] for clause in clauses)
    spaced = (text.replace("`", " ").replace("用", " 用 ") for text in advice)
    return [[word.rstrip(".") or word for word in text.split()[:MAX_WORDS]] for text in spaced]


def _any_of(phrases: tuple[str, ...]) -> str:
    return "|".join(rf"(?<![\w-]){phrase}(?![\w-])" if phrase.isascii() else phrase for phrase in phrases)


def _after_the_name(words: list[str]) -> list[str]:
    return words[2:] if words[:2] == ["docker", "compose"] else words[1:]


def _is_program_of(patterns: list[str], word: str) -> bool:
    names = (command.layers[-1][0] for pattern in patterns for command in parsed(pattern) if command.layers)
    return bool(re.fullmatch(_WORD, word)) and any(name[0] != "-" and runs(name, word) for name in names if name)


def _is_wrapped(pattern: str) -> bool:
    return len(parsed(pattern)) == 1 and len(parsed(pattern)[0].layers) > 1
