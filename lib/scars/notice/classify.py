"""Is this message a correction, a feature request, or neither? A linear model judges each sentence."""

from __future__ import annotations

import math
import os
import zlib
from functools import cache

from scars.notice.features import features, sentences
from scars.notice.own_words import own_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

KINDS = ("correction", "feature_request")
# One signed byte for each kind and hash bucket, in units of 1/SCALE. Written by tools/training/train.py.
MODEL = os.path.join(os.path.dirname(__file__), "classify.bin")
BUCKETS = 1 << 17
SCALE = 12

SURE = 0.7
DOUBTFUL = 0.45
# Long messages are mostly specifications, whose "do not ..." corrects nothing: each doubling past this costs evidence.
SHORT_BYTES = 120
LENGTH_COST = 0.6
# People object first, so each sentence that comes before costs evidence too.
DELAY_COST = 0.6


def classify(text: str) -> tuple[str | None, float, bool]:
    """The kind, its probability, and whether it is sure enough to be logged. Doubtful cases have a kind too."""
    words = own_words(text)
    said = [buckets(features(tokens)) for tokens in sentences(words)]
    if not said:
        return None, 0.0, False
    evidence, kind = max(
        (_evidence(sentence, place, weights), kind)
        for kind, weights in zip(KINDS, _weights(), strict=True)
        for place, sentence in enumerate(said)
    )
    evidence -= LENGTH_COST * math.log2(max(1, len(words.encode("utf-8", "replace")) / SHORT_BYTES))
    probability = (1 + math.tanh(evidence / 2)) / 2
    return kind if probability >= DOUBTFUL else None, probability, probability >= SURE


def _evidence(sentence: list[int], place: int, weights: memoryview) -> float:
    """Divided by the root of their number, the many features of a long sentence do not add up by chance."""
    total: float = sum(map(weights.__getitem__, sentence)) / SCALE / len(sentence) ** 0.5
    return total - DELAY_COST * min(place, 3)


def buckets(names: Iterable[str]) -> list[int]:
    return [zlib.crc32(name.encode("utf-8", "replace")) % BUCKETS for name in names]


@cache
def _weights() -> tuple[memoryview, memoryview]:
    with open(MODEL, "rb") as file:
        weights = memoryview(file.read()).cast("b")
    return weights[:BUCKETS], weights[BUCKETS:]
