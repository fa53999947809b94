"""The rows that have a baseline. Each is (name, function), and the function returns a Comparison."""

import shutil
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import inputs
from timing import Figure, Run, once
from workspaces import chill, hook, output_of, payload, prompts, tool_calls, transcript, warm, write_lesson

BARE_LOOP = ["python", "-c", "import sys, orjson\nfor line in sys.stdin.buffer: orjson.loads(line)"]
JQ_FOLD = ["jq", "-cnf", Path(__file__).resolve().with_name("stats.jq")]
JQ_EVENTS = 1_000_000  # jq holds them all, in some 2 GB
ONE_LINE_FILTERS = "scan search gate rank shown checklist detect judge journal distill promote stats".split()  # noqa: SIM905


@dataclass
class Comparison:
    """`faster` and `at_most` are the target, as a factor; a row may have neither."""

    own: Figure
    baseline: Figure | None
    against: str
    faster: float | None = None
    at_most: float | None = None


def _bare(project):
    return Run(["python", "-c", "pass"], project)


def against_peer(bench, project, faster=None, argv=("scars-hook", "claude"), pasted=""):
    own = Run(argv, project, prompts(project, pasted))
    if not bench.peer:
        return Comparison(*bench.race(own, _bare(project)), "`python -c pass`")
    peer = Run([bench.peer, "--config", "peer.toml", "hook-run", "UserPromptSubmit"], project, own.stdin)
    return Comparison(*bench.race(own, peer, rounds=61, seconds=30), "MemoryHooker", faster)


def tool_hook(bench, project, at_most=None, before=None, rounds=61):
    figures = bench.race(hook(project, tool_calls(project), before), _bare(project), rounds=rounds)
    return Comparison(*figures, "`python -c pass`", at_most=at_most)


def after_an_append(bench, project):
    event = inputs.write_lines(project.parent / "event.jsonl", inputs.events(2, 1))
    return tool_hook(bench, project, before=lambda _: once(Run(["scars", "append"], project, event)), rounds=21)


def after_a_new_lesson(bench, project):
    figures = tool_hook(bench, project, before=lambda number: write_lesson(project, 900_000 + number), rounds=11)
    for path in (project / "memory" / "lessons").glob("LRN-20260101-9?????.md"):
        path.unlink()
    warm(project)
    return figures


def cold_hook(bench, project):
    """The warm cache is put aside meanwhile, since a large one takes long to build."""
    cache, aside = project / "memory" / ".cache", project.parent / "cache"
    cache.rename(aside)
    figures = bench.race(hook(project, prompts(project), lambda _: chill(project)), _bare(project), rounds=5)
    chill(project)
    aside.rename(cache)
    return Comparison(*figures, "`python -c pass`")


def cold_hook_on_a_large_file(bench, size):
    project = bench.project(50, use=f"-file{size}")
    (project / "memory" / "notes.md").write_text(inputs.notes(0, size // 120), "utf-8")
    return cold_hook(bench, project)


def end_of_turn(bench, size):
    def stop(size):
        project = bench.project(50, use=f"-turns{size}")
        path = transcript(project, size)
        return hook(
            project,
            lambda number: payload(project, "Stop", number, session_id="t1", transcript_path=str(path)),
            lambda number: inputs.write_lines(path, inputs.turn(project, 10**6 + number), "a"),
        )

    return Comparison(*bench.race(stop(size), stop(100_000)), "100 KB", at_most=1.2)


def against_loop(bench, run, data, at_most):
    figures = bench.race(run, Run(BARE_LOOP, run.project, data), rounds=5, seconds=12)
    return Comparison(*figures, "bare `orjson.loads` loop", at_most=at_most)


def fold(bench, project):
    log = output_of(project, "log")
    return against_loop(bench, Run(["scars", "stats"], project, log), log, 3)


def fold_in_jq(bench, project, events):
    if not shutil.which("jq") or events > JQ_EVENTS:
        return None
    log, printed = output_of(project, "log"), project.parent / "jq.out"
    (own,) = bench.race(Run(["scars", "stats"], project, log), rounds=3, seconds=12)
    *times, megabytes = once(Run(JQ_FOLD, project, log), stdout=printed)
    for theirs, ours in zip(
        inputs.read_lines(printed), inputs.read_lines(output_of(project, "stats", log)), strict=True
    ):
        assert theirs.items() <= ours.items(), "the two folds disagree"
    return Comparison(own, Figure(times[bench.cpu], megabytes), "the same fold in jq", faster=15)


def read_log(bench, project):
    return against_loop(bench, Run(["scars", "log"], project), output_of(project, "log"), 2)


def read_transcript(bench, size):
    project = bench.project(50, use=f"-turns{size}")
    path = transcript(project, size)
    return against_loop(bench, Run(["scars", "transcript", path], project), path, 2)


def append(bench, size, with_ids):
    project = bench.project(50, 0, use="-append")
    events = (event | ({"id": f"e{n}"} if with_ids else {}) for n, event in enumerate(inputs.events(size, 50)))
    data = inputs.write_lines(project.parent / "events.jsonl", events)

    def empty(_):
        shutil.rmtree(project / "memory" / "events", ignore_errors=True)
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
    return Comparison(*figures, "`import click, orjson`", at_most=1.3)


def rows(bench):
    few, some, many, million = (bench.scaled(size) for size in (50, 1000, 10_000, 1_000_000))
    small, medium, large = (partial(bench.project, *size) for size in ((few,), (some,), (many, million)))
    logs, swap = bench.scaled(100), ("--config", "peer.toml")
    yield f"Prompt hook, {few:,} lessons", lambda: against_peer(bench, small(), 2)
    yield f"Prompt hook, {some:,} lessons", lambda: against_peer(bench, medium(), 4)
    yield f"Prompt hook, {many:,} lessons", lambda: against_peer(bench, bench.project(many), 20)
    yield f"Prompt hook, {few:,} lessons and {logs:,} daily logs", lambda: against_peer(bench, small(1000, logs))
    yield "Prompt hook, 5 MB prompt", lambda: against_peer(bench, small(), pasted="\n12:00 ERROR no route" * 250_000)
    for argv in (("scars-hook", "claude", *swap), ("scars", *swap, "hook-run", "UserPromptSubmit")):
        yield f"Prompt hook as `{' '.join(argv[:4])}`", lambda argv=argv: against_peer(bench, small(), argv=argv)
    yield f"Tool hook, {few:,} lessons", lambda: tool_hook(bench, small(), 3)
    yield f"Tool hook, {many:,} lessons and {million:,} events", lambda: tool_hook(bench, large(), 3)
    yield "Tool hook, the same after an `append`", lambda: after_an_append(bench, large())
    yield "Tool hook, the same after a new lesson", lambda: after_a_new_lesson(bench, large())
    yield f"Cold cache: prompt hook, {few:,} lessons", lambda: cold_hook(bench, small())
    yield f"Cold cache: prompt hook, {many:,} lessons and {million:,} events", lambda: cold_hook(bench, large())
    for size in (900_000, 5_000_000):
        name = f"Cold cache: prompt hook, a file of {size / 1e6:g} MB"
        yield name, partial(cold_hook_on_a_large_file, bench, size)
    size = bench.scaled(100_000_000)
    yield f"End-of-turn hook, {size / 1e6:g} MB transcript", partial(end_of_turn, bench, size)
    yield f"`transcript`, {size / 1e6:g} MB", partial(read_transcript, bench, size)
    long_log = partial(small, million, use="-idle")
    yield f"`stats`, {million:,} events of {few:,} lessons", lambda: fold(bench, long_log())
    yield f"`stats`, {million:,} events of {many:,} lessons", lambda: fold(bench, large())
    yield f"`stats`, {million:,} events of {few:,} lessons, jq", lambda: fold_in_jq(bench, long_log(), million)
    yield f"`stats`, {million:,} events of {many:,} lessons, jq", lambda: fold_in_jq(bench, large(), million)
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
