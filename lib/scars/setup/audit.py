"""`transcript | detect | distill` and `transcript | scan` in one pass over the past, folded into findings."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scars.base.clock import timestamp
from scars.base.records import Action, Event, Lesson
from scars.index.index import SCHEMA, open_index
from scars.index.indexing import put_lesson
from scars.index.lookup import lessons_where
from scars.learn.distill import distill
from scars.learn.importing import instruction_files
from scars.learn.instructions.following import followed, reading
from scars.learn.instructions.syncing import sync
from scars.learn.triggers import triggers
from scars.lessons.reading import parse_lesson
from scars.log.append import prepare
from scars.log.files import log_sizes
from scars.log.history import open_history
from scars.log.tombstones import read_tombstones
from scars.remind.rule_matches import RuleMatcher
from scars.stats.recurring import TIES_TO_A_TRIGGER, Finding, Recurrences
from scars.workspace.finding import in_main_checkout
from scars.workspace.workspace import Workspace


class Audit(NamedTuple):
    sessions: int
    calls: int
    findings: list[Finding]
    events: list[Event]  # what there is to learn; nothing of it has been written


def audit(ws: Workspace, actions: Iterable[Action]) -> Audit:
    lessons = lessons_where(open_index(ws)) + _unimported_rules(ws)
    past = _Past(ws.root, lessons)
    now = timestamp(ws.now())
    forgotten = read_tombstones(log_sizes(ws))
    found = (forgotten.what_remains(prepare(trigger, now)) for trigger in triggers(ws, past.watch(actions)))
    events = sorted(filter(None, found), key=lambda trigger: trigger["ts"])
    events += list(distill(ws, events))

    history = open_history(ws)
    for kind in ("trigger.detected", "lesson.marked", *TIES_TO_A_TRIGGER):
        for event in history.events(type=kind):
            past.recurrences.add(event)
    for event in events:
        past.recurrences.add(event)
    findings = past.recurrences.findings({lesson["id"]: lesson for lesson in lessons})
    return Audit(len(past.sessions), past.calls, findings, events)


def _unimported_rules(ws: Workspace) -> list[Lesson]:
    readings = [reading(ws, ws.relative(os.path.realpath(path))) for path in instruction_files(ws.root)]
    recorded = (event for event in sync(ws, followed(ws), readings).events if event["type"] == "lesson.recorded")
    return [parse_lesson(event["markdown"], event["file"]) for event in recorded]


class _Past:
    """Counts the actions that go by, and notes those that ran although they break one of the user's rules."""

    def __init__(self, root: str, lessons: list[Lesson]) -> None:
        self.root = root
        self.sessions: set[str] = set()
        self.calls = 0
        self.recurrences = Recurrences()
        db = sqlite3.connect(":memory:")
        db.executescript(SCHEMA)
        for number, lesson in enumerate(filter(_is_written_rule, lessons), 1):
            put_lesson(db, number, {**lesson, "body": ""})  # the index keeps no body, and a rule needs none
        self.matcher = RuleMatcher(db, root)

    def watch(self, actions: Iterable[Action]) -> Iterator[Action]:
        for action in actions:
            self.sessions.add(action.get("session", ""))
            self.calls += action["action"] != "prompt" and action.get("role") != "agent"
            matches = self.matcher.matches(in_main_checkout(action, self.root))
            if action.get("ok") or action.get("finish"):
                for _, lesson in matches:
                    self.recurrences.add_breach(lesson["id"], action.get("id"), action)
            yield action


def _is_written_rule(lesson: Lesson) -> bool:
    """A remark is no rule for the sessions before it. When it had to be made again, that is a finding of its own."""
    return bool(lesson["rule"]) and lesson["origin"] not in ("trap", "habit", "correction")
