"""`scars edit`."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING, Any

import click

from scars.base import ScarsError, files
from scars.cli._editor import open_in_editor
from scars.cli._lesson_options import as_typed, lesson_options, split_conditions
from scars.cli._options import current_workspace
from scars.cli._pipes import complain, say
from scars.index.index import open_index
from scars.index.lookup import lesson_file, one_lesson
from scars.learn.authoring.changing import with_changes
from scars.learn.authoring.examples import example_problems
from scars.learn.authoring.vetting import vet
from scars.learn.teach import storable
from scars.lessons.reading import parse_lesson
from scars.rules.checking import KEYS

if TYPE_CHECKING:
    from scars.base.records import Lesson, Record
    from scars.workspace.workspace import Workspace

# These add to what the lesson has. Any other option replaces its field.
GROWING = ("except", "must_match", "must_not_match")


def _fields_named(options: tuple[str, ...]) -> list[str]:
    """`unless-ran` → unless_ran, `file` → files."""
    parameters = click.get_current_context().command.params
    names = {spelling.lstrip("-"): str(parameter.name) for parameter in parameters for spelling in parameter.opts}
    fields = []
    for option in options:
        field = names.get(option.lstrip("-").replace("_", "-").lower(), option)
        if field not in names.values() or field in ("title", "unset", "lesson_id"):
            raise click.UsageError(f"--unset takes the name of an option, such as unless-ran, and not {option!r}.")
        fields.append(field)
    return fields


def _changes(ws: Workspace, lesson: Lesson, given: Record, unset: list[str]) -> tuple[Record, list[str]]:
    """The fields to write, and remarks for the author."""
    old: Record = {**lesson, **(lesson["rule"] or {})}
    for name in GROWING:
        if name in given and name not in unset:
            given[name] = list(dict.fromkeys(old.get(name, []) + given[name]))
    conditions, fields = split_conditions(given, has_rule=bool(lesson["rule"]))
    emptied = [name for name in unset if not (lesson["rule"] and name in KEYS)]
    changes = dict.fromkeys(emptied) | storable(fields)
    if not lesson["rule"] and not conditions:
        return changes, []
    kept = {key: value for key, value in (lesson["rule"] or {}).items() if key not in unset}
    now: Record = old | changes
    vetted = vet(
        ws, now["title"], kept | conditions, now["must_match"] or [], now["must_not_match"] or [], not lesson["rule"]
    )
    if vetted.rule != lesson["rule"]:
        changes["rule"] = vetted.rule
    return changes, vetted.remarks


def _edit_by_hand(ws: Workspace, path: str) -> None:
    if not (sys.stdin.isatty() or "VISUAL" in os.environ or "EDITOR" in os.environ):
        raise ScarsError(f"name what to change, as in `scars edit ID --then advise`, or edit {ws.relative(path)}")
    open_in_editor(path)
    lesson = parse_lesson(files.read_clean(path), path)
    problems = list(lesson["warnings"])
    if lesson["rule"]:
        problems += example_problems(lesson["rule"], lesson["must_match"], lesson["must_not_match"], ws.root)
    for problem in problems:
        complain(f"{ws.relative(path)}: {problem}")


@click.command()
@click.argument("lesson_id", metavar="ID")
@click.option("--title", help="The rule in one line.")
@lesson_options
@click.option("--unset", multiple=True, metavar="OPTION", help="Take out what this option set, as in --unset branch.")
def command(lesson_id: str, unset: tuple[str, ...], **options: Any) -> None:
    """Change a lesson, with the options of `scars add`, or with none in $VISUAL or $EDITOR.

    An option replaces what the lesson had; --except, --breaks and --allows add to it. A rule that would fail its
    examples is left as it was.

    \b
    Examples:
      scars edit 7K3Q --except 'npm view' --allows 'npm view zod'
      scars edit 7K3Q --then advise
    """
    ws = current_workspace()
    lesson = one_lesson(open_index(ws), lesson_id)
    path = lesson_file(ws, lesson)
    given = as_typed(options)
    if "title" in given:
        given["title"] = " ".join(given["title"].split())
        if not given["title"]:
            raise ScarsError("a lesson needs a title")
    if given or unset:
        changes, remarks = _changes(ws, lesson, given, _fields_named(unset))
        files.edit(path, lambda text: with_changes(text, changes, lesson["title"]))
        for remark in remarks:
            say(remark)
    else:
        _edit_by_hand(ws, path)
    open_index(ws, "files")  # an editor may leave the folder's time alone, and a tool hook looks no closer
