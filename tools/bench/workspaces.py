"""Workspaces and files to measure on, each built once and only if a chosen row needs it."""

import json
import shutil
import time
from itertools import count

import inputs
from timing import Run, once

PEER_SETTINGS = '[mode]\nactive = "remember+search"\n\n[backend.files]\npath = "memory"\n'


class Workspaces:
    def __init__(self, folder):
        self.folder = folder

    def project(self, lessons, events=1000, logs=0, use=""):
        """`use` sets one apart for rows that change it."""
        project = self.folder / f"{lessons}-{events}-{logs}{use}" / "project"
        if (project.parent / "ready").exists():
            return project
        shutil.rmtree(project.parent, ignore_errors=True)
        project.mkdir(parents=True)
        once(Run(["scars", "init"], project))
        (project / "peer.toml").write_text(PEER_SETTINGS)
        for number in range(lessons):
            write_lesson(project, number)
        for name, text in inputs.daily_logs(logs):
            (project / "memory" / name).write_text(text, "utf-8")
        given = inputs.write_lines(project.parent / "given.jsonl", inputs.events(events, lessons))
        once(Run(["scars", "append"], project, given))
        given.unlink()
        warm(project)
        (project.parent / "ready").touch()
        return project

    def actions(self, size):
        path = self.folder / f"actions-{size}.jsonl"
        return path if path.exists() else inputs.write_lines(path, inputs.actions(size))


def write_lesson(project, number):
    (project / "memory" / "lessons" / f"{inputs.lesson_id(number)}.md").write_text(inputs.lesson(number), "utf-8")


def warm(project):
    once(Run(["scars", "status"], project))


def chill(project):
    shutil.rmtree(project / "memory" / ".cache", ignore_errors=True)


def output_of(project, line, stdin=None):
    """A file with what `scars LINE` prints."""
    path = project.parent / f"{line.replace(' ', '')}-{stdin.stem if stdin else ''}.out"
    if not path.exists():
        once(Run(["scars", *line.split()], project, stdin), stdout=path)
    return path


def transcript(project, size):
    """A session of about `size` bytes, where Claude Code would keep it."""
    path = project.parent / ".claude" / "projects" / "project" / f"{size}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    for number in count():
        if path.stat().st_size >= size:
            break
        inputs.write_lines(path, inputs.turn(project, number), "a")
    return path


def payload(project, event, number, **fields):
    """Each call is a new session, so that no cap or cooldown spares it any work."""
    session = f"{event}-{number}-{time.time_ns()}"
    return json.dumps({"session_id": session, "cwd": str(project), "hook_event_name": event} | fields).encode()


def prompts(project, pasted=""):
    return lambda n: payload(project, "UserPromptSubmit", n, prompt=inputs.case("prompt", n) + pasted)


def tool_calls(project):
    def call(number):
        command = {"command": inputs.case("exec", number)}
        return payload(project, "PreToolUse", number, tool_name="Bash", tool_input=command, tool_use_id=f"t{number}")

    return call


def hook(project, stdin, before=None):
    return Run(["scars-hook", "claude"], project, stdin, before)
