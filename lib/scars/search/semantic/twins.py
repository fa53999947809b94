"""Lessons that say the same thing in other words."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from scars.base.ids import fingerprint
from scars.base.records import Lesson
from scars.search.duplicates import gist
from scars.search.semantic.vectors import File, Vectors

SAME = 1.85  # in closeness; different lessons on one subject reach 1.7


def twins(vectors: Vectors, lessons: Sequence[Lesson]) -> dict[int, tuple[int, float]]:
    """A lesson's place → that of the earlier one that it repeats, and their cosine."""
    gists = {lesson["path"]: gist(lesson) for lesson in lessons}
    files = [File(0, lesson["path"], fingerprint(gists[lesson["path"]]), 1) for lesson in lessons]
    rows = np.array([block[0] for block in vectors.of("gist", files, lambda file: [gists[file.path]])])
    found = {}
    for at in range(1, len(rows)):
        closeness = vectors.model.closeness(rows[:at], rows[at])
        other = int(closeness.argmax())
        if closeness[other] >= SAME and gists[files[at].path]:
            found[at] = other, min(1.0, float(rows[at] @ rows[other]))
    return found
