"""A disk that is really full, and one that is really read-only: a small tmpfs in a mount namespace of our own."""

import json
import subprocess

import pytest
from guarantees import crashes, scenes

UNSHARE = ["unshare", "--user", "--map-root-user", "--mount"]
PAYLOAD = {
    "hook_event_name": "PreToolUse",
    "session_id": "s",
    "tool_name": "Bash",
    "tool_input": {"command": "terraform apply"},
}
EVENT = json.dumps({"id": "late", "type": "load.test", "text": "pad " * 5000})


def on_its_own_disk(place, script):
    """Runs the script on a copy of the workspace at the same path, then keeps what it left."""
    if subprocess.run(["sh", "-c", '"$@" true', "-", *UNSHARE], capture_output=True).returncode:
        pytest.skip("needs Linux user namespaces")
    place.write("../payload", json.dumps(PAYLOAD))
    place.write("../event", EVENT)
    whole = f"""set -e; cp -a "$0" "$0.in"; mount -t tmpfs -o size=4m none "$0"; cp -a "$0.in/." "$0"; cd "$0"; set +e
        {script}
        rm -rf "$0.in"; cp -a "$0" "$0.out" """
    done = subprocess.run([*UNSHARE, "bash", "-c", whole, place.root], capture_output=True, text=True)
    subprocess.run(["sh", "-ec", 'rm -r "$0"; mv "$0.out" "$0"', place.root], check=True)
    assert "Traceback" not in done.stderr, done.stderr
    return done


@pytest.mark.parametrize("free_pages", [0, 1, 2, 4, 8, 16, 32, 64])
def test_a_full_disk(place, home, free_pages):
    crashes.with_changes_pending(place, home)
    restore = place.snapshot()
    place.jobs("janitor", "janitor")
    expected = scenes.end_state(place)[0]
    restore()
    done = on_its_own_disk(
        place,
        f"""cat /dev/zero > filler; truncate -s -{free_pages * 4096} filler
        scars apply; scars-janitor; scars append < ../event && echo acknowledged
        scars scan terraform apply; scars-hook claude < ../payload; echo "hook $?"; rm filler""",
    )
    assert done.stdout.count("Read the plan") == 2
    assert "hook 0" in done.stdout
    assert free_pages or ("acknowledged" not in done.stdout and "No space left" in done.stderr)
    assert "acknowledged" not in done.stdout or place.records("log --type load.test")
    scenes.assert_nothing_of_the_users_is_lost(place)
    place.jobs("janitor", "janitor")
    kept = {
        name: text
        for name, text in scenes.end_state(place)[0].items()
        if "plan-first" not in name and "abstract" not in name
    }
    assert kept.items() <= expected.items()
    assert len(kept) >= len(expected) - 2


@pytest.mark.parametrize("prepare", ["", "rm -r memory/.cache"])
def test_a_read_only_workspace(place, home, prepare):
    scenes.busy(place, home)
    before = place.files("*.md") | place.files("*.jsonl")
    done = on_its_own_disk(
        place,
        f"""{prepare}
        mount -o remount,ro "$0"
        for line in apply 'add --title x' 'forget harbour' 'job /dev/null' append
        do scars $line < ../event; echo "write $?"; done
        for line in status 'search labels' lessons log expire 'show plan-first'; do scars $line; echo "read $?"; done
        scars doctor; scars-hook claude < ../payload""",
    )
    assert done.stdout.count("write 1") == done.stderr.count("Read-only") == 5
    assert done.stdout.count("read 0") == 6
    reply = json.loads(done.stdout.splitlines()[-1])["hookSpecificOutput"]
    assert "Read the plan" in reply["additionalContext"]  # no pause: it could not be remembered, so no retry would pass
    assert place.files("*.md") | place.files("*.jsonl") == before
