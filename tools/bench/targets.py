"""The rows that time a command against a baseline. Each is (name, function), and the function returns a Comparison."""

import shutil
from functools import partial

import inputs
import sessions
from comparison import Comparison
from growth import API
from timing import Run, once
from workspaces import chill, hook, log_of, output_of, start_anew, tool_calls

BARE_LOOP = ["python", "-c", "import sys, orjson\nfor line in sys.stdin.buffer: orjson.loads(line)"]
ONE_LINE_FILTERS = "scan search recall gate rank shown checklist detect judge journal distill promote stats".split()  # noqa: SIM905


def against_loop(bench, run, data, at_most):
    figures = bench.race(run, Run(BARE_LOOP, run.project, data), rounds=5, seconds=12)
    return Comparison(*figures, "bare `orjson.loads` loop", at_most=at_most)


def fold(bench, project):
    log = output_of(project, "log")
    return against_loop(bench, Run(["scars", "stats"], project, log), log, 3)


def read_log(bench, project):
    return against_loop(bench, Run(["scars", "log"], project), output_of(project, "log"), 2)


def read_transcript(bench, size):
    project = bench.project(50, use=f"-turns{size}")
    path = sessions.of_size(project, size)
    return against_loop(bench, Run(["scars", "transcript", path], project), path, 2)


def first_run(bench, argv, count):
    """On a workspace that has learned nothing yet."""
    project = bench.project(0, 0, use=f"-backlog{count}")
    joined = project.parent / "all.jsonl"
    joined.write_bytes(b"".join(path.read_bytes() for path in sessions.backlog(project, count)))
    return against_loop(bench, Run(argv, project, before=lambda _: start_anew(project)), joined, 4)


def append(bench, size, with_ids):
    project = bench.project(50, 0, use="-append")
    events = (event | ({"id": f"e{n}"} if with_ids else {}) for n, event in enumerate(inputs.events(size, 50)))
    data = inputs.write_lines(project.parent / "events.jsonl", events)

    def empty(_):
        shutil.rmtree(log_of(project), ignore_errors=True)
        chill(project)

    return against_loop(bench, Run(["scars", "append"], project, data, empty), data, 15)


def per_action(bench, name, project, size):
    (own,) = bench.race(Run(["scars", name], project, bench.actions(size)), rounds=3)
    own.seconds /= size
    return Comparison(own, *bench.race(hook(project, tool_calls(project))), "one tool hook call", faster=50)


def flat(bench, argv, lessons, events):
    runs = [Run(["scars", *argv], bench.project(lessons, size, use="-idle")) for size in (events, 1000)]
    for run in runs:
        once(Run(["scars", "apply"], run.project))
    return Comparison(*bench.race(*runs), "1,000 events", at_most=1.3)


def start_up(bench, name):
    project = bench.project(50)
    line = bench.actions(1)
    for earlier in {"distill": ["detect"], "gate": ["scan"], "rank": ["scan"], "checklist": ["scan"]}.get(name, []):
        line = output_of(project, earlier, inputs.write_lines(project.parent / "one.jsonl", [inputs.CORRECTION]))
    if name in ("stats", "promote"):
        line = inputs.write_lines(project.parent / "event.jsonl", inputs.events(1, 1))
        line = output_of(project, "stats", line) if name == "promote" else line
    figures = bench.race(Run(["scars", name], project, line), Run(["python", "-c", "import click, orjson"], project))
    return Comparison(*figures, "`import click, orjson`", at_most=1.5)


def api_call(bench, call):
    project = bench.project(50, use="-api")
    own = Run(["python", "-c", f"import scars; scars.{call}"], project)
    return Comparison(*bench.race(own, Run(["python", "-c", "pass"], project)), "`python -c pass`")


def rows(bench):
    few, some, many, million = (bench.scaled(size) for size in (50, 1000, 10_000, 1_000_000))
    small, medium, large = (partial(bench.project, *size) for size in ((few,), (some,), (many, million)))
    size = bench.scaled(100_000_000)
    yield f"`transcript`, {size / 1e6:g} MB", partial(read_transcript, bench, size)
    count = bench.scaled(100)
    yield f"`audit`, {count:,} sessions", partial(first_run, bench, ["scars", "audit"], count)
    yield (
        f"First `scars-lessons-writer`, {count:,} sessions",
        partial(first_run, bench, ["scars-lessons-writer"], count),
    )
    long_log = partial(small, million, use="-idle")
    yield f"`stats`, {million:,} events of {few:,} lessons", lambda: fold(bench, long_log())
    yield f"`stats`, {million:,} events of {many:,} lessons", lambda: fold(bench, large())
    yield f"`log`, {million:,} events", lambda: read_log(bench, large())
    yield f"`append`, {million // 10:,} events", partial(append, bench, million // 10, False)
    yield f"`append`, {million // 10:,} events with ids", partial(append, bench, million // 10, True)
    for name in ("scan", "detect"):
        yield f"`{name}` per action, {some:,} lessons", lambda name=name: per_action(bench, name, medium(), 10_000)
    for argv in (["status"], ["show", inputs.lesson_id(1)], ["apply"]):
        yield f"`{argv[0]}` at rest, {million:,} events", partial(flat, bench, argv, few, million)
    yield "`scars --help`", partial(start_up, bench, "--help")
    for name in ONE_LINE_FILTERS:
        yield f"`{name}` on one line", partial(start_up, bench, name)
    for call in API:
        yield f"API: `{call.partition('(')[0]}`, with Python's start", partial(api_call, bench, call)
