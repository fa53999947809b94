"""Every test runs with a scratch HOME and a clean environment."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

BIN = Path(sys.executable).parent
REPO = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    folder.mkdir(exist_ok=True)
    for name in [name for name in os.environ if not name.startswith(("PYTEST", "LD_PRELOAD"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("PATH", f"{BIN}:{REPO / 'bin'}:{os.defpath}:/usr/local/bin")
    monkeypatch.setenv("LANG", "C.UTF-8")
    return folder


class Project:
    """A folder in which the real commands run."""

    def __init__(self, root):
        self.root = root.resolve()
        self.root.mkdir(parents=True, exist_ok=True)

    def run(self, line, stdin="", check=True):
        """A shell line. `stdin` is text, or a list of records."""
        text = stdin if isinstance(stdin, str) else "".join(json.dumps(record) + "\n" for record in stdin)
        command = ["bash", "-o", "pipefail", "-c", line]
        done = subprocess.run(command, input=text, cwd=self.root, capture_output=True, encoding="utf-8")
        assert not check or done.returncode == 0, done.stderr
        return done

    def records(self, line, stdin=""):
        return [json.loads(row) for row in self.run(line, stdin).stdout.split("\n") if row]

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def hook(self, event, session="s1", provider="claude", **fields):
        """The reply's `hookSpecificOutput`, or {} for silence."""
        payload = {"hook_event_name": event, "session_id": session, "cwd": str(self.root), **fields}
        done = self.run(f"scars-hook {provider}", [payload])
        assert done.stderr == ""
        return json.loads(done.stdout).get("hookSpecificOutput", {}) if done.stdout else {}

    def before(self, command, session="s1", **fields):
        return self.hook("PreToolUse", session, tool_name="Bash", tool_input={"command": command}, **fields)


@pytest.fixture
def make_project(tmp_path, home):
    return lambda name: Project(tmp_path / name)


@pytest.fixture
def project(make_project):
    """A workspace after `scars init`."""
    made = make_project("project")
    made.run("scars init")
    return made
