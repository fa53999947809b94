"""Real processes side by side."""

import fcntl
import json
import sqlite3
import subprocess
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from subprocess import PIPE

from guarantees.place import JOBS


@contextmanager
def locks_held(place):
    with ExitStack() as held:
        for name in ("log", "apply", "job"):
            fcntl.flock(held.enter_context(open(place.root / f"memory/.local/{name}.lock", "w")), fcntl.LOCK_EX)
        for path in place.root.glob("memory/.cache/*.sqlite"):
            held.enter_context(closing(sqlite3.connect(path))).execute("BEGIN IMMEDIATE")
        yield


def survivors(place, hooks):
    """The processes that outlive some hooks and a job. A server would be one of them."""
    payload = json.dumps(place.payload("UserPromptSubmit", prompt="plan the rollback"))
    script = f'for _ in $(seq {hooks}); do scars-hook claude <<<"$0"; done; scars-janitor'
    shell = subprocess.Popen(["bash", "-ec", script, payload], cwd=place.root, start_new_session=True)
    assert shell.wait() == 0
    listed = subprocess.run(["ps", "-A", "-o", "pgid=,args="], capture_output=True, text=True, check=True).stdout
    return [row for row in listed.splitlines() if int(row.split()[0]) == shell.pid or str(place.root) in row]


def timed_hook(payload):
    """What it printed, its seconds in all, and its seconds asleep, which other work on the machine does not add to."""
    hook = subprocess.Popen(["scars-hook", "claude"], stdin=PIPE, stdout=PIPE, stderr=subprocess.STDOUT, text=True)
    start, schedule = time.monotonic(), Path(f"/proc/{hook.pid}/schedstat")
    with hook:
        hook.stdin.write(json.dumps(payload))
        hook.stdin.close()
        said = hook.stdout.read()
        seconds = time.monotonic() - start
        running_or_ready = sum(map(int, schedule.read_text().split()[:2])) / 1e9 if schedule.exists() else 0
    return said, seconds, seconds - running_or_ready


def _run_while_writing(writing, others, finished):
    for thread in writing + others:
        thread.start()
    for thread in writing:
        thread.join()
    finished.set()
    for thread in others:
        thread.join()


def race(place, writers, events, jobs=tuple(JOBS)):
    """Writers that send an event at a time, while jobs and pausing hooks keep running. Returns each hook's times."""
    finished, seconds, failures = threading.Event(), [], []

    def write(number):
        process = subprocess.Popen(["scars", "append"], stdin=subprocess.PIPE, cwd=place.root, bufsize=0)
        for n in range(events):
            # Half of the writers name their events, which makes `append` look each up, and send them twice.
            event = {"type": "load.test", "writer": number, "n": n, "text": "pad " * (n % 5 * 400)}
            named = json.dumps(event | {"id": f"{number}-{n}"}) + "\n"
            process.stdin.write((named * 2 if number % 2 else json.dumps(event) + "\n").encode())
            time.sleep(0.01)
        process.stdin.close()
        failures.extend([f"writer {number}"] * bool(process.wait()))

    def run_job(name):
        while True:
            done = subprocess.run([f"scars-{name}"], cwd=place.root, capture_output=True, text=True)
            failures.extend([done.stderr] * bool(done.returncode))
            if finished.is_set():
                return

    def call_hooks():
        while not finished.is_set() or not seconds:
            call = place.payload("PreToolUse", f"race{len(seconds)}", tool_name="Bash")
            said, *times = timed_hook(call | {"tool_input": {"command": "terraform apply"}})
            seconds.append(times)
            failures.extend([f"hook: {said}"] * (not said.startswith("{") or "deny" not in said))

    writing = [threading.Thread(target=write, args=(number,)) for number in range(writers)]
    others = [threading.Thread(target=call_hooks), *(threading.Thread(target=run_job, args=(job,)) for job in jobs)]
    _run_while_writing(writing, others, finished)
    assert not failures, failures
    _check_each_is_logged_once(place, writers, events)
    assert sum(e["session"].startswith("race") for e in place.records("log --type lesson.shown")) == len(seconds)
    return seconds


def _check_each_is_logged_once(place, writers, events):
    log = place.attempt("log --type load.test")
    assert log.stderr == ""
    logged = sorted((event["writer"], event["n"]) for event in map(json.loads, log.stdout.splitlines()))
    assert logged == [(number, n) for number in range(writers) for n in range(events)]
