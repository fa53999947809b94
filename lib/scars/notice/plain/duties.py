"""Clauses that demand a step: "run X before committing", "update P after every change"."""

from __future__ import annotations

from itertools import groupby

from scars.notice.plain import practices, things
from scars.notice.plain.clauses import Clause, is_act
from scars.notice.plain.tokens import JOINS, Token, roles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Rule


def duties(clause: Clause) -> list[Rule]:
    phrases = {marker: [t for t in phrase if t.role not in JOINS] for marker, phrase in clause.phrases.items()}
    said = [token for token in _up_to_an_unknown_step(clause.main) if token.role not in ("always", "file")]
    main = [token for token in said if token.role not in JOINS]
    if "command" in roles(phrases.get("if", [])) and len(phrases["if"]) == 1 and steps(main):
        said = main = [Token("run", ""), *phrases.pop("if")]  # "run the tests with X"
    if roles(main) == {"use", "flag"} and len(main) == 2 and "always" in roles(clause.main) and len(phrases) == 1:
        flag = next(token.text for token in main if token.role == "flag")
        return _with_flag(flag, phrases.get("after") or phrases.get("if") or phrases.get("for") or [])
    moment = _moment(phrases.pop("before", []), phrases.pop("after", []))
    if moment is None or phrases:
        return []
    if "edit" in roles(main):
        changed = _files([token for token in main if token.role != "edit"])
        return [_of_changed_work(moment) | {"unless_changed": changed}] if changed else []
    is_demanded = roles(main) & {"run", "use", "command"} or "always" in roles(clause.main)
    return [_of_changed_work(moment) | {"unless_ran": step} for step in due_steps(said)] if is_demanded else []


def _of_changed_work(moment: Rule) -> Rule:
    """A session that only commits or pushes what was there has nothing of its own to check."""
    acts = [command for act in practices.EVERYDAY_ACTS for command in practices.ACTS[act]]
    is_handing_in = "commands" in moment and set(moment["commands"]) <= set(acts)
    return {"edited": ["*"], **moment} if is_handing_in else moment


def _up_to_an_unknown_step(tokens: list[Token]) -> list[Token]:
    """Of "run X and fix what it finds", X is demanded all the same."""
    end = 0
    for at, token in enumerate(tokens):
        end = at if token.role == "and" else end
        if token.role == "word" and end:
            return tokens[:end]
    return tokens


def _with_flag(flag: str, phrase: list[Token]) -> list[Rule]:
    """ "Always use `-s` when committing"."""
    moment = _moment([token for token in phrase if token.role != "use"], [])
    if moment is None or "commands" not in moment or any(" " not in command for command in moment["commands"]):
        return []
    return [moment | {"except": [f"{command} {flag}" for command in moment["commands"]]}]


def due_steps(tokens: list[Token]) -> list[list[str]]:
    """Each step that is due, as the commands of which any one will do.

    Only "and" and && make several steps. With an "or", among examples or in a bare list, it is not clear that all are
    meant, and a rule must not pause work that was checked.
    """
    commands = steps(tokens)
    is_a_bare_list = "and" not in roles(tokens) and len(_parts(tokens)) > 1
    if not commands or is_a_bare_list or roles(tokens) & {"or", "such_as"}:
        return [commands] if commands else []
    verbs = [token for token in tokens if token.role == "run"]
    due: list[list[str]] = []
    for part in _parts(tokens):
        named = steps(verbs + part)
        is_a_chain = any("&&" in token.text for token in part)
        due += [[command] for command in named] if is_a_chain and "practice" not in roles(part) else [named]
    return [step for step in due if step]


def _parts(tokens: list[Token]) -> list[list[Token]]:
    named = [token for token in tokens if token.role not in ("run", "use")]
    return [list(part) for is_join, part in groupby(named, lambda token: token.role in JOINS) if not is_join]


def steps(tokens: list[Token]) -> list[str]:
    """All the commands that these words name."""
    if not roles(tokens) <= {"run", "use", "command", "name", "path", "code", "practice", "such_as", *JOINS}:
        return []
    commands: list[str | None] = []
    for token in tokens:
        if token.role == "practice" and token.text in practices.CHECKS:
            task, programs = practices.CHECKS[token.text]
            commands += [f"* {task}", f"* {task}:*", f"* run *{task}*", *programs, *practices.ALL_CHECKS]
        elif token.role == "command" or (token.role in ("path", "code") and _is_run(token, tokens)):
            commands += [things.as_command(part.strip()) for part in token.text.split("&&")]
        elif token.role == "name" and "run" in roles(tokens):
            commands += [token.text, f"* {token.text}", f"* run {token.text}"]
        elif token.role not in ("run", "use", "such_as", *JOINS):
            return []
    return [command for command in dict.fromkeys(commands) if command and not command.startswith("cd ")]


def _is_run(token: Token, tokens: list[Token]) -> bool:
    return "run" in roles(tokens) and "(" not in token.text and token.text[0].islower()


def _moment(before: list[Token], after: list[Token]) -> Rule | None:
    if after and not before:
        return _after_edits(after)
    named = [token for token in before if token.text not in ("changes", "anywhere", "work") and token.role != "run"]
    edits = _after_edits(after)
    if not named or (after and edits is None):
        return None
    if named[-1].text == "finish" and roles(named) <= {"word", "practice", "it"} and not any(map(is_act, named)):
        return edits or {"before": "finish", "except": list(practices.PROSE)}
    commands: list[str | None] = []
    for token in named:
        if token.role == "practice" and token.text in practices.EVERYDAY_ACTS:
            commands += practices.ACTS[token.text]
        elif token.role == "command":
            commands.append(things.as_command(token.text))
        elif token.text != "finish":
            return None
    if not all(commands):
        return None
    moment: Rule = {"before": "run", "commands": [command for command in commands if command]}
    return moment | {"edited": edits["files"]} if edits and "files" in edits else moment


def _after_edits(phrase: list[Token]) -> Rule | None:
    named = [
        token for token in phrase if token.role not in ("edit", "file") and token.text not in ("changes", "anywhere")
    ]
    if len(named) == len(phrase):
        return None
    if not named:
        return {"before": "finish", "except": list(practices.PROSE)}
    files = _files(named)
    return {"before": "finish", "files": files} if files else None


def _files(tokens: list[Token]) -> list[str]:
    """Nothing unless every token names files."""
    globs: list[str] = []
    for token in tokens:
        if token.role == "path":
            globs += things.as_globs(token.text)
        elif token.role == "practice" and token.text in practices.FILES | practices.PLACES:
            globs += (practices.FILES | practices.PLACES)[token.text]
        else:
            return []
    return globs
