"""kill -9 at every step and at random moments."""

import json
import os
import signal
import subprocess
import time
from random import Random

import pytest
from guarantees import crashes, scenes
from guarantees.place import JOBS

BATCHES = [[{"id": f"{batch}-{n}", "type": "load.test", "text": "pad " * 200} for n in range(1500)] for batch in "ab"]


@pytest.mark.parametrize("line", ["apply", "restore --all"])
def test_a_kill_at_every_step(place, home, line):
    crashes.with_changes_pending(place, home)
    if line != "apply":
        place.jobs("janitor")
    print(crashes.kill_at_steps(place, line), "kills")


def run(place, command, seconds=None):
    """Whether it was killed, together with its children."""
    process = subprocess.Popen(
        command, shell=True, cwd=place.root, start_new_session=True, stderr=subprocess.DEVNULL if seconds else None
    )
    try:
        assert process.wait(seconds) == 0
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    return process.returncode != 0


@pytest.mark.parametrize(
    ("command", "kills"),
    [("scars append < ../batch", 140), ("scars apply", 160), *((f"scars-{job}", 50) for job in JOBS)],
)
def test_kills_at_random_moments(place, home, command, kills):
    """A run is killed up to five times over before one may finish."""
    (crashes.with_changes_pending if command == "scars apply" else scenes.busy)(place, home)
    if command in ("scars-janitor", "scars-compact-weekly"):
        place.jobs("session-writer", *["compact-weekly"] * (command == "scars-janitor"))
    if "append" in command:
        place.scars("append", BATCHES[0])  # acknowledged
        place.write("../batch", "".join(json.dumps(event) + "\n" for event in BATCHES[1]))
    restore, rng, start = place.snapshot(), Random(command), time.monotonic()
    run(place, command)
    seconds, expected = time.monotonic() - start, scenes.end_state(place)
    while kills > 0:
        restore()
        for _ in range(5):
            if not run(place, command, seconds * rng.uniform(0.3, 1)):
                seconds *= 0.98  # or a machine that has become less busy would outrun every kill
                break
            kills -= 1
            scenes.assert_nothing_of_the_users_is_lost(place)
        run(place, command)
        assert scenes.end_state(place) == expected
