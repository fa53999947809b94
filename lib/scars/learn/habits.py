"""A follow-up that recurs across sessions → a draft that advises. Once accepted, it sends the agent back."""

from __future__ import annotations

from collections import Counter

from scars.base.clock import DAY, epoch
from scars.base.events import present
from scars.base.ids import derive_id, lesson_id
from scars.learn.drafts import recorded
from scars.learn.known import about, result_id
from scars.markdown.syntax import one_line
from scars.notice.chores import subject

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, LessonFields, Rule
    from scars.learn.known import Known

REMEMBERED_DAYS = 60
SESSIONS_FOR_CHORE = 2
SESSIONS_FOR_OTHER = 3  # an order that we do not understand needs more evidence
PROSE = ["*.md", "*.mdx", "*.rst", "*.txt", "docs"]
TESTS = ["test", "tests", "spec", "e2e", "__tests__", "test_*", "*_test.*", "*.test.*", "*_spec.*", "*.spec.*"]
CHANGELOGS = ["CHANGELOG*", "CHANGES.md", "CHANGES.rst", "NEWS.md", ".changeset"]
# What the agent is told, and the files whose change shows that it has seen to it.
CHORES = {
    "tests": ("Before you finish, add or update the tests for what you changed", TESTS),
    "docs": ("Before you finish, update the docs for what you changed", PROSE),
    "changelog": ("Before you finish, update the changelog", CHANGELOGS),
    "checks": ("Before you finish, run the project's checks", []),
    "review": ("Before you finish, review your changes", []),
}


def learn(known: Known, trigger: Event) -> list[Event]:
    if trigger.get("chore") not in (*CHORES, "other"):
        return []
    same = _occurrences(known, trigger)
    if not same:
        return []
    key = _key(same)
    lessons = known.with_key(key)
    if lessons:
        lesson = min(lessons, key=lambda lesson: lesson["state"] == "retired")
        is_new_session = sum(event.get("session") == trigger.get("session") for event in same) == 1
        is_its_source = trigger["id"] in known.source(lesson["id"]).get("refs", [])
        if lesson["state"] == "retired" or is_its_source or not is_new_session:  # a rejected one is not drafted again
            return [{"type": "lesson.linked", **about(trigger, lesson["id"])}]
        return [{"type": "lesson.repeated", **about(trigger, lesson["id"]), "missed": False}]
    needed = SESSIONS_FOR_CHORE if trigger["chore"] in CHORES else SESSIONS_FOR_OTHER
    if len({event.get("session") for event in same}) < needed:
        return []
    return [_draft(trigger, same, key, known.today)]


def _occurrences(known: Known, trigger: Event) -> list[Event]:
    """This follow-up and the earlier ones that ask for the same, oldest first. Empty if it is too old to count."""
    now = known.ws.now()
    oldest = now - REMEMBERED_DAYS * DAY
    earlier = known.triggers_about(trigger["chore"])
    by_id = {event["id"]: event for event in (*earlier, trigger) if _asks_the_same(event, trigger)}
    times = {name: epoch(event["ts"]) if "ts" in event else now for name, event in by_id.items()}
    latest = times[trigger["id"]]
    return [by_id[name] for name in sorted(times, key=times.__getitem__) if oldest <= times[name] <= latest]


def _asks_the_same(event: Event, trigger: Event) -> bool:
    if event.get("chore") != trigger["chore"]:
        return False
    if trigger["chore"] in CHORES or event is trigger:
        return True
    ours, theirs = subject(trigger["text"]), subject(event["text"])
    return bool(ours and theirs) and (ours <= theirs or theirs <= ours)


def _key(same: list[Event]) -> str:
    chore = same[0]["chore"]
    return f"habit:{chore}" if chore in CHORES else "habit:" + derive_id(sorted(subject(_tersest(same))))


def _tersest(same: list[Event]) -> str:
    return str(min((event["text"] for event in same), key=lambda text: len(subject(text))))


def _draft(trigger: Event, same: list[Event], key: str, today: str) -> Event:
    identity = result_id(trigger["id"])
    name = lesson_id(trigger.get("ts") or today, bytes.fromhex(identity))
    title, rule = _title_and_rule(same)
    fields: LessonFields = {
        "id": name,
        "title": title,
        "date": today,
        "status": "draft",
        "origin": "habit",
        "priority": "medium",
        "rule": rule,
        "pattern_key": key,
    }
    asked = dict.fromkeys(f'"{one_line(event["text"], 80)}"' for event in reversed(same))
    body = f"\nThe user had to ask for this: {', '.join(list(asked)[:2])}.\n"
    event = recorded(fields, body, f"drafts/{name}.md")
    sources = present(ref=trigger["id"], session=trigger.get("session", ""))
    return {"id": identity, **event, **sources, "refs": [event["id"] for event in same]}


def _title_and_rule(same: list[Event]) -> tuple[str, Rule]:
    chore = same[0]["chore"]
    if chore not in CHORES:
        return f'Before you finish: "{one_line(_tersest(same), 80)}"', {"before": "finish", "then": "advise"}
    title, files = CHORES[chore]
    rule: Rule = {"before": "finish", "except": PROSE}
    counts = Counter(event["command"] for event in same if event.get("command"))
    commands = [command for command, _ in counts.most_common(3)]
    if files:
        rule["unless_changed"] = files
    if commands:
        rule["unless_ran"] = commands
        title += ", such as " + " and ".join(f"`{one_line(command, 60)}`" for command in commands)
    return title, rule | {"then": "advise"}
