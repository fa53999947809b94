"""Lessons that cannot be read, cannot be told apart, or do not fire as their author meant."""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Callable, Iterator
from itertools import groupby

from scars.base.phrases import counted
from scars.base.records import Action, Lesson, Match
from scars.doctor.findings import Finding, note, or_ok, problem
from scars.index.index import open_index
from scars.index.lookup import lessons_where, unreadable_files
from scars.index.single_lesson import workspace_matcher
from scars.learn.authoring.examples import example_problems
from scars.learn.authoring.vetting import is_too_slow
from scars.workspace.workspace import Workspace

Matcher = Callable[[Action], list[Match]]

TRIGGERS = ("rule", "conditions", "keywords", "commands", "paths", "patterns", "exact_command", "exact_file", "errors")
FINDABLE = "SELECT file_id FROM profiles WHERE postings != '{}' UNION SELECT file_id FROM checks"
ADD_TRIGGER = "give it `keywords`, `commands` or `paths` under `trigger:`"


def lessons(ws: Workspace) -> list[Finding]:
    db = open_index(ws)
    every = lessons_where(db)
    match = workspace_matcher(db, ws.root)
    live = [lesson for lesson in every if lesson["state"] != "retired"]
    found = [problem(f"unreadable: {why}", "mend the file, or move it away") for why in unreadable_files(db)]
    found += [_about(lesson, why, "mend that in the file") for lesson in live for why in lesson["warnings"]]
    found += [*_duplicate_ids(every), *_never_firing(db, live)]
    found += [finding for lesson in live for finding in (*_regexes(lesson), *_examples(lesson, match))]
    found += [finding for lesson in live for finding in _rule_examples(lesson, ws.root)]
    return or_ok(found, f"{counted(len(every), 'lesson')}, all in order")


def _about(lesson: Lesson, message: str, remedy: str) -> Finding:
    return problem(f"{lesson['path']}: {message}", remedy, lesson=lesson["id"], path=lesson["path"])


def _duplicate_ids(every: list[Lesson]) -> Iterator[Finding]:
    for _, group in groupby(sorted(every, key=lambda lesson: lesson["id"].lower()), lambda x: x["id"].lower()):
        twins = list(group)
        if len(twins) > 1:
            message = f"duplicate id {twins[0]['id']}, in {', '.join(twin['path'] for twin in twins[:5])}"
            yield problem(message, "give each file an id of its own", lesson=twins[0]["id"])


def _never_firing(db: sqlite3.Connection, live: list[Lesson]) -> Iterator[Finding]:
    """A draft without a command or a file is only waiting for `review`."""
    lost = {lesson["path"] for lesson in lessons_where(db, f"file_id NOT IN ({FINDABLE})")}
    vague = []
    for lesson in (lesson for lesson in live if lesson["state"] == "confirmed"):
        if lesson["path"] in lost:
            yield _about(lesson, "it can never fire, since no action could match it", ADD_TRIGGER)
        elif not any(map(lesson.get, TRIGGERS)):
            vague.append(lesson["id"])
    if vague:
        named = ", ".join(vague[:10]) + (", …" if vague[10:] else "")
        message = f"{counted(len(vague), 'lesson')} without a trigger, which may never fire: {named}"
        yield note(message, f"only its words can fire such a lesson; {ADD_TRIGGER}", lessons=vague)


def _regexes(lesson: Lesson) -> Iterator[Finding]:
    rule = lesson["rule"]
    own = (rule.get("adds") or rule.get("spelled")) if rule else None
    for pattern in dict.fromkeys([*lesson["patterns"], *filter(None, [own])]):
        try:
            re.compile(pattern)
        except (re.error, RecursionError, OverflowError) as error:
            yield _about(lesson, f"the regex {pattern[:80]!r} is refused and can never fire: {error}", "mend it")
            continue
        if is_too_slow(pattern):
            remedy = "remove the repeat within a repeat, such as (a+)+"
            yield _about(lesson, f"the regex {pattern[:80]!r} is refused on some texts, as too slow", remedy)


def _readings(lesson: Lesson, example: str) -> list[Action]:
    """The actions that an example may stand for."""
    kind = lesson["action_type"]
    as_file: Action = {"action": kind if kind == "read" else "write", "target": example, "text": ""}
    if kind in ("write", "read"):
        return [as_file] if " " not in example else [as_file | {"target": "", "text": example}]
    if kind or lesson["commands"] or lesson["exact_command"]:
        return [{"action": kind or "exec", "text": example}]
    if " " not in example and (lesson["paths"] or lesson["exact_file"] or "." in example):
        return [as_file]
    return [{"action": kind, "text": example} for kind in ("exec", "prompt")]


def _rule_examples(lesson: Lesson, root: str) -> Iterator[Finding]:
    rule = lesson["rule"]
    if rule and rule["before"] != "start":
        for failure in example_problems(rule, lesson["must_match"], lesson["must_not_match"], root):
            yield _about(lesson, f"an example fails: {failure}", f"mend it with `scars edit {lesson['id']}`")


def _examples(lesson: Lesson, match: Matcher) -> Iterator[Finding]:
    if lesson["rule"]:
        return

    def fires(action: Action) -> bool:
        return any(found["lesson"] == lesson["id"] for found in match(action))

    how = "its trigger; `scars diagnose --action KIND TEXT` says why"
    for example in lesson["must_match"]:
        if not any(map(fires, _readings(lesson, example))):
            yield _about(lesson, f"must_match fails: it misses {example!r:.200}", f"widen {how}")
    for example in lesson["must_not_match"]:
        if all(map(fires, _readings(lesson, example))):
            yield _about(lesson, f"must_not_match fails: it fires on {example!r:.200}", f"narrow {how}")
