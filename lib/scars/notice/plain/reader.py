"""Text → what each of its sentences forbids, demands and recommends."""

from __future__ import annotations

from itertools import dropwhile
from typing import NamedTuple

from scars.base import ScarsError
from scars.notice.durable import is_question, sentences
from scars.notice.plain import practices, things
from scars.notice.plain.bans import bans, is_ban
from scars.notice.plain.clauses import Clause, clauses
from scars.notice.plain.duties import duties
from scars.notice.plain.sparing import bans_its_cure, exempt_files, narrowed
from scars.notice.plain.tokens import JOINS, NEGATIONS, OPENS_A_CLAUSE, Token, roles, tokens
from scars.rules.checking import checked_rule
from scars.rules.shell.commands import simple_commands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from scars.base.records import Rule
    from scars.notice.plain.tokens import Programs


class Statement(NamedTuple):
    text: str  # one sentence
    rules: list[Rule]
    advised: list[Token]  # the commands and code that it says to use
    clauses: list[Clause]


MAX_SENTENCE_CHARS = 600


def rules_in(text: str) -> list[Rule]:
    return [rule for statement in read(text) for rule in statement.rules]


def read(text: str, programs: Programs | None = None, lead_in: str = "") -> list[Statement]:
    """`text` is a message or one item of a list. `lead_in`, such as "Never:", goes before its first sentence."""
    said = [sentence for sentence in _whole_sentences(text) if len(sentence) <= MAX_SENTENCE_CHARS]
    words = [tokens(f"{'' if at else lead_in} {sentence}", programs or {}) for at, sentence in enumerate(said)]
    parsed = [clauses(each) for each in _with_pronouns_filled_in(words)]
    allowing = [clause for sentence in parsed for clause in sentence if not is_ban(clause)]
    homes = [glob for clause in allowing for glob in _homes(clause)]
    advised = [token for clause in allowing for token in _advised(clause)]
    in_use = {program for clause in allowing for program in _programs_in_use(clause)}
    exempt = exempt_files(text)
    statements = []
    for sentence, its_clauses in zip(said, parsed, strict=True):
        rules = [] if is_question(sentence) else _rules(its_clauses, homes, in_use)
        rules = [rule for rule in rules if not bans_its_cure(rule, advised)]
        rules = [narrowed(rule, advised, exempt) for rule in _merged(rules)]
        sound = [rule for rule in map(_checked, rules) if rule]
        own = [token for clause in its_clauses if not is_ban(clause) for token in _advised(clause)]
        statements.append(Statement(sentence, sound, [] if is_question(sentence) else own, its_clauses))
    return statements


def is_an_afterthought(sentence: str) -> bool:
    """ "Except on CI." and "Unless I ask." restrict what came before them."""
    said = tokens(sentence[:MAX_SENTENCE_CHARS], {})
    return bool(said) and said[0].role in ("except", "unless") and roles(said).isdisjoint((",", *OPENS_A_CLAUSE))


def _whole_sentences(text: str) -> list[str]:
    whole: list[str] = []
    for sentence in sentences(text):
        if whole and is_an_afterthought(sentence):
            whole[-1] += f" {sentence}"
        else:
            whole.append(sentence)
    return whole


def programs_in(command_lines: Iterable[str]) -> Programs:
    programs: dict[str, set[str]] = {}
    for line in command_lines:
        for program, *words in simple_commands(line):
            programs.setdefault(program, set()).update(words[:3])
    return programs


def _with_pronouns_filled_in(text: list[list[Token]]) -> list[list[Token]]:
    """In "`gen/` is generated. Do not edit it", the object is the one path that has been named."""
    paths: list[Token] = []
    filled: list[list[Token]] = []
    for sentence in text:
        filled.append([])
        for at, token in enumerate(sentence):
            if token.role == "path" and token not in paths:
                paths.append(token)
            filled[-1].append(token)
            if len(paths) == 1 and _is_banned_edit_without_object(sentence, at):
                filled[-1] += [paths[0], Token(";", ";")]
    return filled


def _is_banned_edit_without_object(sentence: list[Token], at: int) -> bool:
    if sentence[at].role != "edit" or not at or sentence[at - 1].role not in NEGATIONS:
        return False
    if roles(sentence[max(0, at - 2) : at]) & {"path", "file"}:  # "`gen/` nie ändern"
        return False
    rest = list(dropwhile(lambda each: each.role in ("it", "file"), sentence[at + 1 : at + 4]))
    return roles(rest[:1]) <= {";", ",", ")", ":", "because"}


def _rules(sentence: list[Clause], homes: list[str], in_use: set[str]) -> list[Rule]:
    rules = [rule for clause in sentence for rule in bans(clause, homes)]
    for clause in sentence:
        if not is_ban(clause):
            rules += duties(clause) or _conventions(clause) or ([] if rules else _ruled_out(clause, in_use))
    return rules


def _only_thing(clause: Clause, role: str) -> Token | None:
    """The one thing of a clause such as "always use pnpm", which says nothing else."""
    said = [token for token in clause.main if token.role not in ("always", "only", "use", *JOINS)]
    is_whole = len(said) == 1 and said[0].role == role and roles(clause.main) & {"use", "only"}
    return said[0] if is_whole and not any(clause.phrases.get(marker) for marker in ("if", "after", "unless")) else None


def _programs_in_use(clause: Clause) -> set[str]:
    """Both of "use pnpm for the app and npm for the docs"."""
    if not roles(clause.main) & {"use", "only"}:
        return set()
    said = [*clause.main, *clause.phrases.get("for", []), *clause.phrases.get("in", [])]
    return {token.text for token in said if token.role == "command"}


def _ruled_out(clause: Clause, in_use: set[str]) -> list[Rule]:
    tool = _only_thing(clause, "command")
    if tool is None or tool.text not in practices.STANDS_IN_FOR or roles(clause.phrases.get("in", [])) & {"path"}:
        return []
    rivals = [rival for rival in practices.STANDS_IN_FOR[tool.text] if rival not in in_use]
    return [{"before": "run", "commands": rivals}] if rivals else []


def _conventions(clause: Clause) -> list[Rule]:
    """Demands whose opposite a program can see: feature branches, and Conventional Commits."""
    said = [token.text for token in clause.main + clause.phrases.get("in", []) if token.role not in ("use", "create")]
    if said in (["always", "feature_branch"], ["always", "work", "feature_branch"]) and len(clause.phrases) <= 1:
        return [{"before": "run", "commands": ["git commit"], "branch": list(practices.MAIN_BRANCHES)}]
    named = [token for token in clause.main[:4] if token.text == "conventional_commits"]
    if not named or not roles(clause.main) & {"use", "always"} or clause.phrases.keys() - {"for", "in"}:
        return []
    return [{"before": "run", "commands": ["git commit -m"], "except": list(practices.CONVENTIONAL_COMMITS)}]


def _advised(clause: Clause) -> list[Token]:
    if not roles(clause.main) & {"use", "run", "always", "only"} and "instead" not in clause.phrases:
        return []
    return [token for token in clause.main if token.role in ("command", "code", "name")]


def _homes(clause: Clause) -> list[str]:
    """The P of "all timeouts must be kept in P", and any single file of "all HTTP goes through P"."""
    named = [token.text for part in (clause.main, *clause.phrases.values()) for token in part if token.role == "path"]
    files = [path for path in named if "." in path.rpartition("/")[2] and "*" not in path]
    if files and "word" in roles(clause.main) and "instead" not in clause.phrases:
        return [glob for path in files for glob in things.as_globs(path)]
    paths = [token.text for token in clause.phrases.get("in", []) if token.role == "path"]
    is_exclusive = roles(clause.main) & {"always", "only"} and "instead" not in clause.phrases
    return [glob for path in paths for glob in things.as_globs(path)] if is_exclusive else []


def _merged(rules: list[Rule]) -> list[Rule]:
    """Rules that differ only in what they name are one rule."""
    alike: dict[str, list[Rule]] = {}
    for rule in rules:
        named = next((key for key in ("adds", "files", "commands") if key in rule), "")
        conditions = [(key, value) for key, value in sorted(rule.items()) if key not in (named, "unless_asked")]
        alike.setdefault(f"{named} {'unless_asked' in rule} {conditions}", []).append(rule)
    return [_as_one(group) for group in alike.values()]


def _as_one(rules: list[Rule]) -> Rule:
    one = rules[0].copy()
    for key in ("commands", "files", "unless_asked"):
        if key in one:
            one[key] = list(dict.fromkeys(item for rule in rules for item in rule[key]))
    if "adds" in one and len(rules) > 1:
        one["adds"] = things.either([rule["adds"] for rule in rules])
    return one


def _checked(rule: Rule) -> Rule | None:
    try:
        return checked_rule({key: value for key, value in rule.items() if value != []})
    except ScarsError:
        return None
