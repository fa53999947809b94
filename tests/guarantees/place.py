"""A workspace to put through its paces."""

import json
import os
import shlex
import shutil
import subprocess
from unittest import mock

from guarantees import forked

JOBS = {
    "session-writer": ["transcript | journal | append", "apply"],
    "lessons-writer": [
        *("transcript | detect | append", "transcript | judge | append", "log | distill | append", "apply"),
        *("log | stats | promote | append", "apply"),
    ],
    "compact-weekly": ["compact | append", "apply"],
    "janitor": ["expire | append", "apply"],
}


class Place:
    def __init__(self, root):
        root.mkdir(parents=True, exist_ok=True)
        self.root = root.resolve()

    def attempt(self, line, stdin="", **options):
        """A pipeline of scars commands, without the word `scars`. It stops at the first that fails."""
        for stage in line.split(" | "):
            done = forked.run(self.root, ["scars", *shlex.split(stage)], stdin, **options)
            assert "Traceback" not in done.stderr, done.stderr
            if done.returncode:
                break
            stdin = done.stdout
        return done

    def scars(self, line, stdin=""):
        done = self.attempt(line, stdin)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def records(self, line, stdin=""):
        return [json.loads(row) for row in self.scars(line, stdin).split("\n") if row]

    def jobs(self, *names):
        """What the cron jobs' scripts run."""
        for name in names or JOBS:
            with mock.patch.dict(os.environ, SCARS_JOB=name):
                for line in JOBS[name]:
                    self.scars(line)

    def payload(self, event, session="s1", **fields):
        return {"hook_event_name": event, "session_id": session, "cwd": str(self.root), **fields}

    def hook(self, event, session="s1", provider="claude", **fields):
        """The reply's `hookSpecificOutput`, or {} for silence."""
        done = forked.run(self.root, ["scars-hook", provider], [self.payload(event, session, **fields)])
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout).get("hookSpecificOutput", {}) if done.stdout else {}

    def notice(self, session="s1"):
        """What the person reads when a session starts."""
        done = forked.run(
            self.root, ["scars-hook", "claude"], [self.payload("SessionStart", session, source="startup")]
        )
        return json.loads(done.stdout or "{}").get("systemMessage", "")

    def pauses(self, command, session="s1"):
        return self.before(command, session).get("permissionDecision") == "deny"

    def before(self, command, session="s1", **fields):
        return self.hook("PreToolUse", session, tool_name="Bash", tool_input={"command": command}, **fields)

    def told(self, prompt, session="s1"):
        return self.hook("UserPromptSubmit", session, prompt=prompt).get("additionalContext", "")

    def git(self, line, check=True):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "core.editor=true"]
        done = subprocess.run(["git", *identity, *shlex.split(line)], cwd=self.root, capture_output=True, text=True)
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def read(self, name):
        return (self.root / name).read_bytes().decode("utf-8", "surrogateescape")

    def lesson(self, name, keyword, check="Look twice", priority="medium", more=""):
        fields = f'id: {name}\npriority: {priority}\n{more}trigger:\n  keywords: ["{keyword}"]\n'
        return self.write(
            f"memory/lessons/{name}.md", f"---\n{fields}checklist:\n  - {check}\n---\n\n# Mind {keyword}\n"
        )

    def succeed(self, lesson, times, prefix="s"):
        outcome = {"type": "lesson.outcome", "lesson": lesson, "success": True}
        self.scars("append", [outcome | {"session": f"{prefix}{n}"} for n in range(times)])

    def promote(self):
        self.scars("log | stats | promote | append | apply")

    def files(self, pattern="*"):
        """Bytes by path, outside .git."""
        paths = (path for path in sorted(self.root.rglob(pattern)) if path.is_file() and ".git" not in path.parts)
        return {str(path.relative_to(self.root)): path.read_bytes() for path in paths}

    def holding(self, text):
        """The files that have the text in their name or bytes, in any letter case."""
        wanted = text.lower().encode()
        return [name for name, data in self.files().items() if wanted in name.lower().encode() + data.lower()]

    def snapshot(self):
        """A function that puts everything back as it is now."""
        kept = self.root.with_name(f"{self.root.name}-snapshot")
        shutil.rmtree(kept, ignore_errors=True)
        shutil.copytree(self.root, kept, symlinks=True)

        def restore():
            shutil.rmtree(self.root)
            shutil.copytree(kept, self.root, symlinks=True)

        return restore
