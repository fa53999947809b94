"""A prompt → the part of it that the user typed, without what was pasted, quoted or injected."""

from __future__ import annotations

# People write above or below what they paste, so only the two ends of a long prompt are read.
EDGE_CHARS = 20_000
EDGE_LINES = 15

_BLOCKS = (("<scars", "</scars>"), ("```", "```"), ("~~~", "~~~"), ('"""', '"""'), ("<!--", "-->"))
_PASTED_STARTS = (
    *(">", "$ ", "% ", "❯", "➜", "PS ", "//", "/*", "# ", "##", "|"),
    *("+", "{", "}", "<", "@@", "--", "==", "⎿", "✗", "×", "⨯"),
    *("│", "┃", 'File "', "Traceback", "Caused by", "Uncaught ", "npm ERR", "npm error", "npm warn", "npm WARN", "E  "),
    *("ERROR ", "WARN ", "WARNING ", "INFO ", "DEBUG ", "FAIL ", "FAILED ", "[", "\t", "    "),
)
_SPEAKERS = (
    *("error", "warning", "warn", "fatal", "info", "debug"),
    *("hint", "help", "remote", "panic", "exception", "assistant"),
)
_CODE_MARKS = "{}[]()<>=;|\\:$"


def own_words(text: str) -> str:
    """The typed lines of `text`. Redact it first: a secret may be known only by a line that this drops."""
    if len(text) > 2 * EDGE_CHARS:
        # The line that the tail starts in has lost the start by which a pasted one is known.
        text = text[:EDGE_CHARS] + "\n" + text[-EDGE_CHARS:].partition("\n")[2]
    for opener, closer in _BLOCKS:
        text = _without_blocks(text, opener, closer)
    lines = _ends(_without_elements(text.lstrip("\ufeff \t")))
    return "\n".join(line.strip() for line in lines if line.strip() and not _is_pasted(line))


def _without_blocks(text: str, opener: str, closer: str) -> str:
    """A block that is never closed runs to the end."""
    kept: list[str] = []
    at = 0
    while (start := text.find(opener, at)) >= 0:
        kept.append(text[at:start])
        end = text.find(closer, start + len(opener))
        at = len(text) if end < 0 else end + len(closer)
    return "\n".join([*kept, text[at:]])


def _without_elements(text: str) -> str:
    """Hosts and people alike wrap what they attach in a tag that opens a line: <log>, <system-reminder>."""
    for line in _ends(text):
        name = line[1:40].partition(">")[0].partition(" ")[0]
        if line.startswith("<") and name[:1].isalpha() and f"</{name}>" in text:
            text = _without_blocks(text, f"<{name}", f"</{name}>")
    return text


def _ends(text: str) -> list[str]:
    lines = text.splitlines()
    return lines if len(lines) <= 2 * EDGE_LINES else lines[:EDGE_LINES] + lines[-EDGE_LINES:]


def _is_pasted(line: str) -> bool:
    bare = line.strip()
    if line.startswith(_PASTED_STARTS) or bare.startswith(_PASTED_STARTS) or bare.endswith((";", "{", "}")):
        return True
    label, colon, _ = bare[:40].partition(":")
    if colon and " " not in label and (label.lower().endswith(_SPEAKERS) or label[-1:].isdigit() or "." in label):
        return True
    is_stamped = bare[:4].isdigit() and bare[4:5] in ("-", "/")
    return is_stamped or sum(map(bare.count, _CODE_MARKS)) > 5 + len(bare) / 14
