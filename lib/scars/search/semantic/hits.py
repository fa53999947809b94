"""A query's hits: those found by words and the passages nearest in meaning, ranked as one list."""

from __future__ import annotations

import sqlite3
from collections.abc import Collection
from functools import partial

import numpy as np

from scars.base.records import Hit
from scars.index.lookup import superseded_files
from scars.index.passage_index import FILE_BITS, LAYERS, PLACE_BITS
from scars.search.fusion import recall
from scars.search.semantic.runtime import Model
from scars.search.semantic.vectors import Vectors, files_in, passage_texts

NEAREST = 24
ID_OF = "SELECT id FROM passages WHERE id BETWEEN ? AND ? AND line = ? AND text = ? ORDER BY id"


class Passages:
    def __init__(self, db: sqlite3.Connection, vectors: Vectors, layers: Collection[int]) -> None:
        self.db, self.model = db, vectors.model
        files = files_in(db, layers, superseded_files(db))
        blocks = vectors.of("passages", files, partial(passage_texts, db))
        self.files = {file.key: file for file in files}
        self.keys = {file.path: file.key for file in files}
        self.rows = np.concatenate([np.zeros((0, self.model.traits["width"]), np.float32), *blocks])
        self.ids = [
            file.key << PLACE_BITS | place
            for file, rows in zip(files, blocks, strict=True)
            for place in range(len(rows))
        ]
        self.places = {passage: place for place, passage in enumerate(self.ids)}

    def candidates(self, query: str, by_words: list[Hit], limit: int) -> list[recall.Candidate]:
        """`by_words` holds up to `recall.by_words_wanted(limit)` hits."""
        closeness = self.model.closeness(self.rows, self.model.vectors([query], "query")[0])
        ranks = {self._id_of(hit): hit["rank"] for hit in by_words}
        nearest = [self.ids[place] for place in np.argsort(-closeness, kind="stable")[: max(NEAREST, 3 * limit)]]
        unlisted = recall.unlisted_rank(by_words, limit)
        found = []
        for passage in dict.fromkeys([*ranks, *nearest]):
            # Another process may have indexed the file anew since its vectors were read.
            hit = self._hit(passage) if passage in self.places else None
            if hit:
                features = recall.features(ranks.get(passage, unlisted), float(closeness[self.places[passage]]))
                before = self._hit(passage - 1) if passage - 1 in self.places else None
                in_context = f"{before['text']} {hit['text']}" if before else hit["text"]
                found.append(recall.Candidate(hit, in_context, features))
        return found

    def best(self, query: str, by_words: list[Hit], limit: int, reranker: Model | None) -> list[Hit]:
        rerank = partial(reranker.scores, query) if reranker and recall.is_question(query) else None
        return recall.fused(self.candidates(query, by_words, limit), rerank)

    def _id_of(self, hit: Hit) -> int:
        first = self.keys.get(hit["path"], 0) << PLACE_BITS
        row = self.db.execute(ID_OF, (first, first + (1 << PLACE_BITS) - 1, hit["line"], hit["text"])).fetchone()
        return int(row[0]) if row else -1

    def _hit(self, passage: int) -> Hit | None:
        file = self.files[passage >> PLACE_BITS]
        row = self.db.execute("SELECT line, text FROM passages WHERE id = ?", (passage,)).fetchone()
        if row is None:
            return None
        return {"path": file.path, "line": row[0], "text": row[1], "layer": LAYERS[file.key >> FILE_BITS]}
