"""The cache of vectors: a block for each file, in which only the texts that changed are embedded again."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from scars.base.ids import derive_id
from scars.index.passage_index import FILE_BITS, PLACE_BITS
from scars.search.semantic.runtime import Floats, Model
from scars.workspace.cache import open_cache
from scars.workspace.workspace import Workspace

# A block that is only partly embedded has no version.
SCHEMA = "CREATE TABLE blocks (kind TEXT, path TEXT, version TEXT, keys TEXT, vectors BLOB, PRIMARY KEY (kind, path))"
PATHS = "SELECT path FROM passage_files UNION SELECT path FROM lessons WHERE state = 'draft'"
FILES = f"""SELECT file, path, version, passages FROM passage_files JOIN files ON files.id = file % {1 << FILE_BITS}
WHERE file >> {FILE_BITS} IN (SELECT value FROM json_each(?)) ORDER BY path DESC"""
Progress = Callable[[list["File"]], Iterable["File"]]
TEXTS_A_STEP = 32


class File(NamedTuple):
    key: int  # its layer and its id, as in index/passage_index.py
    path: str
    version: str
    size: int

    @property
    def id(self) -> int:
        return self.key % (1 << FILE_BITS)


def files_in(db: sqlite3.Connection, layers: Iterable[int], hidden: Iterable[int]) -> list[File]:
    """In an order that does not depend on when each was indexed."""
    unwanted = set(hidden)
    return [file for file in map(File._make, db.execute(FILES, [json.dumps(list(layers))])) if file.id not in unwanted]


def passage_texts(db: sqlite3.Connection, file: File) -> list[str]:
    span = file.key << PLACE_BITS, (file.key + 1 << PLACE_BITS) - 1
    return [text for (text,) in db.execute("SELECT text FROM passages WHERE id BETWEEN ? AND ? ORDER BY id", span)]


class Vectors:
    def __init__(self, ws: Workspace, index: sqlite3.Connection, model: Model, progress: Progress) -> None:
        self.model, self.progress = model, progress
        paths = json.dumps([path for (path,) in index.execute(PATHS)])

        def drop_what_is_gone(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM blocks WHERE path NOT IN (SELECT value FROM json_each(?))", [paths])

        self.db = open_cache(ws, "vectors", f"/* {model.traits['id']} */ {SCHEMA}", drop_what_is_gone)

    def of(self, kind: str, files: Sequence[File], texts: Callable[[File], list[str]]) -> list[Floats]:
        """Each file's rows. `kind` names what `texts` makes of a file."""
        select = "SELECT vectors FROM blocks WHERE kind = ? AND path = ? AND version = ?"
        blocks = {file: row[0] for file in files for row in self.db.execute(select, (kind, file.path, file.version))}
        for file in self.progress([file for file in files if file not in blocks]):
            blocks[file] = self._embedded(kind, file, texts(file))
        return [self._rows(blocks[file]) for file in files]

    def _rows(self, block: bytes) -> Floats:
        return np.frombuffer(block, np.float16).reshape(-1, self.model.traits["width"]).astype(np.float32)

    def _embedded(self, kind: str, file: File, texts: list[str]) -> bytes:
        select = "SELECT keys, vectors FROM blocks WHERE kind = ? AND path = ?"
        old_keys, old_block = self.db.execute(select, (kind, file.path)).fetchone() or ("", b"")
        known = dict(zip(old_keys.split(), self._rows(old_block), strict=False))
        keys = [derive_id(text) for text in texts]
        missing = list({key: text for key, text in zip(keys, texts, strict=True) if key not in known}.items())

        def save(version: str | None, keys: list[str]) -> bytes:
            block = np.array([known[key] for key in keys], np.float16).tobytes()
            row = (kind, file.path, version, " ".join(keys), block)
            self.db.execute("INSERT OR REPLACE INTO blocks VALUES (?, ?, ?, ?, ?)", row)
            return block

        try:
            for at in range(0, len(missing), TEXTS_A_STEP):
                step = dict(missing[at : at + TEXTS_A_STEP])
                known.update(zip(step, self.model.vectors(list(step.values())), strict=True))
        except (TimeoutError, KeyboardInterrupt):
            save(None, list(known))  # the next run goes on from here
            raise
        return save(file.version, keys)
