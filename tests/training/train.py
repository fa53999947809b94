"""Train the classifier on messages/ and write its weights: `python tests/training/train.py`. Seeded."""

import array
import math
import random
import sys
from pathlib import Path

from scars.core.classify import BUCKETS, KINDS, MODEL, SCALE, buckets
from scars.core.cues import ROLE
from scars.core.features import features, sentences

EPOCHS = 50
RATE = 0.07
DECAY = 0.02
# Words are hidden more often than roles, so that the model leans on what carries over to unseen wording.
WORD_DROPOUT = 0.6
ROLE_DROPOUT = 0.4
FRAMED = 3


def lines(folder):
    """(kind, language, text) from files named KIND.LANGUAGE.txt: a message a line, with \\n for a line break."""
    for path in sorted(Path(__file__).with_name(folder).glob("*.txt")):
        kind, language, _ = path.name.split(".")
        for line in path.read_text("utf-8").splitlines():
            yield kind, language, line.replace("\\n", "\n")


def framed(rows, rng):
    """Each frame, such as "I told you to {}", around some plain requests: the frame alone decides the kind."""
    requests = [(language, text) for kind, language, text in rows if kind == "none" and is_request(text)]
    for kind, language, frame in lines("frames"):
        for text in rng.sample([text for spoken, text in requests if spoken == language], FRAMED):
            yield kind, language, frame.replace("{}", text)


def is_request(text):
    first, *others = sentences(text)
    return not others and (ROLE.get(first[0]) == "change" or first[0] == "把")


def roughen(text, neutral, rng):
    """The message as it might be typed in a hurry: run on into another, short of commas, with a slip."""
    if rng.random() < 0.3:
        text += rng.choice([", ", " ", " and " if text.isascii() else "，"]) + rng.choice(neutral)
    if rng.random() < 0.2:
        text = text.replace(",", "").replace("?", "").replace("，", "")
    if rng.random() < 0.1 and len(text) > 20:
        at = rng.randrange(len(text))
        text = text[:at] + text[at + 1 :]
    return text


def rambling(neutral, rng):
    """A long sentence spliced from neutral ones, so that stray cue words do not add up to a correction."""
    tokens = [token for text in rng.sample(neutral, 3) for sentence in sentences(text) for token in sentence[:-1]]
    start = rng.randrange(len(tokens) + 1)
    return [*(tokens[start:] + tokens[:start])[: rng.randrange(6, 30)], "."]


def thinned(tokens, rng):
    names = sorted(features(tokens))
    return sorted(buckets({n for n in names if rng.random() > (WORD_DROPOUT if n[0] == "w" else ROLE_DROPOUT)}))


def train(rows, seed=0):
    """Logistic regression by AdaGrad. A message is as much of a kind as its strongest sentence, which alone learns."""
    rng = random.Random(seed)
    neutral = {language: [t for k, g, t in rows if (k, g) == ("none", language)] for _, language, _ in set(rows)}
    weights = {kind: [0.0] * BUCKETS for kind in KINDS}
    squares = {kind: [0.1] * BUCKETS for kind in KINDS}
    for _ in range(EPOCHS):
        epoch = [*rows, *framed(rows, rng)]
        rng.shuffle(epoch)
        for label, language, text in epoch:
            said = [thinned(tokens, rng) for tokens in sentences(roughen(text, neutral[language], rng))]
            if label == "none":
                said.append(thinned(rambling(neutral[language], rng), rng))
            for kind in KINDS if said else ():
                weight, square = weights[kind], squares[kind]
                evidence, strongest = max((sum(weight[b] for b in sentence), sentence) for sentence in said)
                miss = (1 + math.tanh(evidence / 2)) / 2 - (label == kind)
                for bucket in strongest:
                    square[bucket] += miss * miss
                    weight[bucket] -= RATE * (miss + DECAY * weight[bucket]) / math.sqrt(square[bucket])
    return [weight * (1 - ROLE_DROPOUT) for kind in KINDS for weight in weights[kind]]


def packed(weights):
    return array.array("b", (max(-127, min(127, round(weight * SCALE))) for weight in weights)).tobytes()


if __name__ == "__main__":
    Path(sys.argv[1] if sys.argv[1:] else MODEL).write_bytes(packed(train(list(lines("messages")))))
