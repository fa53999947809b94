"""L0: the index that is cheap enough to read first. Trigger rules, stats and contents, within 4 KB."""

from __future__ import annotations

from scars.base.plain_text import plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    from scars.base.records import Lesson

    Counts = Sequence[int]  # shown, successes, failures
    Outline = tuple[str, str, str, str | None]  # a lesson's id, path, state and priority

MAX_BYTES = 3900  # leaves room for the markers, and for CRLF
PRIORITIES = ("critical", "high", "medium", "low")


def _rule(lesson: Lesson, counts: Counts | None) -> str:
    cues = [*lesson["keywords"], *lesson["commands"], *lesson["paths"], lesson["exact_command"], lesson["exact_file"]]
    when = plain(", ".join(filter(None, cues)) or lesson["context"] or "its subject", 60)
    action = f"{lesson['action_type']}: " if lesson["action_type"] else ""
    line = f"- {action}{when} → {plain(lesson['title'], 70)} [{plain(lesson['id'], 40)}]"
    return f"{line} ({_counts_in_words(*counts)})" if counts else line


def _counts_in_words(shown: int, successes: int, failures: int) -> str:
    outcomes = successes + failures
    return f"shown {shown}" + (f", helped {successes} of {outcomes}, {successes / outcomes:.0%}" if outcomes else "")


def abstract(
    lessons: list[Outline],
    look_up: Callable[[str, str], list[Lesson]],
    counts: Mapping[str, Counts],
    contents: list[str],
) -> str:
    """`look_up` gives the record of an id and a path, which is needed only of the few lessons that fit."""
    confirmed = [
        (PRIORITIES.index(priority or "medium"), -counts[name][0] if name in counts else 0, name, path)
        for name, path, state, priority in lessons
        if state == "confirmed"
    ]
    drafts = sum(state == "draft" for _, _, state, _ in lessons)
    totals = (sum(each[at] for each in counts.values()) for at in range(3))
    tail = ["", "## Stats", f"- lessons {len(confirmed)}, drafts {drafts}", f"- {_counts_in_words(*totals)}"]
    tail += ["", "## Contents", *(f"- {plain(line, 100)}" for line in contents)]
    rules: list[str] = []
    room = MAX_BYTES - len("\n".join(tail).encode()) - 80
    for lesson in (lesson for *_, name, path in sorted(confirmed) for lesson in look_up(name, path)):
        rule = _rule(lesson, counts.get(lesson["id"]))
        room -= len(rule.encode()) + 1
        if room < 0:
            rules.append(f"- and {len(confirmed) - len(rules)} more: `scars lessons`")
            break
        rules.append(rule)
    return "\n".join(["## Trigger rules", *(rules or ["- none yet: `scars add`"]), *tail])
