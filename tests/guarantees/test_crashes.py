"""kill -9, and a disk that is full."""

import os
import resource
import signal

from guarantees import crashes, forked, scenes

EVENTS = [{"id": f"e{n}", "type": "load.test", "text": "pad " * 500} for n in range(50)]


def test_a_killed_apply_is_finished_by_the_next(place, home):
    crashes.with_changes_pending(place, home)
    assert crashes.kill_at_steps(place, "apply", stride=41) > 2


def test_a_torn_append_swallows_no_later_event(place):
    assert place.attempt("append", EVENTS[:25], prepare=forked.die_at(0)).returncode == -signal.SIGKILL
    place.scars("append", EVENTS)
    done = place.attempt("log --type load.test")
    assert done.stdout.count("\n") == len(EVENTS)
    assert "skipped line 13" in done.stderr


def test_append_acknowledges_only_what_is_synced(place):
    def fail_to_sync():
        os.fsync = lambda _: os.close(-1)

    for _ in ("new events", "events that the first run wrote and never synced"):
        assert place.attempt("append", EVENTS, prepare=fail_to_sync).returncode == 1


def test_a_full_disk_loses_nothing(place, home):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))

    crashes.with_changes_pending(place, home)
    restore = place.snapshot()
    place.scars("apply")
    expected = scenes.end_state(place)
    restore()
    assert place.attempt("apply", prepare=no_room).returncode == 1
    scenes.assert_nothing_of_the_users_is_lost(place)
    place.scars("apply")
    assert scenes.end_state(place) == expected
