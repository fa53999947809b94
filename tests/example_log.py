"""A made-up log of half a year's work, for the report's tests and its picture. Run it to print the events."""

import json
import random
from itertools import count

from scars.base.clock import DAY, epoch, timestamp

START = epoch("2026-07-06")
# title, origin, first day, how often it is needed, how often the reminder works
LESSONS = [
    ("Use pnpm here, never npm install", "correction", 0, 0.16, 0.97),
    ("Force-push only with --force-with-lease", "user", 0, 0.09, 0.95),
    ("修改配置前先备份，改完再验证", "correction", 9, 0.08, 0.85),
    ("Create large indexes concurrently", "user", 20, 0.05, 0.8),
    ("Run the type checker before saying it is done", "correction", 30, 0.05, 0.3),
    ("Migrationen nie nachträglich ändern", "import", 70, 0.02, 0.9),
]
# What comes back by itself: title, origin, the kind of its triggers, how often
RECURRING = [
    ("`python` is not installed here, or not on the PATH.", "trap", "error", 0.03),
    ("`gh pr view` has no `--short` here.", "trap", "error", 0.012),
    ("Update the changelog before you finish", "habit", "follow_up", 0.02),
]
DRAFTS = [("Run pytest through uv", "correction"), ("Leave schema.generated.ts to the generator", "correction")]


def example_log(days=180):
    for number, (seconds, kind, fields) in zip(count(), _happenings(days, random.Random(7))):
        yield {"v": 1, "id": f"e{number}", "ts": timestamp(START + seconds), "type": kind, **fields}


def _name(number):
    return f"LRN-20260706-{number + 1:03}"


def _happenings(days, rng):
    for number, (title, origin, first_day, _, _) in enumerate(LESSONS):
        yield first_day * DAY, "lesson.recorded", {"lesson": _name(number), "title": title, "origin": origin}
        yield first_day * DAY + 1, "lesson.marked", {"lesson": _name(number), "status": "accepted"}
    for number, (title, origin) in enumerate(DRAFTS, len(LESSONS)):
        yield (days - 3) * DAY, "lesson.recorded", {"lesson": _name(number), "title": title, "origin": origin}
    for number, level, step in [(0, "memory", 1), (0, "skill", 2), (1, "memory", 1), (2, "memory", 1)]:
        yield 40 * step * DAY, "lesson.promoted", {"lesson": _name(number), "level": level, "step": step}
    for number, recurring in enumerate(RECURRING, len(LESSONS) + len(DRAFTS)):
        yield from _recurrences(_name(number), recurring, days, random.Random(number))
    for day in range(days):
        for hour in range(9, 14 if day % 7 < 5 else 9):
            for kind, fields in _session(day, rng):
                yield day * DAY + hour * 3600, kind, {"session": f"s{day}-{hour}", **fields}


def _recurrences(lesson, recurring, days, rng):
    title, origin, kind, chance = recurring
    sessions = [(day, hour) for day in range(days) if day % 7 < 5 for hour in range(9, 14) if rng.random() < chance]
    for number, (day, hour) in enumerate(sessions):
        seconds, session, trigger = day * DAY + hour * 3600, f"s{day}-{hour}", f"{lesson}-{number}"
        yield seconds, "trigger.detected", {"id": trigger, "session": session, "kind": kind}
        about = {"lesson": lesson, "session": session, "ref": trigger}
        if number:
            yield seconds, "lesson.repeated", about
        else:
            yield seconds, "lesson.recorded", {**about, "title": title, "origin": origin}
            yield seconds + 1, "lesson.marked", {"lesson": lesson, "status": "accepted"}


def _session(day, rng):
    yield "hint.shown", {"kind": "start", "chars": rng.randint(110, 170)}
    if rng.random() < 0.3:
        yield "memory.shown", {"key": "notes", "chars": rng.randint(120, 420)}
    if rng.random() < 0.06:
        yield "trigger.detected", {"kind": rng.choice(["correction", "correction", "error", "error", "fix"])}
    for number, (_, _, first_day, needed, works) in enumerate(LESSONS):
        if day < first_day or rng.random() > needed:
            continue
        lesson, age = {"lesson": _name(number)}, day - first_day
        if number in (2, 3) and rng.random() < 0.5 - age / 150:
            yield "lesson.repeated", {**lesson, "missed": True}
            continue
        yield "lesson.shown", {**lesson, "pause": number != 4 and rng.random() < 0.6, "chars": rng.randint(220, 480)}
        if rng.random() < 0.7:
            heeded = rng.random() < works * min(1, 0.65 + age / 150)
            yield "lesson.outcome", {**lesson, "success": heeded, "result": "heeded" if heeded else "overridden"}


if __name__ == "__main__":
    for event in example_log():
        print(json.dumps(event, ensure_ascii=False))
