"""Is this message a correction, a feature request, or neither?"""

from __future__ import annotations

from scars.core.own_words import own_words

_CORRECTIONS = ("no, use ", "no, this ", "don't ", "never ", "wrong", "不对", "不要", "nein, ", "falsch")
_WISHES = ("i wish you", "要是你能", "ich wünschte")


def classify(text: str) -> tuple[str | None, float, bool]:
    """The kind, its probability, and whether it is sure enough to be logged."""
    words = own_words(text).lower()
    if words.startswith(_CORRECTIONS):
        return "correction", 0.9, True
    if words.startswith(_WISHES):
        return "feature_request", 0.9, True
    return None, 0.0, False
