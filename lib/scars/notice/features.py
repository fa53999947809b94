"""The user's words → sentences → the features that the classifier weighs."""

from __future__ import annotations

from scars.language import word_lists

# Words that play the same part in every language, so that what is learned of one holds for all.
ROLE = {word: role for role, words in word_lists("classifier").items() for word in words}

# A correction is said at the start or the end; the middle of a long message is specification.
HEAD_CHARS = 330
TAIL_CHARS = 150
# How many cue words back a cue word is paired with, within its clause.
REACH = 3

_MARKS = (
    *((mark, " . ") for mark in ("\n", ". ", "!", "。", "！")),
    *((mark, " ? ") for mark in "?？"),
    *(
        (mark, " , ")
        for mark in (",", ";", ": ", " - ", " -- ", "—", "–", "，", "；", "：", "、", "(", ")", "（", "）")
    ),
    *((mark, "") for mark in "'’*"),
    *((mark, '"') for mark in "“”„「」`"),
)
_CONTRACTIONS = {"do": "dont", "did": "didnt", "does": "doesnt", "should": "shouldnt", "have": "havent", "can": "cant"}


def sentences(words: str) -> list[list[str]]:
    """Each sentence's tokens, the last of which is "." or "?"."""
    if len(words) > HEAD_CHARS + TAIL_CHARS:
        words = f"{words[:HEAD_CHARS]}\n… {words[-TAIL_CHARS:]}"
    words = words.lower() + "\n"
    for mark, plain in _MARKS:
        words = words.replace(mark, plain)
    found: list[list[str]] = []
    tokens: list[str] = []
    for token in _tokens(_without_quotes(words) + " ."):
        if token in ".?":
            if tokens:
                found.append([*tokens, token])
            tokens = []
        elif token == "not" and tokens and tokens[-1] in _CONTRACTIONS:
            tokens[-1] = _CONTRACTIONS[tokens[-1]]
        elif tokens or token != ",":
            tokens.append(token)
    return found


def _without_quotes(words: str) -> str:
    parts = words.split('"')
    return " <name> ".join(parts[::2]) if len(parts) % 2 else " ".join(parts)


def _tokens(words: str) -> list[str]:
    tokens = []
    for word in words.split():
        if not word.isascii() and max(word) >= "\u3400":
            tokens += _segments(word)
        elif word.isalpha() or word in ",.?" or (word := word.strip(".:")).isalpha():
            tokens.append(word)
        elif word:
            tokens.append("<number>" if word.isdigit() else "<name>")
    return tokens


def _segments(run: str) -> list[str]:
    """Chinese, as the longest cue words and else single characters; Latin words among it stay whole."""
    tokens = []
    at = 0
    while at < len(run):
        end = at + 1
        if run[at] < "\u3400":
            while end < len(run) and run[end] < "\u3400":
                end += 1
            tokens += _tokens(run[at:end])
        else:
            end = next((at + size for size in (4, 3, 2) if run[at : at + size] in ROLE), end)
            tokens.append(run[at:end])
        at = end
    return tokens


def role(token: str) -> str:
    """The part that a token plays; "_" for a word about the subject matter."""
    if token in ROLE:
        return ROLE[token]
    if token in ",.?":
        return token
    if token.endswith("ed"):
        return "ed"
    if token.endswith("ing"):
        return "ing"
    return "_"


def features(tokens: list[str]) -> set[str]:
    """Words with their neighbours (lower case first), then runs and pairs of roles, which carry over to new wording."""
    found = {f"L {length}" for length in range(0, min(len(tokens), 40), 3)}
    end = tokens[-1]
    before, last, second_last = "^", "^", ""
    cues = ["^"]
    for token in tokens:
        part = role(token)
        found.update((f"w {token}", f"w {before} {token}", f"w {before} R{part}", f"w R{last} {token}"))
        if part != "_" or last != "_":
            found.update((f"R {last} {part}", f"R {second_last} {last} {part}"))
            second_last, last = last, part
        if part == ",":
            cues = [","]
        elif part not in "_.?":
            found.add(f"E {part} {end}")
            found.update([f"P {cue} {part}" for cue in cues[-REACH:]])
            cues.append(part)
        before = token
    return found
