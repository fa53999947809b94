"""Killing a command at each of its steps, and checking that the next run finishes the work."""

import itertools

from guarantees import forked, scenes


def with_changes_pending(place, home):
    """Every kind of change is in the log, and none is in the files yet."""
    scenes.busy(place, home)
    for line in ("transcript | journal", "transcript | detect", "log | distill", "log | stats | promote"):
        place.scars(f"{line} | append")
    place.scars("compact | append | expire | append")


def kill_at_steps(place, line, stride=1, stdin=""):
    """Returns how many kills it took until the command got through."""
    restore = place.snapshot()
    place.scars(line, stdin)
    expected = scenes.end_state(place)
    for kills in itertools.count():
        restore()
        if not place.attempt(line, stdin, prepare=forked.die_at(kills * stride)).returncode:
            break
        scenes.assert_nothing_of_the_users_is_lost(place)
        place.scars(line, stdin)
        assert scenes.end_state(place) == expected, f"after a kill at step {kills * stride}"
    return kills
