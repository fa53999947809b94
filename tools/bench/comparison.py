"""What a row of the first table gives: a figure beside its baseline, and the target if it has one."""

from dataclasses import dataclass

from timing import Figure

PEER = "MemoryHooker"


@dataclass
class Comparison:
    """`faster` and `at_most` are the target, as a factor."""

    own: Figure
    baseline: Figure
    against: str
    faster: float | None = None
    at_most: float | None = None

    @property
    def ratio(self):
        return self.own.seconds / self.baseline.seconds

    def ratio_text(self):
        if self.faster or (self.against == PEER and not self.at_most):
            return f"{1 / self.ratio:.{2 if self.ratio > 0.1 else 0}f}× faster"
        return f"{self.ratio:.2f}×"

    def target_text(self):
        if self.faster:
            return f"{self.faster}× faster" + ", missed" * (1 / self.ratio < self.faster)
        if self.at_most:
            return f"at most {self.at_most}×" + ", missed" * (self.ratio > self.at_most)
        return ""
