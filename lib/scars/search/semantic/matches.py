"""An action's matches, weighed again with how close each lesson comes to it in meaning."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator
from functools import partial

import numpy as np

from scars.base.records import Action, Match
from scars.index.lesson_index import Library
from scars.index.lookup import superseded_files
from scars.index.passage_index import LAYERS
from scars.match.evidence import evidence
from scars.match.match import situations
from scars.match.score import by_words_alone
from scars.search.fusion import reminders
from scars.search.semantic.vectors import File, Vectors, files_in, passage_texts

NEAREST = 4


class Lessons:
    def __init__(self, db: sqlite3.Connection, vectors: Vectors) -> None:
        self.db, self.vectors, self.library = db, vectors, Library(db)
        self.files = files_in(db, [LAYERS.index("lessons")], superseded_files(db))
        self.places = {file.id: place for place, file in enumerate(self.files)}
        self.rows = np.array([rows[0] for rows in vectors.of("lesson", self.files, self._whole)])

    def _whole(self, file: File) -> list[str]:
        row = self.db.execute("SELECT record FROM lessons WHERE file_id = ?", (file.id,)).fetchone()
        return [reminders.lesson_text(json.loads(row[0]), passage_texts(self.db, file)) if row else ""]

    def rematch(self, action: Action, by_words: list[Match]) -> list[Match]:
        kind = "prompt" if action.get("action", "prompt") == "prompt" else "tool"
        return reminders.fused(kind, by_words, list(self.candidates(action, by_words)))

    def candidates(self, action: Action, by_words: list[Match]) -> Iterator[reminders.Candidate]:
        if not self.files or action.get("role") == "agent":
            return
        text = reminders.action_gist(action)
        if not text:
            return
        model = self.vectors.model
        seen = situations(action)
        vector = model.vectors([text], "query")[0]
        closeness = model.closeness(self.rows, vector)
        nearest = np.argsort(-closeness, kind="stable")[:NEAREST].tolist()
        matched = [self.places[match["file_id"]] for match in by_words if match["file_id"] in self.places]
        self.library.begin()
        for place in dict.fromkeys(nearest + matched):
            file = self.files[place]
            profiles = self.library.profiles_in(file.id)
            if len(profiles) != 1:
                continue  # a rule decides by itself, and a file of several lessons has no one meaning
            profile = profiles[0]
            weighed = []
            for situation in seen:
                met = evidence(situation, profile)
                if met:
                    weighed.append((by_words_alone(situation.kind, met), met))
            if not weighed:
                continue
            words, found = max(weighed, key=lambda pair: (bool(pair[1].trigger), pair[0]))
            passages = self.vectors.of("passages", [file], partial(passage_texts, self.db))[0]
            features = reminders.features(
                words,
                float(closeness[place]),
                float(max(model.closeness(passages, vector), default=0)),
                [float(closeness[other]) for other in nearest if other != place],
            )
            yield reminders.Candidate(profile["id"], file.id, found, features)
