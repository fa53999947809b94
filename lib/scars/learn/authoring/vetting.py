"""The checks that every written rule goes through, whether a person, the agent or `learn.command` wrote it."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from scars.base import ScarsError, regex_guard
from scars.base.places import is_inside
from scars.learn.authoring.examples import check_examples
from scars.learn.authoring.past import Past, describe, try_on_past
from scars.learn.authoring.pausing import is_reminder
from scars.lessons.writing import yaml_value
from scars.privacy.redact import redact
from scars.rules.checking import KEYS, checked_rule
from scars.rules.needles import needles

if TYPE_CHECKING:
    from scars.base.records import Record, Rule
    from scars.workspace.workspace import Workspace

ONLY_ADVISES = (
    "It advises and does not pause: it fires on routine work, and cannot tell whether that was done right."
    " If every such call is wrong, `scars edit ID --then pause`;"
    " else give it a condition too (--adds, --unless-ran, --unless-asked)."
)
OFTEN = "That is often. If those calls were right, narrow it with `scars edit`."
OFTEN_SHARE = 0.01
OFTEN_FIRINGS = 10
OPTION_NAMES = {"commands": "command", "files": "file", "tools": "tool"}


class Vetted(NamedTuple):
    rule: Rule
    remarks: list[str]  # for its author


def vet(
    ws: Workspace, title: str, conditions: Record, breaking: Sequence[str], allowed: Sequence[str], is_new: bool = True
) -> Vetted:
    """The rule as it should be saved, or ScarsError. One that pauses already is never turned into advice."""
    try:
        rule = checked_rule(_as_meant(_from_the_root(conditions, ws.root)))
    except ScarsError as error:
        raise ScarsError(_in_options(str(error))) from None
    regex = rule.get("adds") or rule.get("spelled")
    if regex and is_too_slow(regex):
        raise ScarsError("the regex is too slow on some texts; remove the repeat within a repeat, such as (a+)+")
    _refuse_secrets(rule)
    _refuse_regexes(rule)
    if breaking or allowed:
        check_examples(rule, breaking, allowed, ws.root)
    if rule["before"] == "start":
        return Vetted(rule, [])
    past = Past() if ws.bare else try_on_past(ws, rule)
    remarks = [describe(past)]
    if is_new and "then" not in rule and is_reminder(rule, title, past):
        return Vetted({**rule, "then": "advise"}, [*remarks, ONLY_ADVISES])
    if rule.get("then") != "advise" and past.firings > max(OFTEN_FIRINGS, OFTEN_SHARE * past.calls):
        remarks.append(OFTEN)
    return Vetted(rule, remarks)


def is_too_slow(pattern: str) -> bool:
    """A long run that fails at its very end is what makes a regex backtrack."""
    try:
        for unit in dict.fromkeys(["a", "1", " ", "a ", *filter(str.isalnum, pattern[:40])]):
            regex_guard.search(pattern, f"{needles(pattern)[0]}{unit * 40}\0")
    except TimeoutError:
        return True
    return False


def _in_options(message: str) -> str:
    """`unless_ran` → --unless-ran, and `before: run` → --before run."""
    for key in KEYS:
        option = "--" + OPTION_NAMES.get(key, key.replace("_", "-"))
        message = re.sub(rf"`{key}(?::( \w+))?`", rf"{option}\1", message)
    return message


def _as_meant(conditions: Record) -> Record:
    """Fills in what an author takes for granted."""
    meant = {"before": _moment(conditions)} | conditions
    if meant["before"] == "start" and meant.get("then") == "advise":
        del meant["then"]
    if meant["before"] == "edit" and meant.keys() <= {"before", "then"}:
        meant["files"] = ["*"]
    return meant


def _moment(conditions: Record) -> str:
    """What `--before` most likely is when it was left out."""
    if conditions.keys() & {"commands", "typed", "unquoted"}:
        return "run"
    if "tools" in conditions:
        return "tool"
    if "unless_ran" in conditions or "unless_changed" in conditions:
        return "finish"
    return "edit"


def _from_the_root(conditions: Record, root: str) -> Record:
    """Agents know files by their absolute paths, which would mean nothing in another clone."""

    def relative(item: object) -> object:
        if isinstance(item, str) and os.path.isabs(item) and is_inside(item, root):
            return os.path.relpath(item, root)
        return item

    changed = dict(conditions)
    for key in ("files", "except", "unless_changed"):
        if isinstance(conditions.get(key), list):
            changed[key] = [relative(item) for item in conditions[key]]
    return changed


def _refuse_regexes(rule: Rule) -> None:
    """Read as words, they would silently match nothing."""
    conditions: Record = dict(rule)
    for key in ("commands", "files", "tools", "except", "unless_ran", "unless_changed"):
        for pattern in conditions.get(key, []):
            if re.search(r"\\[sbdw.]|^\^|\(\S*\||\(\?", pattern):
                option = _in_options(f"`{key}`")
                raise ScarsError(
                    f"{option} takes plain words and globs, and no regex such as {pattern[:80]!r};"
                    " repeat the option for each alternative"
                )


def _refuse_secrets(rule: Rule) -> None:
    """The log redacts what it stores, and a redacted condition would silently match nothing."""
    for key, value in rule.items():
        written = yaml_value(value)
        if redact(written) != written:
            raise ScarsError(
                f"`{key}` holds what looks like a secret, so nothing was saved;"
                " match its name or shape and leave out any value, as in --adds 'AKIA[A-Z0-9]+'"
            )
