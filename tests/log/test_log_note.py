import time

import pytest

from scars.log.append import append
from scars.log.history import open_history
from scars.log.log_note import MAX_LAG_BYTES, Note
from scars.remind.remind import record
from scars.workspace.cache import close_caches
from scars.workspace.workspace import Workspace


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
    assert Note(ws).links == ["aaaaaaaa"]
    link(ws, "bbbbbbbb")
    assert Note(ws).links == ["aaaaaaaa", "bbbbbbbb"]
    close_caches(ws)
    assert Note(ws).links == ["aaaaaaaa", "bbbbbbbb"]
    assert not ws.caches


def test_a_changed_note_is_not_believed(ws, tmp_path):
    link(ws, "aaaaaaaa")
    Note(ws)
    note = tmp_path / "memory/.cache/note"
    note.write_text(note.read_text().replace("aaaaaaaa", "cccccccc"))
    assert Note(ws).links == ["aaaaaaaa"]


def hook_call(ws):
    close_caches(ws)
    ws.deadline = time.monotonic() + 60
    return Note(ws)


def remind(ws, count=1):
    record(ws, [{"type": "lesson.shown", "lesson": "L1", "session": "s"}] * count)


def test_a_reminder_keeps_the_note_and_counts_for_its_session_before_the_cache_has_it(ws):
    link(ws, "aaaaaaaa")
    for _ in range(2):
        hook_call(ws)
        remind(ws)
    note = hook_call(ws)
    assert note.links == ["aaaaaaaa"] and not ws.caches
    assert (len(note.history.session("s")), note.history.count()) == (2, 1)
    assert open_history(ws).stats_of("L1")["trigger_count"] == 2


@pytest.mark.parametrize("reminded_after", [False, True])
def test_an_outcome_among_reminders_is_not_missed(ws, reminded_after):
    link(ws, "aaaaaaaa")
    hook_call(ws)
    remind(ws)
    append(ws, [{"type": "lesson.outcome", "lesson": "L1", "session": "s", "success": False}])
    remind(ws, int(reminded_after))
    assert hook_call(ws).history.stats_of("L1")["failures"] == 1


def test_a_cache_that_is_lost_catches_up_whatever_the_note_allows(ws, tmp_path):
    append(ws, [{"type": "lesson.outcome", "lesson": "L1", "session": "s", "success": False}])
    hook_call(ws)
    remind(ws)
    close_caches(ws)
    next(tmp_path.glob("memory/.cache/log-*.sqlite")).unlink()
    assert hook_call(ws).history.stats_of("L1")["failures"] == 1


def test_the_cache_lags_only_so_far(ws):
    link(ws, "aaaaaaaa")
    hook_call(ws)
    remind(ws, many := MAX_LAG_BYTES // 50)
    assert hook_call(ws).history.count() == 1 + many


def test_a_session_is_whole_while_another_process_catches_the_cache_up(ws, monkeypatch):
    link(ws, "aaaaaaaa")
    hook_call(ws)
    remind(ws)
    history, other = hook_call(ws).history, Workspace(ws.root)
    from_cache = history.events

    def overtaken(**asked):
        events = from_cache(**asked)
        open_history(other)
        return events

    monkeypatch.setattr(history, "events", overtaken)
    assert len(history.session("s")) == 1
    close_caches(other)
