"""A trap, the rule that knows the call which would hit it, and the sentence that tells of it.

The sentences are ours. All that is filled into them was typed by the agent, and never comes from a tool's output.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from scars.base.events import present
from scars.traps.keys import KEY_PREFIX

if TYPE_CHECKING:
    from scars.base.records import Event, Rule

# The error names a part of the call, so one sighting is proof.
NAMED = {
    "program": "`{call}` is not installed here, or not on the PATH.",
    "flag": "`{call}` fails here: there is no such option.",
    "refused": "`{call}` is refused here: that option is not allowed.",
    "subcommand": "`{call}` fails here: there is no such command.",
    "value": "`{call}` fails here: `{name}` is not known.",
    "module": "`{call}` has no module `{name}` here.",
    "ignored": "`{name}` is ignored by git, so `git add` refuses it.",
    "glob": "The shell is zsh: quote paths with [brackets] or (parentheses), URLs, and globs that may match nothing.",
    "equals": "The shell is zsh: quote a word that starts with =, as in echo '==='.",
    "input": "The tool `{call}` does not know `{name}` here: use a name that it lists.",
    "launcher": "`{call}` fails here when it is started that way.",
    "managed": "`{call}` is refused outside a virtual environment here.",
    "nested": "`{call}` does not start from inside an agent's session.",
}
# Lasting facts of the place, which no single call gives away. Only the brief can tell of them.
STANDING = {
    "sandbox": "Calls such as `{call}` are not permitted, as in a sandbox: ask for approval where one needs it.",
    "repository": "Do not guess the repository's owner or name: `gh repo view --json nameWithOwner` prints it.",
    "sed": "This is BSD sed: write `sed -i ''`, and no GNU extensions.",
    "variable": "The shell is zsh: `status` and `path` cannot be used as variables.",
    "bash": "This shell has no `mapfile` and no `declare -A`.",
    "sleep": "The host refuses a command that starts with a long `sleep`: wait in the background instead.",
}
# These may have been bad luck, so they wait for a second session.
RECURRING = {
    "failure": "`{call}` keeps failing here in the same way.",
    "tool": "The tool `{call}` has been missing here: check that you have it.",
    "broken": "The tool `{call}` keeps failing here in the same way.",
    "parameter": "The tool `{call}` has no parameter `{name}`.",
    "large": "`{name}` is too large to read at once: ask for a range of lines.",
    "network": "Commands such as `{call}` could not reach the network: they may need approval.",
    "ssh": "The SSH key was refused for `{call}`: tell the user, rather than retry.",
    "terminal": "There is no terminal here, so commands such as `{call}` cannot ask questions.",
    "signing": "Commits could not be signed from the agent's shell: tell the user, rather than retry.",
    "untrusted": "`{call}` does not trust a new folder here until the user allows it.",
    "message": "Commit messages are linted here: keep to the project's format and line lengths.",
    "protected": "The remote refused `{call}` by its branch rules: it wants a pull request, checked and reviewed.",
    "folder": "The shell stays in its folder from call to call: `cd` by an absolute path.",
    "backticks": "Backticks in double quotes are run by the shell: use single quotes or a quoted heredoc.",
}
TITLES = NAMED | STANDING | RECURRING
# One lesson each, whichever command met them.
_OF_THE_PLACE = {*STANDING, *RECURRING, "glob", "equals"} - {"failure", "tool", "broken", "parameter", "large"}
_BY_CALL = ("program", "flag", "refused", "subcommand", "value", "launcher", "managed", "nested", "failure")


class Trap(NamedTuple):
    kind: str
    call: str  # the telling words of the command, or the tool
    name: str = ""  # what the error names; for a `failure`, a checksum of the error
    unless: str = ""  # the option, variable or `cd` with which the same command worked

    @property
    def key(self) -> str:
        if self.kind in _OF_THE_PLACE:
            return KEY_PREFIX + self.kind
        if self.kind == "value":
            return f"{KEY_PREFIX}value:{self.call}"
        return f"{KEY_PREFIX}{self.kind}:{self.call} {self.name}".rstrip()

    @property
    def is_proven(self) -> bool:
        """Whether one sighting is enough."""
        return self.kind not in RECURRING or bool(self.unless)

    @property
    def title(self) -> str:
        if self.unless:
            return f"`{self.call}` fails here without `{self.unless}`."
        return TITLES[self.kind].format(call=self.call, name=self.name)

    @property
    def rule(self) -> Rule:
        if self.kind in _BY_CALL and self.unless:
            return {"before": "run", "typed": [self.call], "unless_typed": [self.unless]}
        if self.kind in _BY_CALL:
            return {"before": "run", "typed": [self.call]}
        if self.kind == "module":
            return {"before": "run", "typed": [self.call], "imports": [self.name]}
        if self.kind == "ignored":
            return {"before": "run", "commands": ["git add"], "files": [self.name], "except": ["git add --force"]}
        if self.kind in ("glob", "equals"):
            return {"before": "run", "unquoted": [self.kind]}
        if self.kind in ("tool", "broken"):
            return {"before": "tool", "tools": [self.call]}
        if self.kind == "input":
            return {"before": "tool", "tools": [self.call], "input": [self.name]}
        return {"before": "start"}

    def fields(self) -> Event:
        """As a trigger carries it."""
        return present(pattern_key=self.key, trap=self.kind, call=self.call, name=self.name, unless=self.unless)


class Found(NamedTuple):
    trap: Trap
    words: list[str]  # of the command that hit it; none for another tool
    line: str  # of the output


def trap_of(trigger: Event) -> Trap | None:
    kind, call = trigger.get("trap", ""), trigger.get("call", "")
    name, unless = trigger.get("name", ""), trigger.get("unless", "")
    if not all(isinstance(value, str) for value in (kind, call, name, unless)):
        return None
    return Trap(kind, call, name, unless) if call.strip() and kind in TITLES else None
