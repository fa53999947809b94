"""The phrases that narrow a ban: "unless I ask", "without running X", "in tests", "except P", "to main"."""

from __future__ import annotations

import re
from itertools import dropwhile

from scars.language import LANGUAGES, word_list
from scars.notice.plain import practices, things
from scars.notice.plain.duties import due_steps, steps
from scars.notice.plain.tokens import JOINS, Token, roles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Rule

_GOOD_FOR_ANYTHING = ("cat", "grep", "sed", "awk", "find", "curl", "wget", "echo")
_NAME_NOTHING = ("git", "run", "create", "add", "src")


def qualified(rule: Rule, marker: str, said: list[Token], homes: list[str], is_replaced: bool) -> list[Rule]:
    """The rule under one more condition. Nothing if a program cannot tell whether that holds."""
    phrase = [token for token in said if token.role not in JOINS]
    if not phrase:
        return [rule] if marker == "for" else []
    if marker in ("unless", "before") or (marker == "except" and "asked" in roles(phrase)):
        return _unless(rule, list(dropwhile(lambda token: token.role in JOINS, said)))
    if marker == "except":
        spared = _globs(phrase) if rule["before"] != "run" else steps(phrase)
        return [rule | {"except": rule.get("except", []) + spared}] if spared else []
    if marker == "in" and (placed := _placed(rule, phrase)):
        return placed
    if marker == "in" and homes and "adds" in rule:
        return [rule]
    if _is_one_job_of_many(rule, phrase):
        return []
    is_purpose = marker == "for" or (marker == "in" and is_replaced and rule["before"] == "run")
    return [rule] if is_purpose and _has_one_use(rule, is_replaced) else []


def _is_one_job_of_many(rule: Rule, phrase: list[Token]) -> bool:
    """ "Use `jq` instead of `grep` for JSON" leaves `grep` all its other work."""
    has_a_name = any(token.role == "word" and token.text[0].isupper() for token in phrase)
    return has_a_name and any(command in _GOOD_FOR_ANYTHING for command in rule.get("commands", []))


def _has_one_use(rule: Rule, is_replaced: bool) -> bool:
    """Whether "for ..." only says what the thing is good for. `print` and `Any` have many uses; `pip` has one."""
    if not is_replaced:
        return False
    return rule["before"] == "run" or bool(re.search(r"\w\\[.(]\\?[\w{]", rule.get("adds", "")))


def _unless(rule: Rule, phrase: list[Token]) -> list[Rule]:
    if "asked" in roles(phrase):
        return [rule | {"unless_asked": asking_words(rule)}] if "adds" not in rule else []
    return [rule | {"unless_ran": step} for step in due_steps(phrase)] if phrase[0].role == "run" else []


def _placed(rule: Rule, phrase: list[Token]) -> list[Rule]:
    names = {token.text for token in phrase if token.role != "file"}
    if names == {"main"}:
        return _on_main(rule)
    if rule["before"] == "run":
        is_about_git = names <= {"commit", "push", "pull_request"}
        return [rule] if is_about_git and rule["commands"][0].startswith("git ") and "files" not in rule else []
    if "adds" not in rule:
        return []
    if names == {"anywhere"} or (names == {"commit"} and "import" not in rule["adds"]):
        return [rule]
    if names == {"production"}:
        return [rule | {"except": list(practices.TESTS)}]
    globs = _globs(phrase)
    return [rule | {"files": globs}] if globs else []


def _on_main(rule: Rule) -> list[Rule]:
    on_it: Rule = rule | {"branch": list(practices.MAIN_BRANCHES)}
    commands = rule.get("commands", [])
    if not commands or not commands[0].startswith("git push"):
        return [on_it] if commands == practices.ACTS["commit"] or len(rule) == 1 else []
    targets = practices.MAIN_BRANCHES
    named: Rule = rule | {"commands": [f"{command} {target}" for command in commands for target in targets]}
    # With no branch named, it pushes the one that is checked out.
    return [named, on_it | {"except": [*named["commands"], "git push */*", "git push origin v*", "git push --tags"]}]


def _globs(phrase: list[Token]) -> list[str]:
    """The files that a phrase names. Nothing if it names anything else."""
    globs: list[str] = []
    for token in phrase:
        if token.role == "path":
            globs += things.as_globs(token.text)
        elif token.text in practices.PLACES:
            globs += practices.PLACES[token.text]
        elif token.role != "file":
            return []
    return globs


def asking_words(rule: Rule) -> list[str]:
    """The words by which the user would ask for it, or agree to it."""
    words: list[str] = []
    patterns = [] if "files" in rule else rule.get("commands", [])
    acts = [act for act, commands in practices.ACTS.items() if any(each.startswith(commands[0]) for each in patterns)]
    for act in acts:
        for name in (act, *practices.IMPLIED_BY.get(act, ())):
            words += [phrase for language in LANGUAGES for phrase in word_list("practices", name, language)[:1]]
    for pattern in rule.get("files") or patterns:
        named = [word for word in re.findall(r"[^\W_][\w-]+", pattern) if word not in _NAME_NOTHING]
        named = [word for word in named if word not in things.listed("extensions")] or named
        words += [*named[-2:], *(other for word in named for other in practices.ALSO_ASKED_AS.get(word, ()))]
    return list(dict.fromkeys([*words, *word_list("rules", "yes")]))
