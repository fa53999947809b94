"""The cache, the log, and the files that are drawn from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from scars.apply.tracked import changing_tracked_files
from scars.base.clock import DAY
from scars.base.files import read_if_present
from scars.base.phrases import ago, counted, seconds_since
from scars.doctor.damage import find_damage
from scars.doctor.findings import Finding, note, or_ok, problem
from scars.index.index import open_index
from scars.log.history import open_history
from scars.memory.expiry import lifetimes
from scars.stats.promotion import levels, texts
from scars.stats.promotion.decide import promoter
from scars.stats.promotion.files import placed
from scars.workspace.workspace import Workspace

RECENT = 7 * DAY
RECENT_CHANGES = 10_000


def log_and_cache(ws: Workspace) -> list[Finding]:
    found = [
        (note if damage.healed else problem)(damage.problem, damage.remedy, kind=damage.kind)
        for damage in find_damage(ws)
    ]
    history = open_history(ws)
    if ws.known_writer and not history.db.execute("SELECT file FROM pragma_database_list").fetchone()[0]:
        remedy = "make it an ordinary folder that you may write to, or delete it"
        message = f"no cache can be kept in {ws.relative(ws.cache_folder)}, so every call starts cold"
        found.append(problem(message, remedy, kind="cache"))
    return or_ok(found, f"{counted(history.count(), 'event')}, all readable; the cache is intact")


def changes(ws: Workspace) -> list[Finding]:
    history = open_history(ws)
    pending = history.pending()
    held = changing_tracked_files(ws, pending)
    stuck = Counter(event["type"] for event in pending if event not in held)
    found = [
        problem(f"{counted(number, kind + ' change')} pending", "run `scars apply`, which says what stops it")
        for kind, number in stuck.items()
    ]
    if held:
        found.append(note(f"{counted(len(held), 'change')} to tracked files pending", "run `scars apply`, and commit"))
    applied = history.events(type="change.applied", last=RECENT_CHANGES)
    for why, done in {str(event["refused"]): event for event in applied if event.get("refused")}.items():
        if seconds_since(done["ts"], ws.now()) < RECENT:
            remedy = "it is not tried again; remove the cause and repeat the command"
            found.append(note(f"a change was refused {ago(done['ts'], ws.now())}: {why}", remedy, ref=done.get("ref")))
    return or_ok(found, "the files agree with the log")


def memory(ws: Workspace) -> list[Finding]:
    return [] if ws.bare else or_ok([*_dates(ws), *_room(ws)], "every date is readable, and every promotion has room")


def _dates(ws: Workspace) -> Iterator[Finding]:
    for entry in lifetimes(ws):
        if entry["unreadable"] and entry["priority"] != "P0":
            message = f"{entry['path']}:{entry['line']}: {entry['unreadable']!r} is no date, or an ambiguous one"
            yield problem(f"{message}, so the entry never expires", "write it like 2027-01-02", path=entry["path"])


def _room(ws: Workspace) -> Iterator[Finding]:
    remedy = "shorten the file, or name another in the setting promote.file"
    for path, lessons in placed(ws, open_index(ws)).items():
        text = texts.with_lessons(read_if_present(path) or "", lessons)
        why = lessons and texts.load_problem(text, ws.relative(path))
        if why:
            yield problem(f"promoted lessons are left out: {why}", remedy, path=ws.relative(path))
    decide = promoter(ws)
    for name, stats in open_history(ws).stats().items():
        earned = levels.earned_level(stats, ws.settings)
        if earned == "memory" and (standing := decide(stats)[1]).startswith("not promoted"):
            yield problem(f"{name} is {standing.partition('; ')[0]}", remedy, lesson=name)
