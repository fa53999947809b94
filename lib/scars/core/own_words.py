"""A prompt → the part of it that the user typed, without what was pasted, quoted or injected."""

from __future__ import annotations

# People write above or below what they paste, so only the two ends of a long prompt are read.
EDGE_CHARS = 6000
EDGE_LINES = 40

_PASTED_STARTS = (
    *(">", "$ ", "% ", "❯", "➜", "PS ", "//", "/*", "#", "|", "+", "{", "}", "<", "@@", "--", "==", "│", "⎿", "✗", "×"),
    *("at ", 'File "', "Traceback", "Caused by", "Uncaught ", "npm ERR", "npm error", "npm warn", "npm WARN", "E  "),
)
_LEVELS = ("error", "warning", "warn", "fatal", "info", "debug", "hint", "note", "help", "remote", "panic", "exception")
_CODE_MARKS = "{}[]()<>=;|\\/_:$"


def own_words(text: str) -> str:
    """Whole lines of `text`, so that a secret is never cut in half before it is redacted."""
    kept = []
    closer = ""
    lines = _without_reminders(text)
    for line in _ends(lines):
        bare = line.strip().lstrip("\ufeff")
        if closer:
            closer = "" if closer in bare else closer
        elif opened := _block_closer(bare):
            closer = opened
        elif bare and not _is_pasted(bare):
            kept.append(bare)
    return "\n".join(kept)


def _without_reminders(text: str) -> str:
    before, opened, rest = text.partition("<scars>")
    return before + rest.rpartition("</scars>")[2] * ("</scars>" in rest) if opened else text


def _ends(text: str) -> list[str]:
    if len(text) <= 2 * EDGE_CHARS and text.count("\n") <= 2 * EDGE_LINES:
        return text.splitlines()
    return text[:EDGE_CHARS].splitlines()[:EDGE_LINES]


def _block_closer(line: str) -> str:
    for fence in ("```", "~~~", '"""'):
        if line.count(fence) % 2:
            return fence
    return ""


def _is_pasted(line: str) -> bool:
    if line.startswith(_PASTED_STARTS) or line.endswith((";", "{", "}")):
        return True
    label, colon, _ = line[:40].partition(":")
    if colon and " " not in label and label.lower().endswith(_LEVELS):
        return True
    return sum(map(line.count, _CODE_MARKS)) > 4 + len(line) / 12
