"""What the index keeps of a lesson for matching. Import this only under TYPE_CHECKING."""

from __future__ import annotations

from typing import NotRequired, TypedDict


class Keyword(TypedDict):
    text: str
    stems: list[str]  # its words in a row
    concepts: list[str]
    telling: float  # from 0.6 for an everyday word to 1.6


class Thing(TypedDict):
    """A command, a file or a piece of code that a lesson names."""

    role: str  # "keyword" in its trigger; quoted as the "mistake" or as the "remedy"
    text: str
    weight: float  # less than 1 for a passing mention in a long lesson


class NamedCommand(Thing):
    words: list[str]  # its program and operands, in one spelling
    head: str  # its program and subcommand, as written
    flags: list[str]  # as written


class Entry(TypedDict):
    """What to show for one lesson of a file that holds several."""

    title: str
    checklist: list[str]
    advice: str


class Profile(TypedDict):
    id: str
    file_id: int
    entry: NotRequired[Entry]
    action: str | None  # the kind of action that it is written for
    keywords: list[Keyword]
    commands: list[NamedCommand]
    files: list[Thing]  # as globs
    code: list[Thing]
    errors: list[tuple[str, str]]  # as written, and as `error_words` gives it
    advised: str  # the words of what it recommends, with a space at each end
    blamed: str  # likewise, of what went wrong
    preferred: list[str]  # the programs that it exists to ask for, as it spells them
    bag: dict[str, tuple[int, int, int]]  # by concept: its rarity and salience in hundredths, and its fields
    stems: list[str]  # the words that it really uses for the thesaurus's concepts
    topics: dict[str, float]
    heading_weight: float  # the rarity of all the words in its title and summary
    length: float  # 0 up to that of a short note, then the logarithm of how many times as long it is
