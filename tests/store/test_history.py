"""The cache resumes the fold step by step, and must end where one fold over the whole log does."""

import tempfile

from core.test_stats import EVENTS
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from more_itertools import chunked

from scars.core.stats import stats
from scars.store.append import append
from scars.store.cache import close_caches
from scars.store.history import open_history
from scars.store.workspace import Workspace


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(EVENTS, st.integers(1, 8))
def test_the_cache_agrees_with_the_fold(events, size):
    with tempfile.TemporaryDirectory() as root:
        ws = Workspace(root)
        for batch in chunked(events + events[:3], size):
            append(ws, batch)
        history = open_history(ws)
        assert list(history.stats().values()) == stats(events)
        assert history.count() == len(events)
        close_caches(ws)
