"""The questions that `scars review` asks at a terminal."""

from __future__ import annotations

import click
from more_itertools import map_reduce

from scars.base import ScarsError
from scars.base.records import Lesson
from scars.cli import mark
from scars.cli._editor import open_in_editor
from scars.cli._pipes import say
from scars.cli._terminal import cell, console, print_line, print_section, word
from scars.index.index import open_index
from scars.index.lookup import lesson_file, lessons_where
from scars.lessons.writing import yaml_value
from scars.stats.review import Item
from scars.workspace.workspace import Workspace

QUESTION = "[a]ccept, [r]eject, [e]dit, s[u]persede, [s]kip or [q]uit"
ANSWERS = {"a": "accept", "r": "reject", "e": "edit", "u": "supersede", "s": "skip", "q": "quit"}


def _answer(typed: str) -> str:
    answer = ANSWERS.get(typed.strip().lower(), typed.strip().lower())
    if answer not in ANSWERS.values():
        raise click.BadParameter(f"type one of {', '.join(ANSWERS)}")
    return answer


def _current(ws: Workspace, path: str) -> Lesson | None:
    """As its file is now: an edit, or an earlier answer, may have changed or retired it."""
    found = lessons_where(open_index(ws), "path = ?", path)
    return found[0] if found and found[0]["state"] != "retired" else None


def _rows(lesson: Lesson) -> list[tuple[object, object]]:
    rows: list[tuple[object, object]] = [("says", line) for line in lesson["checklist"] or [lesson["advice"]] if line]
    if lesson["rule"]:
        rows.append(("rule", yaml_value(lesson["rule"])))
    rows += [(word("problem"), warning) for warning in lesson["warnings"]]
    place = f"{lesson['id']}, {lesson['state']}, of {lesson['date'] or 'no date'}, in {lesson['path']}"
    return [*rows, ("lesson", cell(place, "dim"))]


def _present(lesson: Lesson, other: Lesson | None, items: list[Item], place: str) -> None:
    console.print()
    console.print(cell(f"{place} {lesson['title']}", "bold"))
    print_section("", [*((word(item["reason"]), item["detail"]) for item in items), *_rows(lesson)])
    if other:
        print_section(cell(f"The other: {other['title']}"), _rows(other))


def _carry_out(ws: Workspace, lesson: Lesson, answer: str, other: Lesson | None) -> bool:
    """Whether that settled it."""
    if answer == "edit":
        open_in_editor(lesson_file(ws, lesson))
        return False
    by = None
    if answer == "supersede":
        # An earlier answer may have confirmed this lesson since the pair was made.
        is_fair = other and (lesson["state"] == "draft" or other["state"] == "confirmed")
        by = click.prompt("By which lesson", default=cell(other["id"]).plain if other and is_fair else None)
    status = {"accept": "accepted", "reject": "rejected", "supersede": "superseded"}[answer]
    click.get_current_context().invoke(mark.command, lesson_ids=(lesson["id"],), status=status, by=by)
    return True


def _ask(ws: Workspace, items: list[Item], place: str) -> str:
    # An earlier answer may have retired the other side of a pair, which settles that pair.
    items = [item for item in items if "other_path" not in item or _current(ws, item["other_path"])]
    others = [_current(ws, item["other_path"]) for item in items if "other_path" in item]
    other = others[0] if others else None
    while items and (lesson := _current(ws, items[0]["path"])):
        _present(lesson, other, items, place)
        answer: str = click.prompt(QUESTION, default="skip", show_default=False, value_proc=_answer)
        try:
            if answer in ("skip", "quit") or _carry_out(ws, lesson, answer, other):
                return answer
        except ScarsError as error:
            say(str(error))
    return "gone"


def go_through(ws: Workspace, items: list[Item]) -> None:
    by_lesson = map_reduce(items, lambda item: item["path"])
    settled = 0
    for number, reasons in enumerate(by_lesson.values(), 1):
        answer = _ask(ws, reasons, f"[{number}/{len(by_lesson)}]")
        if answer == "quit":
            break
        settled += answer != "skip"
    console.print()
    print_line(f"{settled} settled, {len(by_lesson) - settled} left.", "bold")
