"""A command line → its steps. It follows `cd`, plain variables and a change of branch from command to command."""

from __future__ import annotations

import os
import re

from scars.rules.shell import files
from scars.rules.shell.commands import commands
from scars.rules.shell.wrappers import is_assignment, leads_elsewhere
from scars.rules.step import Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.rules.shell.syntax import Command

MAX_VALUE_CHARS = 4096
_TOP_LEVEL = "$(git rev-parse --show-toplevel)"


def shell_steps(text: str, folder: str, root: str) -> list[Step]:
    shell = _Shell(folder, root)
    found = []
    for command in commands(text):
        found += shell.steps_of(command)
        shell.follow(command)
    return found


class _Shell:
    """What the commands so far have set up for the next one."""

    def __init__(self, folder: str, root: str) -> None:
        self.root = root
        self.folders: dict[tuple[int, ...], str | None] = {(): folder}  # by subshell
        self.variables = {"HOME": os.path.expanduser("~"), "CLAUDE_PROJECT_DIR": root}
        self.branch: str | None = None

    def steps_of(self, command: Command) -> list[Step]:
        """Edits come before the run, so that `pytest > log` has run since its own edit."""
        folder = self.folder_of(command)
        found = []
        for path in files.reads(command):
            found += self.file_step("read", path, folder)
        for edit in files.edits(command):
            for step in self.file_step("edit", edit.path, folder):
                step.added, step.old, step.whole = edit.added, edit.old, edit.whole
                step.removes, step.captures = edit.removes, edit.captures
                found.append(step)
        if command.argv[:2] == ["git", "-C"] and len(command.argv) > 2:
            folder = self.place(command.argv[2], folder)
        if command.layers or command.via:
            found.append(Step("run", folder))
        for step in found:
            step.command, step.branch = command, self.branch
        return found

    def file_step(self, kind: str, path: str, folder: str | None) -> list[Step]:
        place = self.place(path, folder)
        if place is None:
            return []
        step = Step(kind, folder)
        step.set_file(place, self.root)
        return [step]

    def follow(self, command: Command) -> None:
        name, *arguments = command.argv or [""]
        if name in ("cd", "pushd", "popd"):
            target = next((word for word in arguments if word == "-" or not word.startswith("-")), "~")
            is_known = name != "popd" and target != "-"
            back = self.root if self.folder_of(command) else None
            self.folders[command.scope] = self.place(target, self.folder_of(command)) if is_known else back
        elif name in ("", "export", "local"):
            for assignment in filter(is_assignment, command.via + arguments):
                variable, _, value = assignment.partition("=")
                self.variables[variable] = self.expanded(value, self.folder_of(command))[:MAX_VALUE_CHARS]
        elif name == "git":
            self.branch = _branch_after(arguments) or self.branch

    def folder_of(self, command: Command) -> str | None:
        if any(map(leads_elsewhere, command.layers[:-1])):
            return None
        scope = command.scope
        while scope not in self.folders:
            scope = scope[:-1]
        return self.folders[scope]

    def place(self, path: str, folder: str | None) -> str | None:
        """None where that depends on what we cannot see."""
        path = os.path.expanduser(self.expanded(path, folder).replace("\0", ""))
        if folder is None or path.startswith(("$", "`")):
            return None
        return os.path.normpath(os.path.join(folder, path))

    def expanded(self, word: str, folder: str | None) -> str:
        if "$" not in word:
            return word
        word = word.replace(_TOP_LEVEL, self.root).replace("$(pwd)", "$PWD")
        known = self.variables | {"PWD": folder or "$PWD"}
        return re.sub(r"\$(\w+)|\$\{(\w+)\}", lambda use: known.get(use[1] or use[2], use[0]), word)


def _branch_after(arguments: list[str]) -> str | None:
    """The branch that `git checkout` or `git switch` leaves checked out."""
    if arguments[:1] not in (["checkout"], ["switch"]) or "--" in arguments:
        return None
    names = [word for word in arguments[1:] if not word.startswith("-")]
    creates = not {"-b", "-B", "-c", "-C", "--create"}.isdisjoint(arguments)
    if creates or arguments[0] == "switch":
        return names[0] if names else None
    is_branch = len(names) == 1 and "." not in names[0]  # `git checkout a.py` restores a file
    return names[0] if is_branch else None
