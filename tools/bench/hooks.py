"""The rows that time a hook call. Each is (name, function), and the function returns a Comparison."""

from functools import partial

import inputs
import sessions
from comparison import PEER, Comparison
from timing import Run, once
from workspaces import cache_of, chill, hook, payload, prompts, tool_calls, warm, write_lesson

BARE = "`python -c pass`"
SEARCHING_RULE = "---\nrule: {before: run, commands: [git tag], unless_changed: [CHANGELOG.md]}\n---\n# Log it first\n"
FINISH_RULE = "---\nrule: {before: finish, files: [src], unless_ran: [make check]}\n---\n# Check before you finish\n"


def against_bare(bench, run, at_most=None, rounds=61):
    figures = bench.race(run, Run(["python", "-c", "pass"], run.project), rounds=rounds)
    return Comparison(*figures, BARE, at_most=at_most)


def peer(bench, project, stdin):
    return Run([bench.peer, "--config", "peer.toml", "hook-run", "UserPromptSubmit"], project, stdin)


def prompt_hook(bench, project, faster=None, argv=None, pasted=""):
    stdin = prompts(project, pasted)
    own = Run(argv, project, stdin) if argv else hook(project, stdin)
    if not bench.peer:
        return against_bare(bench, own)
    return Comparison(*bench.race(own, peer(bench, project, stdin), rounds=61, seconds=15), PEER, faster)


def tool_hook(bench, project, at_most=None, before=None, rounds=61):
    return against_bare(bench, hook(project, tool_calls(project), before), at_most, rounds)


def after_an_append(bench, project):
    event = inputs.write_lines(project.parent / "event.jsonl", inputs.events(2, 1))
    return tool_hook(bench, project, before=lambda _: once(Run(["scars", "append"], project, event)), rounds=21)


def after_a_new_lesson(bench, project):
    figures = tool_hook(bench, project, before=lambda number: write_lesson(project, 900_000 + number), rounds=11)
    for path in (project / "memory" / "lessons").glob("LRN-20260101-9?????.md"):
        path.unlink()
    warm(project)
    return figures


def late_in_a_session(bench, rules, calls, command=None, at_most=None):
    project = bench.project(0, use=f"-rules{rules}")
    for number in range(rules):
        (project / "memory" / "lessons" / f"rule-{number}.md").write_text(inputs.rule(number))
    (project / "memory" / "lessons" / "searching.md").write_text(SEARCHING_RULE)
    warm(project)
    path = sessions.write(project, "long", range(calls // sessions.CALLS_A_TURN))

    def call(number):
        """The host has written the call's row by the time that it starts the hook."""
        name, arguments = f"t{number}", {"command": command or inputs.case("exec", number)}
        inputs.write_lines(path, [sessions.call_row(project, "long", name, "Bash", arguments)], "a")
        fields = {"tool_name": "Bash", "tool_input": arguments, "tool_use_id": name, "transcript_path": str(path)}
        return payload(project, "PreToolUse", number, session_id="long", **fields)

    return against_bare(bench, hook(project, call), at_most)


def _end_of_turn(project, path):
    """Each call comes after one more turn."""

    def stop(number):
        inputs.write_lines(path, sessions.turn(project, path.stem, 10**6 + number), "a")
        fields = {"transcript_path": str(path), "last_assistant_message": "That is done."}
        return payload(project, "Stop", number, session_id=path.stem, **fields)

    return hook(project, stop)


def end_of_a_learned_turn(bench):
    project = bench.project(0, use="-learned")
    sessions.backlog(project, 5)
    (project / "memory" / "lessons" / "finish.md").write_text(FINISH_RULE)
    once(Run(["scars-lessons-writer"], project))
    return against_bare(bench, _end_of_turn(project, sessions.write(project, "today", range(20))), 4)


def end_of_a_long_session(bench, size):
    projects = {each: bench.project(50, use=f"-turns{each}") for each in (size, 100_000)}
    runs = [_end_of_turn(project, sessions.of_size(project, each)) for each, project in projects.items()]
    return Comparison(*bench.race(*runs), "100 KB", at_most=1.2)


def on_a_cold_cache(project, measure):
    """The warm cache is put aside meanwhile, since a large one takes long to build."""
    aside = cache_of(project).rename(project.parent / "cache")
    try:
        return measure(lambda _: chill(project))
    finally:
        chill(project)
        aside.rename(cache_of(project))


def cold_hook(bench, project, calls):
    return on_a_cold_cache(project, lambda before: against_bare(bench, hook(project, calls(project), before), rounds=5))


def cold_hook_on_a_large_file(bench, size):
    project = bench.project(50, use=f"-file{size}")
    (project / "memory" / "notes.md").write_text(inputs.notes(0, size // 120), "utf-8")
    return cold_hook(bench, project, prompts)


def cold_index(bench, project):
    def measure(before):
        own = Run(["scars", "scan", "plan the rollback"], project, before=before)
        if not bench.peer:
            return against_bare(bench, own, rounds=3)
        return Comparison(*bench.race(own, peer(bench, project, prompts(project)), rounds=3), PEER, at_most=6)

    return on_a_cold_cache(project, measure)


def rows(bench):
    few, some, many, million = (bench.scaled(size) for size in (50, 1000, 10_000, 1_000_000))
    small, medium, big, large = (partial(bench.project, *size) for size in ((few,), (some,), (many,), (many, million)))
    logs, calls, swap = bench.scaled(100), bench.scaled(2000), ("--config", "peer.toml")
    yield f"Prompt hook, {few:,} lessons", lambda: prompt_hook(bench, small(), 2)
    yield f"Prompt hook, {some:,} lessons", lambda: prompt_hook(bench, medium(), 4)
    yield f"Prompt hook, {many:,} lessons", lambda: prompt_hook(bench, big(), 20)
    yield f"Prompt hook, {few:,} lessons and {logs:,} daily logs", lambda: prompt_hook(bench, small(1000, logs))
    yield "Prompt hook, 5 MB prompt", lambda: prompt_hook(bench, small(), pasted="\n12:00 ERROR no route" * 250_000)
    for argv in (("scars-hook", "claude", *swap), ("scars", *swap, "hook-run", "UserPromptSubmit")):
        yield f"Prompt hook as `{' '.join(argv[:4])}`", lambda argv=argv: prompt_hook(bench, small(), argv=argv)
    yield f"Tool hook, {few:,} lessons", lambda: tool_hook(bench, small(), 2.3)
    yield f"Tool hook, {many:,} lessons and {million:,} events", lambda: tool_hook(bench, large(), 2.3)
    yield "Tool hook, the same after an `append`", lambda: after_an_append(bench, large())
    yield "Tool hook, the same after a new lesson", lambda: after_a_new_lesson(bench, large())
    late = partial(late_in_a_session, bench, some, calls)
    yield f"Tool hook, {some:,} rules, after {calls:,} calls", partial(late, at_most=2.6)
    yield "Tool hook, the same where a rule searches the whole session", partial(late, "git tag v1")
    yield "End of a turn, with traps, habits and a `finish` rule", partial(end_of_a_learned_turn, bench)
    size = bench.scaled(100_000_000)
    yield f"End of a turn, {size / 1e6:g} MB transcript", partial(end_of_a_long_session, bench, size)
    yield f"Cold cache: prompt hook, {few:,} lessons", lambda: cold_hook(bench, small(), prompts)
    yield f"Cold cache: tool hook, {some:,} lessons", lambda: cold_hook(bench, medium(), tool_calls)
    yield (
        f"Cold cache: tool hook, {many:,} lessons and {million:,} events",
        lambda: cold_hook(bench, large(), tool_calls),
    )
    for size in (900_000, 5_000_000):
        name = f"Cold cache: prompt hook, a file of {size / 1e6:g} MB"
        yield name, partial(cold_hook_on_a_large_file, bench, size)
    yield f"Cold cache: `scan`, {many:,} lessons", lambda: cold_index(bench, big())
