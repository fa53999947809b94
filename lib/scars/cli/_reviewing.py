"""The questions that `scars review` asks at a terminal."""

from __future__ import annotations

import os
import subprocess

import click
from more_itertools import map_reduce

from scars.base.errors import ScarsError
from scars.base.records import Lesson, Record
from scars.cli import mark
from scars.cli._pipes import say
from scars.cli._terminal import cell, console, print_line, print_section, word
from scars.index.index import open_index
from scars.index.lookup import lesson_file, lessons_where, one_lesson
from scars.workspace.workspace import Workspace

QUESTION = "[a]ccept, [r]eject, [e]dit, s[u]persede, [s]kip or [q]uit"
ANSWERS = {"a": "accept", "r": "reject", "e": "edit", "u": "supersede", "s": "skip", "q": "quit"}


def _answer(typed: str) -> str:
    if (answer := ANSWERS.get(typed.strip().lower(), typed.strip().lower())) not in ANSWERS.values():
        raise click.BadParameter(f"type one of {', '.join(ANSWERS)}")
    return answer


def _current(ws: Workspace, path: str) -> Lesson | None:
    """As its file is now: an edit, or an earlier answer, may have changed or retired it."""
    found = lessons_where(open_index(ws), "path = ?", path)
    return found[0] if found and found[0]["state"] != "retired" else None


def _present(lesson: Lesson, items: list[Record], place: str) -> None:
    console.print()
    console.print(cell(f"{place} {lesson['title']}", "bold"))
    rows: list[tuple[object, object]] = [(word(item["reason"]), item["detail"]) for item in items]
    rows += [("says", line) for line in lesson["checklist"] or filter(None, [lesson["advice"]])]
    rows += [(word("problem"), warning) for warning in lesson["warnings"]]
    print_section("", [*rows, ("lesson", cell(f"{lesson['id']} in {lesson['path']}", "dim"))])


def _carry_out(ws: Workspace, lesson: Lesson, answer: str, twin: str | None) -> bool:
    """Whether that settled it."""
    if answer == "edit":
        # The file's name is an argument and no part of the shell's text, so it can run nothing.
        editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
        if subprocess.call(["sh", "-c", f'{editor} "$1"', "sh", lesson_file(ws, lesson)]):
            raise ScarsError(f"{editor} failed; set $EDITOR to your editor")
        return False
    by = None
    if answer == "supersede":
        by = one_lesson(open_index(ws), click.prompt("By which lesson", default=twin and cell(twin).plain))["id"]
        if by == lesson["id"]:
            raise ScarsError("a lesson cannot supersede itself; name the one that replaces it")
    status = {"accept": "accepted", "reject": "rejected", "supersede": "superseded"}[answer]
    click.get_current_context().invoke(mark.command, lesson_id=lesson["id"], status=status, by=by)
    return True


def _ask(ws: Workspace, items: list[Record], place: str) -> str:
    twin = next((item["other"] for item in items if "other" in item), None)
    while lesson := _current(ws, items[0]["path"]):
        _present(lesson, items, place)
        answer: str = click.prompt(QUESTION, default="skip", show_default=False, value_proc=_answer)
        try:
            if answer in ("skip", "quit") or _carry_out(ws, lesson, answer, twin):
                return answer
        except ScarsError as error:
            say(str(error))
    return "gone"


def go_through(ws: Workspace, items: list[Record]) -> None:
    by_lesson, settled = map_reduce(items, lambda item: item["path"]), 0
    for number, reasons in enumerate(by_lesson.values(), 1):
        if (answer := _ask(ws, reasons, f"[{number}/{len(by_lesson)}]")) == "quit":
            break
        settled += answer != "skip"
    console.print()
    print_line(f"{settled} settled, {len(by_lesson) - settled} left.", "bold")
