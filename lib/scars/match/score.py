"""The evidence for a lesson, and the one place where it becomes a score: the chance that the reminder is wanted."""

from __future__ import annotations

from math import exp

from scars.match.weights import WEIGHTS

SHOW = 0.37
# A write-up holds several lessons, and no trigger says which is due, so its scores are low even when it is wanted.
# The time to read one is when work is set: at a prompt, a search, or a task for a subagent.
SHOW_WRITE_UP = {"prompt": 0.06, "tool": 0.06, "exec": 0.2, "write": 0.2}
WRITE_UP_LENGTH = 0.3  # about 70 different words
SHOW_TOO = 0.85  # beside a better match; below it, a lesson is most likely a sibling of the right one
_DOUBTS = ("asks", "question", "product_talk", "other_topic")
_FLOORS = {"": 0.0, "shows": 0.5, "sure": 0.95}


class Evidence:
    """`features` feed the model, and `why` names them for people.

    `trigger` says how far the author's own trigger is met: "" for not, "shows", or "sure".
    """

    __slots__ = ("features", "trigger", "why")

    def __init__(self) -> None:
        self.features: dict[str, float] = {}
        self.why: list[str] = []
        self.trigger = ""

    def add(self, feature: str, value: float = 1.0, why: str = "") -> None:
        if value > self.features.get(feature, 0):
            self.features[feature] = float(value)
        if why and why not in self.why:
            self.why.append(why)

    def any_of(self, *features: str) -> bool:
        return not self.features.keys().isdisjoint(features)

    def take(self, other: Evidence) -> None:
        for feature, value in other.features.items():
            self.add(feature, value)
        self.why += [why for why in other.why if why not in self.why]
        self.trigger = other.trigger or self.trigger


def model_for(kind: str) -> str:
    return "exec" if kind == "look" else kind


def by_words_alone(kind: str, found: Evidence) -> float:
    """The model's own chance, without the floor that an author's trigger gives."""
    weights = WEIGHTS[model_for(kind)]
    total = weights["bias"] + sum([weights.get(name, 0) * value for name, value in found.features.items()])
    return 1 / (1 + exp(-total))


def needed(kind: str, found: Evidence) -> float:
    """The score from which the lesson is shown."""
    if found.trigger:
        return 0
    return SHOW_WRITE_UP[model_for(kind)] if is_write_up(found) else SHOW


def is_write_up(found: Evidence) -> bool:
    return found.features.get("long_lesson", 0) >= WRITE_UP_LENGTH


def score(kind: str, found: Evidence) -> float:
    floor = _FLOORS[found.trigger]
    if kind == "prompt" and found.any_of("rare_keyword") and not found.any_of(*_DOUBTS):
        floor = max(floor, SHOW)  # whoever gave the keyword "zebrafish" expects the lesson when it is named
    return round(max(by_words_alone(kind, found), floor), 3)
