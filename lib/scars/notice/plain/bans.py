"""Clauses that forbid: "never run X", "use A, not B", "don't edit P", "no `X` in Y", "don't X unless I ask"."""

from __future__ import annotations

import re

from scars.language.lists import word_list
from scars.notice.plain import practices, things
from scars.notice.plain.clauses import JOINS, Clause, is_act, roles
from scars.notice.plain.duties import steps
from scars.notice.plain.objects import banned
from scars.notice.plain.tokens import NEGATIONS, VERBS, Token

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Rule

_BANS = {*NEGATIONS, "forbidden"}
_NAME_NOTHING = ("git", "run", "create", "add", "src")


def is_ban(clause: Clause) -> bool:
    return not _BANS.isdisjoint(roles(clause.main))


def bans(clause: Clause, homes: list[str]) -> list[Rule]:
    """`homes` are the files that the text around names as the one place for what is forbidden."""
    clause = _as_a_ban(clause)
    objects, phrases = _forbidden(clause), dict(clause.phrases)
    is_replaced = phrases.pop("instead", None) is not None
    has_objects = any(token.role in things.THINGS or token.text in practices.FILES for token in objects)
    if not has_objects and roles(objects) & {*VERBS} and roles(phrases.get("in", [])) & {"path", "name"}:
        objects = [*objects, *phrases.pop("in")]  # "edit anything in P"
    if objects and "flag" in roles(phrases.get("if", [])) and roles(phrases["if"]) <= {"flag", *JOINS}:
        objects = [*objects, *phrases.pop("if")]  # "push with --force"
    rules = banned(objects)
    for marker, phrase in phrases.items():
        phrase = [token for token in phrase if token.role not in JOINS]
        rules = [each for rule in rules for each in _qualified(rule, marker, phrase, homes, is_replaced)]
    rules = [_sparing_prose(rule, homes) for rule in rules if len(rule) > 1]
    if not any(map(is_act, objects)):
        return rules
    implied = [rule | {"unless_asked": _asking_words(rule)} for rule in rules if _bans_the_everyday(rule)]
    return [rule for rule in rules if not _bans_the_everyday(rule)] + (implied if clause.is_whole else [])


def _as_a_ban(clause: Clause) -> Clause:
    """ "Ask before X" and "only X when asked" both say "never X unless asked"."""
    main, phrases = clause.main, dict(clause.phrases)
    never = [Token("never", "")]
    if is_ban(clause):
        return clause
    if main and "asked" in roles([*main, *phrases.get("for", [])]) and "before" in phrases:
        asking = main + phrases.pop("for", []) + phrases.pop("if", [])
        if roles(asking) <= {"asked", "always", "person", *JOINS}:
            return Clause(never + phrases.pop("before"), phrases | {"unless": [Token("asked", "")]})
        return clause
    for marker in ("after", "if") if "only" in roles(main) else ():
        if "asked" in roles(phrases.get(marker, [])):
            phrases["unless"] = phrases.pop(marker)
    if "only" in roles(main) and "asked" in roles(phrases.get("unless", [])):
        return Clause(never + [token for token in main if token.role != "only"], phrases)
    return clause


def _forbidden(clause: Clause) -> list[Token]:
    """The verbs and objects. Nothing if the clause has a subject of its own, since it then only describes."""
    main = [token for token in clause.main if token.role != "always"]
    while main and main[0].role in JOINS:
        main = main[1:]
    while main and main[-1].role in JOINS:
        main = main[:-1]
    if not is_ban(clause):
        return _replaced(main, clause.phrases.get("instead", []))
    at = next(at for at, token in enumerate(main) if token.role in _BANS)
    subject, rest = main[:at], [token for token in main[at + 1 :] if token.role not in _BANS]
    has_verb = any(token.role in VERBS or is_act(token) for token in subject + rest)
    if roles(subject) & {"word", "describes", "it"}:
        return []
    if roles(subject) & {*things.THINGS} and roles(rest) & {*things.THINGS}:  # "`Order` must not use `Cart`"
        return []
    if main[at].role == "not" or (subject and not has_verb and main[at].role != "forbidden"):
        return []
    if main[at].role == "none" and not has_verb and ("word" in roles(rest) or not clause.is_whole):
        return []  # "no `x` or database is needed"
    if main[at].role == "none" and any(map(is_act, rest)) and ("word" in roles(rest) or _may_be_an_order(clause)):
        return []
    return subject + rest


def _may_be_an_order(clause: Clause) -> bool:
    """People leave out the comma of "no, commit and push"."""
    is_everyday = any(token.text in practices.EVERYDAY_ACTS for token in clause.main[:2])
    return is_everyday and "unless" not in clause.phrases


def _replaced(main: list[Token], replaced: list[Token]) -> list[Token]:
    if not main or not replaced or replaced[0].role == "word":
        return []
    both_run = main[-1].role == replaced[0].role == "command"
    if main[0].role in ("use", "run", "only") or main[-1].role == "use" or (both_run and len(main) <= 3):
        return [Token("use", ""), *replaced]
    return [main[0], *replaced] if main[0].role == "edit" and "word" not in roles(main) else []


def _qualified(rule: Rule, marker: str, phrase: list[Token], homes: list[str], is_replaced: bool) -> list[Rule]:
    """The rule under one more condition. Nothing if a program cannot tell whether that holds."""
    if not phrase:
        return [rule] if marker == "for" else []
    if marker in ("unless", "before"):
        return _unless(rule, phrase)
    if marker == "except":
        spared = _globs(phrase) if rule["before"] != "run" else steps(phrase)
        return [rule | {"except": rule.get("except", []) + spared}] if spared else []
    if marker == "in" and (placed := _placed(rule, phrase)):
        return placed
    if marker == "in" and homes and "adds" in rule:
        return [rule]
    is_purpose = marker == "for" or (marker == "in" and is_replaced and rule["before"] == "run")
    return [rule] if is_purpose and _has_one_use(rule, is_replaced) else []


def _has_one_use(rule: Rule, is_replaced: bool) -> bool:
    """Whether "for ..." only says what the thing is good for. `print` and `Any` have many uses; `pip` has one."""
    if not is_replaced:
        return False
    return rule["before"] == "run" or bool(re.search(r"\w\\[.(]\\?[\w{]", rule.get("adds", "")))


def _unless(rule: Rule, phrase: list[Token]) -> list[Rule]:
    if "asked" in roles(phrase):
        return [rule | {"unless_asked": _asking_words(rule)}] if "adds" not in rule else []
    needed = steps(phrase)
    return [rule | {"unless_ran": needed}] if needed and phrase[0].role == "run" else []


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


def _asking_words(rule: Rule) -> list[str]:
    """The words by which the user would ask for it, or agree to it."""
    words: list[str] = []
    patterns = [] if "files" in rule else rule.get("commands", [])
    acts = [act for act, commands in practices.ACTS.items() if any(each.startswith(commands[0]) for each in patterns)]
    for act in acts:
        for name in (act, *practices.IMPLIED_BY.get(act, ())):
            words += [
                phrase for language in ("en", "de", "zh") for phrase in word_list("practices", name, language)[:1]
            ]
    for pattern in rule.get("files") or patterns:
        named = [word for word in re.findall(r"[^\W_][\w-]+", pattern) if word not in _NAME_NOTHING]
        named = [word for word in named if word not in things.listed("extensions")] or named
        words += [*named[-2:], *(other for word in named for other in practices.ALSO_ASKED_AS.get(word, ()))]
    return list(dict.fromkeys([*words, *word_list("rules", "yes")]))


def _sparing_prose(rule: Rule, homes: list[str]) -> Rule:
    if "adds" not in rule:
        return rule
    spared = homes if rule["files"] else [*homes, *practices.PROSE]
    return rule | {"except": rule.get("except", []) + spared}


def _bans_the_everyday(rule: Rule) -> bool:
    is_everyday = any(rule.get("commands") == practices.ACTS[act] for act in practices.EVERYDAY_ACTS)
    return is_everyday and len(rule) == 2
