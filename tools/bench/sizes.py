"""The rows that measure memory and disk. Each function returns megabytes: those used, and the limit."""

import inputs
from timing import Run, once
from workspaces import cache_of, log_of


def _megabytes(paths):
    return sum(path.stat().st_size for path in paths) / 1e6


def stats_memory(bench, events, lessons):
    project = bench.project(50)
    with_ids = (event | {"id": f"e{number}"} for number, event in enumerate(inputs.events(events, lessons)))
    log = inputs.write_lines(project.parent / "long.jsonl", with_ids)
    *_, peak = once(Run(["scars", "stats"], project, log))
    log.unlink()
    return peak, 500


def log_cache(project):
    """A kept workspace may still hold the cache of an older build."""
    newest = max(cache_of(project).glob("log-*.sqlite"), key=lambda path: path.stat().st_mtime)
    return _megabytes(newest.parent.glob(f"{newest.name}*")), _megabytes(log_of(project).iterdir())


def rows(bench):
    lessons, million, most = (bench.scaled(size) for size in (10_000, 1_000_000, 10_000_000))
    yield f"Memory of `stats`, {most:,} events", lambda: stats_memory(bench, most, lessons)
    yield f"The log's cache against the log, {million:,} events", lambda: log_cache(bench.project(lessons, million))
