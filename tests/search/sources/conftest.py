import json
import time

import pytest

from scars.index.index import open_index
from scars.search.sources import probe, searcher
from scars.workspace.cache import close_caches
from scars.workspace.workspace import Workspace


class Chain:
    """A workspace whose settings, given as the user's own, have this `backend` table."""

    def __init__(self, folder, backend):
        (folder / "chain/memory").mkdir(parents=True, exist_ok=True)
        (folder / "settings.json").write_text(json.dumps({"backend": backend}))
        self.ws = Workspace(str(folder / "chain"), str(folder / "settings.json"))

    def hits(self, query, seconds=120):
        return searcher(self.ws, open_index(self.ws), deadline=time.monotonic() + seconds)(query, 10)

    def paths(self, query):
        return [hit["path"] for hit in self.hits(query)]

    def problem(self, query="kiln", seconds=120):
        return probe(self.ws, open_index(self.ws), query, deadline=time.monotonic() + seconds)[0]["problem"]


@pytest.fixture
def chain(tmp_path):
    made = []
    yield lambda **backend: made.append(Chain(tmp_path, backend)) or made[-1]
    for each in made:
        close_caches(each.ws)


@pytest.fixture
def snapshot():
    """The name and contents of every file under a folder."""
    return lambda folder: {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
