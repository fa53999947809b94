"""Whether a ban that has no cue only steers the task at hand. Kept, it would pause good work for ever."""

from __future__ import annotations

import re

from scars.language import listed
from scars.notice.plain.tokens import roles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Rule
    from scars.notice.plain.reader import Statement


def only_steers(rule: Rule, statement: Statement) -> bool:
    if _guards_files(rule):
        return False
    if _goes_on_to_the_task(statement):
        return True
    said = {role for clause in statement.clauses for role in roles(clause.main)}
    is_a_choice = any("instead" in clause.phrases for clause in statement.clauses)
    if "adds" in rule:
        return is_a_choice and listed.has(listed.searchable(statement.text), "durable", "here")
    if rule["before"] == "edit":  # "edit a.py, not b.py"; "don't write that into the README"
        return is_a_choice or said.isdisjoint(("edit", "create", "access"))
    return is_a_choice and "use" not in said and _picks_another_task(rule, statement)


def _guards_files(rule: Rule) -> bool:
    """A whole folder, or what stays out of commits, is seldom named for one task."""
    files = [] if "adds" in rule else rule.get("files", [])
    return any("commands" in rule or "." not in glob.rpartition("/")[2] for glob in files)


def _goes_on_to_the_task(statement: Statement) -> bool:
    """ "Don't commit, just show me the diff"; but not "don't use npm, just use pnpm"."""
    later = re.split(r"[,;，；—]| - ", listed.searchable(statement.text))[1:]
    goes_on = any(listed.after_opening(clause.strip(), "durable", "steers") is not None for clause in later)
    return goes_on and not statement.advised


def _picks_another_task(rule: Rule, statement: Statement) -> bool:
    """ "Run make build, not make test"; but not "run pnpm test, not npm test", which is one task done another way."""
    tasks = {command.split()[-1] for command in rule.get("commands", []) if " " in command}
    advised = {word for token in statement.advised for word in token.text.split()}
    return bool(tasks and advised) and tasks.isdisjoint(advised)
