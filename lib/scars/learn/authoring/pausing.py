"""Tells a ban from a reminder. "Never run npm" is broken by its call; "write short commit messages" only falls due.

A reminder that paused would stop every commit, good or bad.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from scars.language import word_list
from scars.rules.shell.commands import simple_commands
from scars.rules.shell.programs import is_check

if TYPE_CHECKING:
    from scars.base.records import Record, Rule
    from scars.learn.authoring.past import Past

# With any key but these, a rule can tell a call that breaks it from one that keeps it.
ONLY_NAMING = {"before", "commands", "files", "tools", "except"}
BUSY_SHARE = 0.25
BUSY_SESSIONS = 3


def is_reminder(rule: Rule, title: str, past: Past) -> bool:
    """Whether the rule fires on routine work, and cannot tell if that work was done as the title asks."""
    if rule["before"] == "start" or not rule.keys() <= ONLY_NAMING:
        return False
    if rule["before"] == "finish":
        return True
    is_busy = len(past.fired_in) >= max(BUSY_SESSIONS, BUSY_SHARE * len(past.sessions))
    if "commands" in rule:
        return "files" not in rule and any(
            _only_falls_due(rule, pattern, title, is_busy) for pattern in rule["commands"]
        )
    if rule["before"] == "edit":
        return not _protects(title) and not _forbids_the_file(title, rule.get("files", []))
    return is_busy and not _forbids(title)


def trigger_remarks(fields: Record) -> list[str]:
    """For a lesson without a rule, whose priority makes it pause whatever it matches."""
    if fields.get("priority") not in ("high", "critical"):
        return []
    return [
        f"It will pause a `{pattern}` in every session, right or wrong. A rule can tell which: see `scars add --help`."
        for pattern in fields.get("keywords", []) + fields.get("commands", [])
        if _is_everyday(pattern)
    ]


def _is_everyday(pattern: str) -> bool:
    return " ".join(pattern.removesuffix("*").split()) in word_list("authoring", "everyday_commands")


def _only_falls_due(rule: Rule, pattern: str, title: str, is_busy: bool) -> bool:
    if "except" in rule:  # it names the right way
        return False
    if _is_everyday(pattern):
        return True
    # A bare `npm` or `make` stands for the program, and not for its default build.
    is_usual = is_busy or any(is_check(argv) or "build" in argv for argv in simple_commands(pattern))
    return is_usual and not _forbids(title) and not _says(title, word_list("authoring", "prefers"))


def _protects(title: str) -> bool:
    """Whether it forbids the edit itself. "No SQL in views" does not."""
    if _says(title, word_list("authoring", "protected")):
        return True
    return _forbids(title) and _says(title, word_list("authoring", "editing"))


def _forbids_the_file(title: str, globs: list[str]) -> bool:
    """As in "Never write .env": after the negation and its verb comes the file itself."""
    found = re.match(r"(?:never|do not|don['’]t) \w+ (?:to |into )?(?:the |any )?[`'\"]?([^\s`'\"]+)", title.lower())
    return bool(found and found[1].strip("*/.,") in [glob.lower().strip("*/.") for glob in globs])


def _forbids(title: str) -> bool:
    lists = (("common", "negations"), ("common", "replaces"), ("authoring", "forbids"))
    return any(_says(title, word_list(*name)) for name in lists)


def _says(title: str, words: tuple[str, ...]) -> bool:
    said = title.casefold().replace("’", "'")
    return any(re.search(rf"(?<![a-z]){re.escape(word)}(?![a-z])", said) for word in words)
