"""Text → its content words, each with what the thesaurus knows about it.

`thesaurus.txt` has developers' words in English, Chinese and German, in one file since a group holds the words of each.
`[topic]` opens a topic and `[]` holds words of none. Commas part groups of words that mean about the same; the first
names the group. `~` marks a group that has an everyday meaning too (or, under `[]`, one that is less everyday than the
rest). `a_b` is two words in a row, and `.x` a file extension or a program whose name is a common word. A space stands
before every word.
"""

from __future__ import annotations

import os
import re
from functools import lru_cache

from scars.language import word_list
from scars.language.words import is_han, runs, stem

TYPE_CHECKING = False
if TYPE_CHECKING:
    # Stem, concept (the stem, if the thesaurus lacks the word), topic, and how technical it is (0 if unknown).
    Sense = tuple[str, str, str, float]

with open(os.path.join(os.path.dirname(__file__), "thesaurus.txt"), encoding="utf-8") as _file:
    THESAURUS = _file.read()  # searched in place: a dict would take 2 ms to build

EVERYDAY = 0.35
AMBIGUOUS = 0.65
TECHNICAL = 1.0

_CAMEL_CASE = r"\b[A-Za-z]{0,30}[a-z][A-Z][A-Za-z]{2,40}"
_LETTER_CASES = bytes.maketrans(bytes([*range(65, 91), *range(97, 123)]), b"A" * 26 + b"a" * 26)
_GERMAN_WORDS = frozenset(word_list("plain", "function", "de"))
_FUNCTION_WORDS = _GERMAN_WORDS.union(word_list("plain", "function", "en"))
_HAN_FUNCTION_WORDS = frozenset(word_list("plain", "function", "zh"))
_HAN_PARTICLES = frozenset(word_list("plain", "function_characters"))


@lru_cache(maxsize=20_000)
def _entries(prefix: str) -> list[tuple[str, int]]:
    """The thesaurus's words that start so, each with its place."""
    lead = "" if len(prefix) == 1 else " "  # a Chinese character is found ten times as fast alone
    found, at = [], 0
    while (at := THESAURUS.find(lead + prefix, at + 1)) > 0:
        start = at + len(lead)
        if THESAURUS[start - 1] == " ":
            found.append((THESAURUS[start : start + 24].split(None, 1)[0].rstrip(","), start))
    return found


def _sense(word: str, at: int) -> Sense:
    opening = THESAURUS.rfind("[", 0, at) + 1
    closing = THESAURUS.find("]", opening)
    topic = THESAURUS[opening:closing]
    group = THESAURUS[max(closing, THESAURUS.rfind(",", 0, at)) + 1 : at + 24].split(None, 2)
    marked = group[0] == "~"
    weight = TECHNICAL if topic else EVERYDAY
    if marked:
        weight = AMBIGUOUS
    if len(word) == 1:  # one Chinese character is part of many words
        topic, weight = "", EVERYDAY
    return key(word), "#" + group[marked].rstrip(","), topic, weight


@lru_cache(maxsize=50_000)
def key(word: str) -> str:
    """The English stem, less a German ending: `Konflikten` and `Konflikt` are one word in any sentence."""
    short = stem(word)
    return short[:-2] if short.endswith("en") and len(short) > 6 else short


@lru_cache(maxsize=50_000)
def _word(word: str) -> tuple[Sense, dict[str, tuple[str, int]]]:
    """A word's sense, and by their second word the entries of the phrases that it opens."""
    own = key(word)
    entries = _entries(_search_prefix(own)) if 1 < len(own) < 20 else []
    known = [entry for entry in entries if word in (entry[0], entry[0] + "s")]
    known = known or [entry for entry in entries if len(own) > 2 and key(entry[0]) == own]
    phrases = {}
    for entry in entries:
        first, joint, second = entry[0].partition("_")
        if joint and key(first) == own:
            phrases[second] = entry
    sense = _sense(*known[0]) if known else (own, own, "", 0.0)
    return sense, phrases


def _search_prefix(stem: str) -> str:
    """What every word with this stem starts with: stemming may have changed the last letter."""
    if len(stem) > 4:
        return stem[:-1]
    return stem[:2] + stem[2:].removesuffix("i")


@lru_cache(maxsize=5000)
def name_senses(name: str) -> list[Sense]:
    """For a program, an area or a file extension, where `go` is a language."""
    entries = _entries("." + name) if name.isalpha() else []
    return [_sense(*entry) for entry in entries if entry[0] == "." + name][:1] or senses(name)


def is_german(words: list[str]) -> bool:
    return not _GERMAN_WORDS.isdisjoint(words)


def has_humps(text: str) -> bool:
    """Whether a capital follows a small letter. It spares most texts a regex."""
    return b"aA" in text.encode(errors="replace").translate(_LETTER_CASES)


def senses(text: str) -> list[Sense]:
    if has_humps(text):
        text = re.sub(_CAMEL_CASE, _humps, text)  # compiled only when needed
    words = runs(text)
    found: list[Sense] = []
    german, skip = is_german(words), False
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if skip:
            skip = False
        elif is_han(word[0]):
            found += _han_senses(word)
        else:
            sense, phrases = _word(word)
            if phrases and (phrase := phrases.get(following) or phrases.get(following.removesuffix("s"))):
                found.append(_sense(*phrase))
                skip = True
            elif word not in _FUNCTION_WORDS and len(word) > 1:
                found.append(sense)
                if german and not sense[3] and len(word) > 8:
                    found += _compound_parts(word)
    return found


def _humps(found: re.Match[str]) -> str:
    """`updateSnapshot` is two words; `WordPress`, which the thesaurus knows, is one."""
    name = found[0]
    if _word(name.lower())[0][3]:
        return name
    spaced = ""
    for before, letter, after in zip(" " + name, name, name[1:] + " ", strict=False):
        starts_a_word = letter.isupper() and (before.islower() or after.islower())
        spaced += f" {letter}" if starts_a_word else letter
    return spaced


def _cuts(word: str) -> range:
    return range(4, min(len(word), 40) - 2)


@lru_cache(maxsize=2000)
def _compound_parts(word: str) -> list[Sense]:
    heads = (_word(word[:cut])[0] for cut in reversed(_cuts(word)))
    tails = (_word(word[cut:])[0] for cut in _cuts(word)[:-1])
    return [part for side in (heads, tails) if (part := next((sense for sense in side if sense[3]), None))]


@lru_cache(maxsize=5000)
def _han_senses(run: str) -> list[Sense]:
    """The longest known words; what lies between them, as pairs of characters."""
    found: list[Sense] = []
    at = 0
    while at < len(run):
        pair = run[at : at + 2]
        word, place = _han_word(run, at)
        if len(word) < 2 and len(pair) == 2 and pair in _HAN_FUNCTION_WORDS:
            word = pair
        elif word:
            found.append(_sense(word, place))
        elif len(run) == 1 or (len(pair) == 2 and not _ends_a_word(run, at)):
            found.append((pair, pair, "", 0.0))
        at += len(word) or 1
    return found


def _han_word(run: str, at: int) -> tuple[str, int]:
    return max((entry for entry in _entries(run[at]) if run.startswith(entry[0], at)), default=("", 0))


def _ends_a_word(run: str, at: int) -> bool:
    if run[at] in _HAN_PARTICLES or run[at + 1] in _HAN_PARTICLES:
        return True
    return len(_han_word(run, at + 1)[0]) > 1 or (at + 2 < len(run) and run[at + 1 : at + 3] in _HAN_FUNCTION_WORDS)


def fragments(found_words: list[str]) -> set[str]:
    """Whatever might be a keyword, however the text divides: every word, half of a compound and pair of characters."""
    words = set(found_words)
    german = is_german(found_words)
    found: set[str] = set()
    for word in words:
        if is_han(word[0]):
            found.update(word, (word[at : at + 2] for at in range(len(word))))
        else:
            found.add(key(word))
            if german and len(word) > 8 and len(words) < 200:
                found.update(key(half) for cut in _cuts(word) for half in (word[:cut], word[cut:]) if len(half) > 4)
    return found
