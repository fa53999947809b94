"""The cache resumes the fold step by step, and must end where one fold over the whole log does."""

import tempfile

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from log.test_stats import EVENTS
from more_itertools import chunked

from scars.log import history_feed
from scars.log.append import append
from scars.log.history import open_history
from scars.log.tally import stats
from scars.workspace.cache import discard_caches
from scars.workspace.workspace import Workspace


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(EVENTS, st.integers(1, 8), st.sampled_from([1, 500, 1 << 20]), st.sampled_from([0, 1 << 20]))
def test_the_cache_agrees_with_the_fold(monkeypatch, events, size, step, long_backlog):
    monkeypatch.setattr(history_feed, "STEP_BYTES", step)
    monkeypatch.setattr(history_feed, "LONG_BACKLOG_BYTES", long_backlog)
    with tempfile.TemporaryDirectory() as root:
        ws = Workspace(root)
        for batch in chunked(events + events[:3], size):
            append(ws, batch)
        for _ in ("as it grew", "rebuilt"):
            history = open_history(ws)
            assert list(history.stats().values()) == stats(events)
            assert history.count() == len(events)
            discard_caches(ws)
