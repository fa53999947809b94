"""Workspaces and files to measure on, each built once and only if a chosen row needs it."""

import json
import shlex
import shutil
import time
from functools import cache
from itertools import takewhile

import inputs
from timing import Run, once

PEER_SETTINGS = '[mode]\nactive = "remember+search"\n\n[backend.files]\npath = "memory"\n'


class Workspaces:
    def __init__(self, folder):
        self.folder = folder
        self.warmed = set()

    def project(self, lessons, events=1000, logs=0, use=""):
        """`use` sets one apart for rows that change it."""
        project = self.folder / f"{lessons}-{events}-{logs}{use}" / "project"
        if not (project.parent / "ready").exists():
            self._build(project, lessons, events, logs)
        if project not in self.warmed:  # one that was kept has the caches of another build
            self.warmed.add(project)
            warm(project)
        return project

    def _build(self, project, lessons, events, logs):
        shutil.rmtree(project.parent, ignore_errors=True)
        start_anew(project)
        (project / "peer.toml").write_text(PEER_SETTINGS)
        for number in range(lessons):
            write_lesson(project, number)
        for name, text in inputs.daily_logs(logs):
            (project / "memory" / name).write_text(text, "utf-8")
        given = inputs.write_lines(project.parent / "given.jsonl", inputs.events(events, max(1, lessons)))
        once(Run(["scars", "append"], project, given))
        given.unlink()
        (project.parent / "ready").touch()

    def actions(self, size):
        path = self.folder / f"actions-{size}.jsonl"
        return path if path.exists() else inputs.write_lines(path, inputs.actions(size))


def start_anew(project):
    """The transcripts stay, since they lie beside the project."""
    shutil.rmtree(project, ignore_errors=True)
    project.mkdir(parents=True)
    once(Run(["git", "init", "--quiet"], project))
    once(Run(["scars", "init"], project))


def cache_of(project):
    return project / ".git" / "scars" / "cache"


def log_of(project):
    return project / ".git" / "scars" / "events"


def write_lesson(project, number):
    (project / "memory" / "lessons" / f"{inputs.lesson_id(number)}.md").write_text(inputs.lesson(number), "utf-8")


def warm(project):
    once(Run(["scars", "status"], project))
    once(Run(["scars", "search", "rollback"], project))


def chill(project):
    shutil.rmtree(cache_of(project), ignore_errors=True)


def output_of(project, line, stdin=None):
    """A file with what `scars LINE` prints."""
    path = project.parent / f"{line.replace(' ', '')}-{stdin.stem if stdin else ''}.out"
    if not path.exists():
        once(Run(["scars", *line.split()], project, stdin), stdout=path)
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


@cache
def _registered(project):
    """The command that a host starts, less what its shell does should that fail."""
    printed = project.parent / "snippet.json"
    once(Run(["scars", "install-snippet", "--provider", "claude"], project), stdout=printed)
    line = json.loads(printed.read_text())["hooks"]["PreToolUse"][0]["hooks"][0]["command"]
    return list(takewhile(lambda word: word != "2>/dev/null", shlex.split(line)))


def hook(project, stdin, before=None):
    return Run(_registered(project), project, stdin, before)
