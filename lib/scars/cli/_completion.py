"""Lesson ids for the shell's completion."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from scars.base import ScarsError
from scars.cli._options import any_workspace

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

NAMES_A_LESSON = ("lesson_id", "lesson_ids", "lesson", "by", "supersedes")
MAX_OFFERED = 500


class LessonId(click.types.StringParamType):
    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem

        from scars.base.plain_text import plain
        from scars.index.index import open_index
        from scars.index.lookup import lessons_where

        starts = f"instr(upper(id), upper(?)) = 1 ORDER BY id DESC LIMIT {MAX_OFFERED}"
        try:
            with ctx:
                lessons = lessons_where(open_index(any_workspace(), "folders"), starts, incomplete)
        except (ScarsError, OSError):
            return []
        # Bash puts an offer on the command line unquoted, so an id must hold nothing that a shell would act on.
        harmless = [lesson for lesson in lessons if all(c.isalnum() or c in "-_." for c in lesson["id"])]
        return [CompletionItem(lesson["id"], help=plain(lesson["title"], 60)) for lesson in harmless]


def complete_lesson_ids(command: click.Command) -> None:
    for parameter in command.params:
        if parameter.name in NAMES_A_LESSON and parameter.type is click.STRING:
            parameter.type = LessonId()
