"""The models that the settings name, put to work on a workspace."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import TypeVar

from scars.base import ScarsError
from scars.base.records import Action, Hit, Lesson, Match
from scars.index.index import open_for_search
from scars.search.fusion.recall import by_words_wanted
from scars.search.semantic.hits import Passages
from scars.search.semantic.matches import Lessons
from scars.search.semantic.runtime import Model
from scars.search.semantic.twins import twins
from scars.search.semantic.vectors import Progress, Vectors
from scars.workspace.cache import is_damage
from scars.workspace.workspace import Workspace

Found = TypeVar("Found", "Match", "Hit")


class Meaning:
    """Once the models' deadline has passed, each answer is the one by words."""

    def __init__(self, ws: Workspace, model: Model, reranker: Model | None, progress: Progress = iter) -> None:
        if model.traits["head"] or (reranker and not reranker.traits["head"]):
            raise ScarsError("semantic.model must name an embedding model, and semantic.reranker a cross-encoder")
        self.ws = ws
        self.model = model
        self.reranker = reranker
        self.progress = progress
        self.db = open_for_search(ws, "folders" if "files" in ws.caches else "files")
        self._passages: dict[frozenset[int], Passages] = {}

    @cached_property
    def vectors(self) -> Vectors:
        return Vectors(self.ws, self.db, self.model, self.progress)

    @cached_property
    def lessons(self) -> Lessons:
        return Lessons(self.db, self.vectors)

    def passages(self, layers: Collection[int]) -> Passages:
        key = frozenset(layers)
        if key not in self._passages:
            self._passages[key] = Passages(self.db, self.vectors, key)
        return self._passages[key]

    def matches(self, action: Action, by_words: list[Match]) -> list[Match]:
        return self._in_time(lambda: self.lessons.rematch(action, by_words), by_words)

    def hits(self, query: str, layers: Collection[int], limit: int, search: Callable[[int], list[Hit]]) -> list[Hit]:
        """`search` gives so many hits by words."""
        by_words = search(by_words_wanted(limit))
        if not any(map(str.isalnum, query)):
            return by_words[:limit]
        best = self._in_time(lambda: self.passages(layers).best(query, by_words, limit, self.reranker), by_words)
        return best[:limit]

    def twins(self, lessons: Sequence[Lesson]) -> dict[int, tuple[int, float]]:
        return twins(self.vectors, lessons)

    def _in_time(self, by_meaning: Callable[[], list[Found]], by_words: list[Found]) -> list[Found]:
        try:
            self.model.check_time()
            return by_meaning()
        except (TimeoutError, ScarsError, sqlite3.OperationalError) as error:
            # A hook also answers when the vectors are busy, or the model is damaged, which `doctor` names.
            if self.model.deadline is None or is_damage(error):
                raise
            return by_words
