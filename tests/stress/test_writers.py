"""32 writers, the four jobs and a hook at a time, all at once."""

import statistics

from guarantees import processes, scenes


def test_sixteen_thousand_events(place, home):
    scenes.busy(place, home)
    seconds, waits = zip(*processes.race(place, writers=32, events=500), strict=True)
    print(f"{len(seconds)} hooks: median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s")
    print(f"longest wait for anything but a processor: {max(waits):.2f} s")
    assert max(waits) < 1
    scenes.assert_nothing_of_the_users_is_lost(place)
    assert "corrupt" not in place.attempt("doctor").stdout


def test_a_hundred_hooks_leave_no_process(place):
    assert processes.survivors(place, hooks=100) == []
