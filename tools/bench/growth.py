"""Every command, job and API call, on three workspaces that are each ten times the one before."""

import shlex
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import inputs
import sessions
from timing import Run, once
from workspaces import chill, output_of, prompts

LESSON = inputs.lesson_id(1)
# A command line, and what it reads: a name from `Size.input`. {n} is the round's number.
READING = {
    "status": None,
    f"show {LESSON}": None,
    "lessons": None,
    "review --list": None,
    "doctor": None,
    "diagnose 'plan the rollback'": None,
    "expire": None,
    "compact": None,
    "restore": None,
    "forget --dry-run Nightjar": None,
    "log": None,
    "transcript": None,
    "audit": None,
    **dict.fromkeys(("stats", "abstract", "report"), "log"),
    "promote --quiet": "stats",
    **dict.fromkeys(("scan", "search", "recall", "detect", "judge", "journal"), "actions"),
    **dict.fromkeys(("gate", "rank", "shown", "checklist"), "scan"),
    "distill": "detect",
    **dict.fromkeys(("install-snippet --provider claude", "providers", "completion bash"), None),
}
WRITING = {
    "check --session-id s{n} 'plan the rollback'": None,
    "hook-run UserPromptSubmit": "prompt",
    **dict.fromkeys(("session-start --session-id s{n}", "record-search --session-id s", "clear --session-id s"), None),
    "append": "events",
    "apply": None,
    "init": None,
    "add --title 'Ask before touching gadget{n}' --keyword gadget{n} --check 'ask first'": None,
    f"outcome {LESSON} --success": None,
    f"mark {LESSON} accepted": None,
    "import LEARNINGS.md": None,
}
API = (
    "scan_lessons(['git', 'push', '--force'], 'exec')",
    "detect_and_log('No, use widget{n} here, not make')",
    f"update_stats('{LESSON}')",
)
JOBS = ("session-writer", "lessons-writer", "compact-weekly", "janitor")


@dataclass
class Size:
    """For each lesson there are 100 events, one action, a tenth of a daily log and 1 KB of transcript."""

    bench: object
    lessons: int

    def project(self) -> Path:
        project = self.bench.project(self.lessons, self.lessons * 100, self.lessons // 10)
        if not (notes := project.parent / "notes.md").exists():
            sessions.of_size(project, self.lessons * 1000)
            (project / "LEARNINGS.md").write_text(inputs.LEARNING)
            for _ in range(2):  # the first writes every lesson's stats lines, and the second reads them
                once(Run(["scars", "apply"], project))
            notes.write_text(inputs.notes(0, 30), "utf-8")
        return project

    def input(self, name):
        project, actions = self.project(), self.bench.actions(self.lessons)
        if name in ("scan", "detect"):
            return output_of(project, name, actions)
        if name in ("log", "stats"):
            return output_of(project, name, self.input("log") if name == "stats" else None)
        if name == "events":
            return inputs.write_lines(project.parent / "events.jsonl", inputs.events(10, 10))
        return {"actions": actions, "prompt": prompts(project), None: None}[name]

    def run(self, argv, reads=None):
        return Run(argv, self.project(), self.input(reads), statuses=(0, 1) if "doctor" in argv else (0,))

    def cold(self):
        return Run(["scars", "status"], self.project(), before=lambda _: chill(self.project()))


def sizes(bench):
    return [Size(bench, bench.scaled(lessons)) for lessons in (100, 1000, 10_000)]


def rows(bench):
    def figures(run_of, rounds=5):
        return [bench.race(run_of(size), rounds=rounds, seconds=1)[0] for size in sizes(bench)]

    def row(argv, reads=None, rounds=5):
        return partial(figures, lambda size: size.run(argv, reads), rounds)

    for line, reads in (READING | WRITING).items():
        yield f"`{line.split()[0]}`", row(["scars", *shlex.split(line)], reads)
    for call in API:
        yield f"API: `{call.partition('(')[0]}`", row(["python", "-c", f"import scars; scars.{call}"])
    yield "Cold cache: `status`", partial(figures, Size.cold, 1)
    for job in JOBS:  # the first run, which has all the backlog
        yield f"Job: {job}", row([f"scars-{job}"], rounds=1)
