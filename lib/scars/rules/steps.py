"""An action → what it does, in order: the commands that it runs, the files that it edits or reads, its tool."""

from __future__ import annotations

import os

from scars.rules.step import Step, project_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action


def steps(action: Action, root: str) -> list[Step]:
    kind = action.get("action")
    folder = os.path.normpath(os.path.join(root, action.get("cwd") or ""))
    found = []
    if kind == "exec":
        from scars.rules.shell_steps import shell_steps  # most other calls never need the shell's grammar

        found = shell_steps(action.get("text") or "", folder, root)
    elif kind in ("write", "read") and action.get("target"):
        found = [_file_step(action, folder, root)]
    if action.get("tool"):
        found.append(Step("tool", folder))
    for position, step in enumerate(found):
        step.position = position
    return found


def for_each_operand(run: Step, root: str) -> list[Step]:
    """A command once for each file that it may name, as `git add a b` names two."""
    from scars.rules.shell.commands import without_free_text

    if not run.command or run.folder is None or run.command.argv[:1] in (["echo"], ["printf"]):
        return []
    found = []
    for word in without_free_text(run.command.argv)[1:]:
        if word and not word.startswith("-") and "\0" not in word:
            step = Step("run", run.folder)
            step.command = run.command
            step.branch = run.branch
            step.position = run.position
            step.path = project_path(os.path.normpath(os.path.join(run.folder, os.path.expanduser(word))), root)
            found.append(step)
    return found


def _file_step(action: Action, folder: str, root: str) -> Step:
    step = Step("edit" if action["action"] == "write" else "read", folder)
    step.set_file(os.path.normpath(os.path.join(folder, os.path.expanduser(action["target"]))), root)
    if step.kind == "read":
        return step
    step.added = action.get("text") or ""
    step.old = action["old"] if isinstance(action.get("old"), str) else ""
    step.whole = action.get("whole") is True
    step.removes = action.get("deleted") is True
    step.lines = action["lines"] if isinstance(action.get("lines"), list) else []
    if isinstance(action.get("created"), bool):
        step.created = action["created"]
    elif step.old or step.removes:
        step.created = False
    return step


def is_project_edit(step: Step) -> bool:
    """Scratch files elsewhere, kept output and a saved lesson are no work on the project."""
    if step.kind != "edit" or step.captures or step.path.startswith(("/", ".git/")):
        return False
    return not is_lesson_file(step.path)


def is_lesson_file(path: str) -> bool:
    return path.endswith(".md") and "/lessons/" in path
