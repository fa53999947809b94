import pytest

from scars.store.append import append
from scars.store.cache import close_caches
from scars.store.log_note import log_note
from scars.store.workspace import Workspace


@pytest.fixture
def ws(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    workspace = Workspace(str(tmp_path))
    yield workspace
    close_caches(workspace)


def link(ws, key):
    append(ws, [{"type": "lesson.linked", "lesson": "L1", "ref": key, "key": key}])


def test_the_note_follows_the_log_and_spares_its_cache(ws):
    link(ws, "aaaaaaaa")
    assert log_note(ws)["links"] == ["aaaaaaaa"]
    link(ws, "bbbbbbbb")
    assert log_note(ws)["links"] == ["aaaaaaaa", "bbbbbbbb"]
    close_caches(ws)
    assert log_note(ws)["links"] == ["aaaaaaaa", "bbbbbbbb"]
    assert not ws.caches


def test_a_changed_note_is_not_believed(ws, tmp_path):
    link(ws, "aaaaaaaa")
    log_note(ws)
    note = tmp_path / "memory/.cache/note"
    note.write_text(note.read_text().replace("aaaaaaaa", "cccccccc"))
    assert log_note(ws)["links"] == ["aaaaaaaa"]
