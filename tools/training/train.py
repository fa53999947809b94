"""Train the classifier on messages/ and write its weights: `python tools/training/train.py`. Seeded."""

import math
import random
import sys
from pathlib import Path

import numpy as np

from scars.notice.classify import BUCKETS, KINDS, MODEL, SCALE, buckets
from scars.notice.features import features, role, sentences

VARIANTS = 10
PASSES = 3
RATE = 1.0
DECAY = 0.0005
# Words are hidden more often than roles, so that the model leans on what carries over to unseen wording.
WORDS_KEPT = 0.4
ROLES_KEPT = 0.6
FRAMED = 3
# Feature requests are few, and would be drowned out.
WISH_REPEATS = 3

# What people put before a sentence, and between two that they run together.
OPENERS = {"en": ["ok", "ok ,", "also", "hmm ,", "and", "so", "<name>", "in <name>"], "de": ["ok ,"], "zh": ["<name>"]}
JOINTS = {"en": [",", "", "and", ", and", "so", "but", "because"], "de": [",", "und"], "zh": [","]}


def lines(folder):
    """(kind, language, text) from files named KIND.LANGUAGE.txt: a message a line, with \\n for a line break."""
    for path in sorted(Path(__file__).with_name(folder).glob("*.txt")):
        kind, language, _ = path.name.split(".")
        for line in path.read_text("utf-8").splitlines():
            yield kind, language, line.replace("\\n", "\n")


def roughen(sentence, language, neutral, rng):
    """The sentence as it might be typed in a hurry: about other things, with slips, run on, short of commas."""
    *tokens, end = sentence
    for at, token in enumerate(tokens):
        if is_subject_matter(token) and rng.random() < 0.3:
            tokens[at] = rng.choice([*filter(is_subject_matter, rng.choice(neutral)), "<name>"])
        elif len(token) > 3 and rng.random() < 0.02:
            tokens[at] = token[:2] + token[3:]
    if language == "en" and rng.random() < 0.2:
        tokens += [rng.choice(["in", "on", "to", "for", "from", "with"]), "<name>"]
    if rng.random() < 0.15:
        tokens = rng.choice(OPENERS[language]).split() + tokens
    while rng.random() < 0.35:
        tokens += rng.choice(JOINTS[language]).split() + rng.choice(neutral)
    return [*tokens, end] if rng.random() < 0.8 else [*(token for token in tokens if token != ","), "."]


def is_subject_matter(token):
    return role(token) == "_" and (len(token) > 4 or not token.isascii())


def examples(language, rng):
    """(kind, sentences): each message, each frame around some plain requests, and neutral rambling, all roughened."""
    rows = [(kind, text) for kind, spoken, text in lines("messages") if spoken == language]
    neutral = [sentence[:-1] for kind, text in rows if kind == "none" for sentence in sentences(text)]
    requests = [text for kind, text in rows if kind == "none" and is_request(text)]
    frames = [(kind, frame) for kind, spoken, frame in lines("frames") if spoken == language]
    rows += [row for row in rows if row[0] == "feature_request"] * WISH_REPEATS
    for _ in range(VARIANTS):
        framed = [(kind, frame.replace("{}", text)) for kind, frame in frames for text in rng.sample(requests, FRAMED)]
        for kind, text in rows + framed:
            yield kind, [roughen(sentence, language, neutral, rng) for sentence in sentences(text)]
            if kind == "none" and rng.random() < 0.5:
                spliced = [token for tokens in rng.sample(neutral, 4) for token in tokens]
                yield kind, [[*spliced[rng.randrange(4) :][: rng.randrange(6, 30)], "."]]


def is_request(text):
    first, *others = sentences(text)
    return not others and (role(first[0]) == "change" or first[0] == "把")


def encoded(tokens):
    """The sentence's buckets, and for each the chance that a training step sees it."""
    names = sorted(features(tokens))
    return np.array(buckets(names)), np.array([WORDS_KEPT if name[0] == "w" else ROLES_KEPT for name in names])


def train(seed=0):
    """Logistic regression by AdaGrad. A message is as much of a kind as its strongest sentence, which alone learns."""
    rng, dice = random.Random(seed), np.random.RandomState(seed)
    rows = [(kind, list(map(encoded, said))) for language in JOINTS for kind, said in examples(language, rng) if said]
    weights, squares = np.zeros((len(KINDS), BUCKETS)), np.full((len(KINDS), BUCKETS), 0.003)
    for _ in range(PASSES):
        rng.shuffle(rows)
        for label, said in rows:
            seen = [(found[dice.rand(len(found)) < kept], len(found) ** -0.5) for found, kept in said]
            for kind, weight, square in zip(KINDS, weights, squares, strict=True):
                evidence, at = max((weight[found].sum() * size, at) for at, (found, size) in enumerate(seen))
                found, size = seen[at]
                miss = ((1 + math.tanh(evidence / 2)) / 2 - (label == kind)) * size
                square[found] += miss * miss
                weight[found] -= RATE * (miss + DECAY * weight[found]) / np.sqrt(square[found])
    chances = np.zeros(BUCKETS)
    for found, kept in (sentence for _, said in rows for sentence in said):
        chances[found] = kept
    return weights * chances


if __name__ == "__main__":
    packed = np.clip(np.rint(train() * SCALE), -127, 127).astype(np.int8)
    Path(sys.argv[1] if sys.argv[1:] else MODEL).write_bytes(packed.tobytes())
