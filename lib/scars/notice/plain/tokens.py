"""A sentence → the part that each of its words plays, the same in every language."""

from __future__ import annotations

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from scars.language import word_list, word_lists
from scars.notice.plain import things
from scars.rules.shell.programs import rivals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Mapping

    # The programs known to be run here, each with the words that have followed it.
    Programs = Mapping[str, Collection[str]]


class Token(NamedTuple):
    role: str  # a name in rules.txt, a kind of thing, a mark, "practice", or "word" if it is unknown
    text: str  # of a practice, its name


NEGATIONS = ("never", "none", "not")
BANS = frozenset((*NEGATIONS, "forbidden"))
VERBS = ("use", "run", "write", "edit", "create", "delete", "read", "access")
JOINS = (",", "and", "or")
OPENS_A_CLAUSE = (*NEGATIONS, "always", "only")
MAX_PHRASE_WORDS = 6
_NOT_ROLES = ("yes", "folder", "exempts", "test_headings")  # lists of rules.txt that serve something else

_HAN = "\u3400-\u9fff"
_PIECE = re.compile(
    rf"`[^`]+`|[{_HAN}、❌🚫⛔✅]|(?:[^\s`{_HAN}、❌🚫⛔✅,;()，；：（）。！？—–→\"“”„]|\(\))+|[^\s\"“”„]"
)
_PUNCTUATION = {"，": ",", "：": ":", "（": "(", "）": ")"} | dict.fromkeys(("；", "—", "–", "→", "-", "--", "->"), ";")
_COMMAND_WITH_WORDS = re.compile(r"[a-z][\w-]*( [\w:./*@=-]+)+")
_QUOTED_CODE = re.compile(r"`[^`]+`|(?<!\w)[\"“„']([^\"“”'`\n]{1,60})[\"”“'](?!\w)")


def roles(tokens: list[Token]) -> set[str]:
    return {token.role for token in tokens}


def pieces(sentence: str) -> list[str]:
    """Words, code spans with their backticks, marks, and single Chinese characters."""
    found = []
    sentence = sentence.replace("’", "'").replace("\ufe0f", "")
    for match in _PIECE.finditer(sentence):
        piece = match[0]
        is_a_folder = piece in (".", "..") and sentence[match.start() - 1] == " "  # of `git add .`
        if piece.startswith("`") or is_a_folder:
            found.append("." if is_a_folder else piece)
            continue
        word = _without_emphasis(piece)
        bare = word.rstrip(".:!?。！？")
        if bare:
            found.append(bare)
        if ":" in word[len(bare) :]:
            found.append(":")
    return found


def _without_emphasis(word: str) -> str:
    """The stars of a glob stay."""
    if not word.startswith("**/"):
        word = word.removeprefix("**").strip("_'")
    if "/*" in word:
        return word
    return re.sub(r"^\*(?!\.)|[*_]+(?=[.:!?]*$)", "", word)


@cache
def _phrases() -> dict[tuple[str, ...], Token]:
    roles = {"never": list(word_list("common", "negations")), "instead": list(word_list("common", "replaces"))}
    known: dict[tuple[str, ...], Token] = {}
    for role, phrases in [*roles.items(), *word_lists("rules").items()]:
        known |= {tuple(pieces(phrase)): Token(role, phrase) for phrase in phrases if role not in _NOT_ROLES}
    for name, phrases in word_lists("practices").items():
        known |= {tuple(pieces(phrase)): Token("practice", name) for phrase in phrases}
    return known


def tokens(sentence: str, programs: Programs) -> list[Token]:
    """Without the words that change nothing."""
    sentence = re.sub(r"\[([^\[\]]+)\]\([^()]*\)", r"\1", sentence)
    words = _with_folders_marked(_split_at_slashes(pieces(_QUOTED_CODE.sub(_in_backticks, sentence))))
    found: list[Token] = []
    at = 0
    while at < len(words):
        follows_verb = bool(found) and found[-1].role in ("use", "run", "instead", "not")
        follows_verb = follows_verb or (roles(found[-1:]) == {"none"} and _is_a_tool_in_use(words[at], programs))
        token, length = (
            _command(words, at, programs, follows_verb) or _phrase(words, at) or _single(words[at], programs)
        )
        if token.text == "any" and follows_verb and words[at + 1 : at + 2] in ([], [","], [";"], ["in"], ["类"]):
            token = Token("name", "any")
        if _stops_a_process(token, words[at + 1 : at + 3]):
            token = Token("word", token.text)
        if token.role != "filler":
            found.append(token)
        at += length
    return _with_own_programs(found)


def _is_a_tool_in_use(word: str, programs: Programs) -> bool:
    """The "black" of "no black", after the agent has run it. "No go" is an idiom, and `go` has no rival."""
    return word in programs and bool(rivals(word))


def _stops_a_process(token: Token, ahead: list[str]) -> bool:
    """ "Stop docker" and "stop the dev server" forbid nothing, as "stop using docker" does."""
    if token.role != "never" or token.text not in word_list("durable", "stop") or not ahead:
        return False
    is_an_outcry = ahead[0] in (",", ";", ":", *_PUNCTUATION) or ahead[0].lower() in word_list("common", "negations")
    return not is_an_outcry and not any(word.lower().endswith("ing") for word in ahead)


def _with_own_programs(found: list[Token]) -> list[Token]:
    """What one runs is a command, though we have never heard of its program. German puts the verb last."""
    if [token.role for token in found] == ["never", "run", "name"]:  # elsewhere one word may name a script or a step
        return [*found[:2], Token("command", found[2].text)]
    marked = list(found)
    for verb in (at for at, token in enumerate(found) if token.role == "run"):
        for direction in (1, -1):
            at = verb + direction
            while 0 <= at < len(found) and (found[at].role in (*JOINS, *NEGATIONS) or _could_be_run(found[at])):
                if _could_be_run(found[at]):
                    marked[at] = Token("command", found[at].text)
                at += direction
    return marked


def _could_be_run(token: Token) -> bool:
    return token.role in ("code", "command") and bool(_COMMAND_WITH_WORDS.fullmatch(token.text))


def _in_backticks(match: re.Match[str]) -> str:
    return f"`{match[1]}`" if match[1] and things.kind_of(match[1].strip() or "-", ()) != "code" else match[0]


def _split_at_slashes(words: list[str]) -> list[str]:
    """`commit/push` and `npm/yarn` are lists, and no paths."""
    found = []
    for word in words:
        parts = word.split("/")
        is_list = all((part.lower(),) in _phrases() or part in things.listed("programs") for part in parts)
        found += " / ".join(parts).split() if is_list else [word]
    return found


def _with_folders_marked(words: list[str]) -> list[str]:
    """ "the dist folder" → "the dist/ folder"."""
    marked = []
    for word, following in pairwise([*words, ""]):
        is_folder = word in things.listed("folders") and following.lower() in word_list("rules", "folder")
        marked.append(f"{word}/" if is_folder else word)
    return marked


def _command(words: list[str], at: int, programs: Programs, follows_verb: bool) -> tuple[Token, int] | None:
    """A command without backticks: a program, and as many words as can only be its arguments."""
    program = words[at] if words[at] in programs else words[at].lower()
    program = "" if words[at] in ("Grep", "Bash", "Task") else program  # a host's tools
    is_sure = program in things.listed("programs")
    if not (is_sure or program in programs or program in things.listed("programs_or_words")):
        return None
    argv = [program]
    for word in words[at + 1 :]:
        is_seen = word in programs.get(program, ()) and (word,) not in _phrases()
        is_option = re.fullmatch(r"--?[A-Za-z][\w=-]*|\w+:[\w:-]+|\.|\./\.\.\.", word)
        if not (is_seen or is_option or word in things.listed("subcommands") or (argv[-1] == "run" and word.isascii())):
            break
        argv.append(word)
    is_a_word = not is_sure and ((program,) in _phrases() or program in things.listed("programs_or_words"))
    if is_a_word and not follows_verb and (len(argv) == 1 or program == "just"):
        return None
    if len(argv) == 1 and (phrase := _phrase(words, at)) and phrase[0].role == "practice":
        return None
    return Token("command", " ".join(argv)), len(argv)


@cache
def _first_words() -> frozenset[str]:
    return frozenset(phrase[0] for phrase in _phrases() if phrase)


def _phrase(words: list[str], at: int) -> tuple[Token, int] | None:
    """The longest that is known."""
    if words[at].lower() not in _first_words():
        return None
    ahead = tuple(word.lower() for word in words[at : at + MAX_PHRASE_WORDS])
    for length in range(len(ahead), 0, -1):
        if ahead[:length] in _phrases():
            return _phrases()[ahead[:length]], length
    return None


def _single(word: str, programs: Programs) -> tuple[Token, int]:
    mark = _PUNCTUATION.get(word, word)
    if mark in (",", ";", ":", "(", ")"):
        return Token(mark, mark), 1
    if word.startswith("`") and 0 < len(span := word.strip("` ")) <= things.MAX_CHARS:
        if span in ("main", "master", "origin/main", "origin/master"):
            return Token("practice", "main"), 1
        if span.lower().startswith("co-authored-by"):
            return Token("practice", "co_author"), 1
        return Token(things.kind_of(span, programs), span), 1
    mention = word.removeprefix("@")  # how hosts mark a file
    if things.is_path(mention):
        return Token("path", mention), 1
    return Token(things.kind_of_word(word) or "word", word), 1
