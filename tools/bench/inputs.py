"""Generated lessons, rules, events, actions and daily logs. The same sizes always give the same inputs."""

import json
import random
import re
from datetime import date, timedelta
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent.parent / "quality" / "data"
WORD = re.compile(r"(?<![\w-])[a-z]{3,}(?![\w-]*:)")
FIXED_LINE = re.compile(r"\s*(id|date|area|priority|status|action_type):")
TODAY = date.today()
LEARNING = "## [LRN-20250101-001] correction\n\n**Status**: pending\n\n### Summary\nWarm the oven first\n"
CORRECTION = {"id": "a1", "session": "s1", "action": "prompt", "text": "No, never force push to main"}


def lesson_id(number):
    return f"LRN-20260101-{number:05}"


@cache
def cases(kind):
    """The texts of the labelled prompts or commands. Some half of them deserve a reminder."""
    rows = map(json.loads, (DATA / "web" / "reminders.jsonl").read_text("utf-8").splitlines())
    texts = [row["text"] for row in rows if row.get("action", "prompt") == kind]
    return random.Random(1).sample(texts, len(texts))


def case(kind, number):
    return cases(kind)[number % len(cases(kind))]


@cache
def _originals():
    return [path.read_text("utf-8") for path in sorted((DATA / "web" / "lessons").glob("*.md"))]


def lesson(number):
    """A labelled lesson. In further copies half of the words are new, so the vocabulary grows with the memory."""
    rng, text = random.Random(number), _originals()[number % len(_originals())]
    words = sorted(set(WORD.findall(text))) if number >= len(_originals()) else []
    renamed = {word: f"{word}q{rng.randrange(200)}" for word in words if rng.random() < 0.5}
    lines = [
        line if FIXED_LINE.match(line) else WORD.sub(lambda found: renamed.get(found[0], found[0]), line)
        for line in text.split("\n")
    ]
    return re.sub(r"(?m)^id: .*", f"id: {lesson_id(number)}", "\n".join(lines))


def rule(number):
    """Rules of every kind, each about a tool or folder of its own."""
    conditions = (
        f"before: run, commands: [tool{number} deploy], except: [tool{number} deploy --dry-run]",
        f"before: run, commands: [git push], branch: [release{number}]",
        f"before: run, commands: [make target{number}], unless_ran: [make check]",
        f"before: edit, files: ['src/part{number}/**'], adds: 'legacy{number}\\('",
        f"before: read, files: ['secret{number}.*']",
        f"before: tool, tools: ['mcp__server{number}__*']",
        f"before: finish, files: ['src/part{number}/**'], unless_changed: [CHANGELOG.md]",
    )
    return f"---\nrule: {{{conditions[number % len(conditions)]}}}\n---\n# Mind part {number}\n"


def events(count, lessons):
    """A year of reminders and their outcomes, oldest first."""
    rng = random.Random(2)
    for number in range(count):
        if number % 2 == 0:
            name = lesson_id(rng.randrange(lessons))
        day = TODAY - timedelta(365 - number * 365 // count)
        common = {"ts": f"{day}T12:00:00Z", "lesson": name, "session": f"old{number // 20}"}
        yield common | (
            {"type": "lesson.outcome", "success": rng.random() < 0.6} if number % 2 else {"type": "lesson.shown"}
        )


def actions(count):
    """Sessions of 50 actions: a prompt, then four commands, of which a few fail. No two texts are the same."""
    for number in range(count):
        action = {"id": f"a{number}", "session": f"s{number // 50}", "ts": f"{TODAY}T00:00:00Z"}
        if number % 5 == 0:
            yield action | {"action": "prompt", "text": f"{case('prompt', number // 5)} ({number})"}
        else:
            result = {"ok": False, "output": "error: no such file"} if number % 23 == 0 else {"ok": True}
            yield action | {"action": "exec", "text": f"{case('exec', number)} # {number}", **result}


def notes(seed, count):
    rng = random.Random(seed)
    return "".join(f"- {' '.join(rng.choice(cases('prompt')).split())[:160]} ({seed}.{n})\n" for n in range(count))


def daily_logs(count):
    for age in range(1, count + 1):
        yield f"{TODAY - timedelta(age)}.md", f"# {TODAY - timedelta(age)}\n\n{notes(age, 30)}"


def write_lines(path, records, mode="w"):
    with path.open(mode, encoding="utf-8") as file:
        file.writelines(json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n" for record in records)
    return path
