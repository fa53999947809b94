"""L0: the index that is cheap enough to read first. Trigger rules, stats and contents, within 4 KB."""

from __future__ import annotations

from scars.core.checklist import plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.core.records import Lesson, Stats

MAX_BYTES = 3900  # leaves room for the markers, and for CRLF
PRIORITIES = ("critical", "high", "medium", "low")


def _rule(lesson: Lesson, stats: Stats | None) -> str:
    cues = [*lesson["keywords"], *lesson["commands"], *lesson["paths"], lesson["exact_command"], lesson["exact_file"]]
    when = plain(", ".join(filter(None, cues)) or lesson["context"] or "its subject", 60)
    action = f"{lesson['action_type']}: " if lesson["action_type"] else ""
    line = f"- {action}{when} → {plain(lesson['title'], 70)} [{plain(lesson['id'], 40)}]"
    return f"{line} ({_record(stats['trigger_count'], stats['successes'], stats['failures'])})" if stats else line


def _record(shown: int, successes: int, failures: int) -> str:
    outcomes = successes + failures
    return f"shown {shown}" + (f", helped {successes} of {outcomes}, {successes / outcomes:.0%}" if outcomes else "")


def abstract(lessons: list[Lesson], stats: dict[str, Stats], contents: list[str]) -> str:
    confirmed = [lesson for lesson in lessons if lesson["state"] == "confirmed"]
    drafts = sum(lesson["state"] == "draft" for lesson in lessons)
    totals = (sum(record[name] for record in stats.values()) for name in ("trigger_count", "successes", "failures"))
    tail = ["", "## Stats", f"- lessons {len(confirmed)}, drafts {drafts}", f"- {_record(*totals)}"]
    tail += ["", "## Contents", *(f"- {plain(line, 100)}" for line in contents)]

    def importance(lesson: Lesson) -> tuple[int, int, str]:
        shown = stats[lesson["id"]]["trigger_count"] if lesson["id"] in stats else 0
        return PRIORITIES.index(lesson["priority"] or "medium"), -shown, lesson["id"]

    rules: list[str] = []
    room = MAX_BYTES - len("\n".join(tail).encode()) - 80
    for lesson in sorted(confirmed, key=importance):
        rule = _rule(lesson, stats.get(lesson["id"]))
        if (room := room - len(rule.encode()) - 1) < 0:
            rules.append(f"- and {len(confirmed) - len(rules)} more: `scars lessons`")
            break
        rules.append(rule)
    return "\n".join(["## Trigger rules", *(rules or ["- none yet: `scars add`"]), *tail])
