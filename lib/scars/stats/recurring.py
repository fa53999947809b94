"""The fold behind `audit` and the report's first view: what keeps coming back, and which rules were broken."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, TypedDict

from scars.base.records import Action, Event, Lesson

Kind = Literal["error", "remark", "rule"]
HEADINGS: dict[Kind, str] = {
    "error": "Errors that keep coming back",
    "remark": "What you have had to say more than once",
    "rule": "How often your rules, as they stand today, were broken",
}
TIES_TO_A_TRIGGER = ("lesson.recorded", "lesson.repeated", "lesson.linked")


class Finding(TypedDict):
    kind: Kind
    lesson: str
    title: str
    times: int
    sessions: int
    last: str  # a day


class Occurrence(NamedTuple):
    session: str
    day: str


class Recurrences:
    """`add` events in any order, any number of times; then ask for `findings`."""

    def __init__(self) -> None:
        self.triggers: dict[str, Occurrence] = {}
        self.causes: defaultdict[str, set[str]] = defaultdict(set)  # lesson → its triggers
        self.breaches: defaultdict[str, dict[str, Occurrence]] = defaultdict(dict)  # lesson → by call
        self.recorded: dict[str, tuple[str, str]] = {}  # lesson → title, origin
        self.marks: dict[str, tuple[str, str]] = {}  # lesson → its latest time and status

    def add(self, event: Event) -> None:
        kind, lesson = event.get("type"), event.get("lesson")
        if kind == "trigger.detected" and event.get("kind") not in ("fix", "worked"):
            self.triggers[str(event.get("id"))] = _occurrence(event)
        if not isinstance(lesson, str):
            return
        if kind in TIES_TO_A_TRIGGER:
            refs = event.get("refs")
            self.causes[lesson].update(map(str, [event.get("ref"), *(refs if isinstance(refs, list) else ())]))
        if kind == "lesson.recorded":
            self.recorded[lesson] = str(event.get("title", "")), str(event.get("origin"))
        elif kind == "lesson.marked":
            mark = str(event.get("ts", "~")), str(event.get("status"))
            self.marks[lesson] = max(self.marks.get(lesson, mark), mark)
        elif kind == "lesson.shown" and event.get("pause"):
            self.add_breach(lesson, event.get("ref") or event.get("id"), event)

    def add_breach(self, lesson: str, call: object, record: Event | Action) -> None:
        self.breaches[lesson][str(call)] = _occurrence(record)

    def findings(self, files: Mapping[str, Lesson]) -> list[Finding]:
        """By kind, and the most frequent first. `files` has the last word on a lesson's title and state."""
        found = [x for lesson in self.causes.keys() | self.breaches.keys() for x in self._of(lesson, files.get(lesson))]
        return sorted(found, key=lambda x: (list(HEADINGS).index(x["kind"]), -x["sessions"], -x["times"], x["lesson"]))

    def _of(self, lesson: str, file: Lesson | None) -> Iterable[Finding]:
        title, origin = (file["title"], file["origin"]) if file else self.recorded.get(lesson, (lesson, ""))
        is_marked_off = self.marks.get(lesson, ("", ""))[1] in ("rejected", "superseded")
        if is_marked_off or origin == "fix" or (file and file["state"] == "retired"):
            return
        causes = [self.triggers[ref] for ref in self.causes.get(lesson, ()) if ref in self.triggers]
        if len({cause.session for cause in causes}) > 1:
            yield _finding("error" if origin == "trap" else "remark", lesson, title, causes)
        if lesson in self.breaches and origin not in ("trap", "habit"):
            yield _finding("rule", lesson, title, list(self.breaches[lesson].values()))


def _occurrence(event: Event | Action) -> Occurrence:
    return Occurrence(str(event.get("session", "")), str(event.get("ts", ""))[:10])


def _finding(kind: Kind, lesson: str, title: str, occurrences: list[Occurrence]) -> Finding:
    return {
        "kind": kind,
        "lesson": lesson,
        "title": title,
        "times": len(occurrences),
        "sessions": len({occurrence.session for occurrence in occurrences}),
        "last": max(occurrence.day for occurrence in occurrences),
    }
