"""What the words in a lesson's fields and headings mean. The words themselves are in language/*/lessons.txt."""

from __future__ import annotations

from functools import lru_cache

from scars.language import word_list, word_lists
from scars.markdown.syntax import key_of

MAX_LABEL_WORDS = 4
MAX_LABEL_HAN = 8
ADVISING = ("rule", "fix", "prevention")  # the roles that say what to do, the most telling first
WARNING = ("mistake", "ban")  # what stands under these means the opposite without its heading


def _table(kind: str) -> dict[str, str]:
    """Each word of the lists `KIND_MEANING`, as `key_of` spells it, with that meaning."""
    table: dict[str, str] = {}
    for name, words in word_lists("lessons").items():
        if name.startswith(f"{kind}_"):
            table |= dict.fromkeys(map(key_of, words), name.partition("_")[2])
    return table


STATES = _table("state")
PRIORITIES = _table("priority")
ACTIONS = _table("action")
FIELDS = _table("field")
_ROLES = _table("role")
_WHOLE_ROLES = _ROLES | _table("whole")
_GATHERING = frozenset(map(key_of, word_list("lessons", "gathering")))
_LEGENDS = frozenset(map(key_of, word_list("lessons", "legend")))
_RANKED_PRIORITIES = {"0": "critical", "1": "high", "2": "medium", "3": "low", "4": "low"}
# Of two role words in one heading: "Attempted solution" is a mistake, and "Cause and fix" a fix.
_PRECEDENCE = ("mistake", "ban", "prevention", "rule", "fix", "story", "aside")


def look_up(table: dict[str, str], written: str | None) -> str | None:
    """By the whole text, else by its first word: `Won't fix` and `superseded by L-9` both count."""
    words = _words((written or "")[:80].replace("（", " "))
    for key in ("".join(words), "".join(words[:2]), *words[:1]):
        if key in table:
            return table[key]
    return None


def priority_of(written: str | None) -> str | None:
    """Also from the scales P0 to P4 and SEV0 to SEV4."""
    text = (written or "").lower().strip(" *`")
    for scale in ("p", "sev", "sev-", "sev "):
        rank = text.removeprefix(scale)
        if rank != text and rank[:1] in _RANKED_PRIORITIES and not rank[1:2].isdigit():
            return _RANKED_PRIORITIES[rank[0]]
    return look_up(PRIORITIES, written)


def field_of(label: str) -> str:
    key = key_of(label)
    return FIELDS.get(key, key)


def whole_role(label: str) -> str:
    """The role of a label that is nothing but a listed phrase; "" for any other."""
    return _WHOLE_ROLES.get(key_of(label), "")


@lru_cache(2000)
def role_of(label: str) -> str:
    """What a section of this name is for: a role of language/*/lessons.txt, or "" if the name does not say."""
    name = label.replace("：", ":").partition(":")[0].partition("(")[0].partition(" - ")[0]
    if whole_role(name) or not is_short(name):
        return whole_role(name)
    phrases = _phrases(name) & _ROLES.keys()
    # "What went wrong" is not "wrong", nor "How to avoid it" "avoid".
    longest = [phrase for phrase in phrases if not any(phrase in other and phrase != other for other in phrases)]
    roles = {_ROLES[phrase] for phrase in longest}
    if "related" in phrases:
        return "aside"
    return next((role for role in _PRECEDENCE if role in roles), "")


def is_short(label: str) -> bool:
    """Whether it names a thing, as a label does, and is no sentence."""
    han = sum(character >= "\u3040" and character.isalpha() for character in label)
    return len(_words(label)) <= MAX_LABEL_WORDS and han <= MAX_LABEL_HAN


def is_gathering(title: str) -> bool:
    """Whether a title says only that lessons follow: "Lessons learned", "ERRORS.md - failures", "교훈 (Lessons)"."""
    for separator in (" - ", " — ", " – ", "(", ".md"):
        title = title.replace(separator, "\n")
    return any(key_of(piece) in _GATHERING for piece in title.split("\n"))


def is_legend(title: str) -> bool:
    name = title.partition("(")[0]
    found = _phrases(name) & _LEGENDS
    is_about_the_file = not {"entry", "lesson", "new", "skill", "this", "of", "a", "log"}.isdisjoint(_words(name))
    return key_of(name) in _LEGENDS or bool(found and is_about_the_file and len(_words(name)) < 6)


def _words(text: str) -> list[str]:
    spaced = text.replace("/", " ").replace("-", " ").replace("_", " ")
    return [key for key in map(key_of, spaced.split()) if key]


def _phrases(label: str) -> set[str]:
    """Every run of a label's words, joined. Chinese has no spaces, so there each character counts as a word."""
    words = _words(label[:80])
    if any(character >= "\u3400" for word in words for character in word):
        words = list("".join(words))
    return {"".join(words[start:end]) for start in range(len(words)) for end in range(start + 1, len(words) + 1)}
