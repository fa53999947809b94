"""What speaks for and against one lesson in one situation, as named numbers."""

from __future__ import annotations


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
