"""An instruction file → the rules that its lines state, and the instructions that could not be made into one."""

from __future__ import annotations

import os
import re
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from scars.base.records import Rule
from scars.language import listed, word_list
from scars.learn.instructions.outline import Item, items
from scars.markdown.frontmatter import read_front_matter
from scars.notice.durable import sentences
from scars.notice.plain.clauses import MARKERS, is_act
from scars.notice.plain.practices import TESTS
from scars.notice.plain.reader import is_an_afterthought, programs_in, read
from scars.notice.plain.things import THINGS
from scars.notice.plain.tokens import BANS, JOINS, VERBS, Token, roles, tokens

MAX_CONTEXT_CHARS = 400
_ASK_FIRST = "Unless asked, never:"
_SAYS_NOTHING = {"heading", "it", "always", "such_as", "file", ":", ",", ";", "(", ")"}


class Line(NamedTuple):
    number: int
    text: str  # the sentence, with the words that lead in to it
    rule: Rule | None
    context: str = ""  # the whole item if it is short, which often says what to do instead


def lines(markdown: str, source: str) -> list[Line]:
    """`source` is the file's path in the project."""
    found = items(markdown)
    programs = programs_in(item.text.strip("`") for item in found if item.kind == "command")
    scope = _scope(markdown, source)
    result: list[Line] = []
    advised: list[str] = []
    for item in _with_steps_joined(_with_exceptions_joined(found)):
        lead_in = _lead_in(item)
        is_read = lead_in is not None and item.kind != "command"
        statements = read(item.text, programs, lead_in or "") if is_read else []
        ruled = []
        for at, statement in enumerate(statements):
            advised += [token.text for token in statement.advised if token.role == "command"]
            for rule in statement.rules:
                title = _title(statement.text, "" if at else lead_in or "", rule, item)
                ruled.append(Line(item.line, title, _limited_to(_under_its_heading(rule, item), scope), _context(item)))
        if not ruled and _is_instruction(item):
            ruled = [Line(item.line, _title(item.text, lead_in or "", None, item), None)]
        result += ruled
    return [line._replace(rule=_without_advised(line.rule, advised)) if line.rule else line for line in result]


def _without_advised(rule: Rule, advised: list[str]) -> Rule | None:
    """A ban on a whole program gives way where another line says to use it, as for two halves of a repository."""
    if rule.keys() - {"before", "commands", "except"} or rule["before"] != "run":
        return rule
    banned = [command for command in rule["commands"] if " " in command or command not in advised]
    return rule | {"commands": banned} if banned else None


def _with_exceptions_joined(found: list[Item]) -> list[Item]:
    """An item that opens with "Exception:" or "except" is the end of the one before it."""
    joined: list[Item] = []
    for item in found:
        is_exception = listed.after_opening(listed.searchable(item.text), "rules", "exempts") is not None
        is_exception = is_exception or is_an_afterthought(item.text)
        if joined and is_exception and item.above[: len(joined[-1].above)] == joined[-1].above:
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text.rstrip('.')}. {item.text}")
        else:
            joined.append(item)
    return joined


def _under_its_heading(rule: Rule, item: Item) -> Rule:
    """A ban on code under "Testing" is about tests."""
    names = (listed.searchable(text).strip("0123456789.:： ") for text in item.above)
    is_about_tests = any(name in word_list("rules", "test_headings") for name in names)
    names_files = any(not glob.startswith("*.") for glob in rule.get("files", []))
    if "adds" not in rule or names_files or not is_about_tests or set(TESTS) <= set(rule.get("except", [])):
        return rule
    return rule | {"files": list(TESTS)}


def _context(item: Item) -> str:
    return _without_bold(item.text) if len(item.text) <= MAX_CONTEXT_CHARS else ""


def _title(sentence: str, lead_in: str, rule: Rule | None, item: Item) -> str:
    """Words that can be understood away from the file."""
    text = _without_bold(sentence)
    if rule and rule["before"] == "edit" and "adds" not in rule and "`" not in text and "`" in item.text:
        text = _without_bold(item.text)  # "Do not edit it."
    text = re.sub(r"^(IMPORTANT|CRITICAL|MANDATORY|REQUIRED|NOTE|RULE): ", "", text).rstrip(":： ")
    if lead_in == _ASK_FIRST:
        return f"Ask first: {text}"
    if lead_in.endswith("Never:"):
        return f"{lead_in[:-1]} {text[:1].lower()}{text[1:]}"
    return f"{lead_in} {text}".strip()


def _without_bold(text: str) -> str:
    return re.sub(r"(`[^`]*`)|\*\*", lambda match: match[1] or "", text).strip()


@lru_cache(256)  # each item of a list asks about the same headings
def _last_words(text: str) -> list[Token]:
    last_sentence = (sentences(text) or [""])[-1]
    said = tokens(re.sub(r"^\W*\d+[.)]?\s", "", last_sentence), {})
    return [token for token in said if token.role != "word" or any(map(str.isalnum, token.text))]


def _with_steps_joined(found: list[Item]) -> list[Item]:
    """The commands listed under "Before committing:" are one demand."""
    joined: list[Item] = []
    for above, group in groupby(found, lambda item: item.above):
        siblings = list(group)
        lead = _last_words(above[-1]) if above else []
        steps = [step for item in siblings for step in re.findall(r"^(?:[^`]{0,30}: |Run )?(`[^`]+`)", item.text)[:1]]
        names_a_moment = roles(lead) & {"before", "after", "before_it", "after_it"} and not roles(lead) & BANS
        if names_a_moment and steps:
            words = _without_bold(sentences(above[-1])[-1]).rstrip(":： ")
            is_moment_last = lead[0].role not in MARKERS and "run" in roles(lead)
            text = f"{words} with {' or '.join(steps)}" if is_moment_last else f"{words}: {', '.join(steps)}"
            joined.append(Item(siblings[0].line, text, above[:-1], "bullet"))
            siblings = [item for item in siblings if not any(step in item.text for step in steps)]
        joined += siblings
    return joined


def _lead_in(item: Item) -> str | None:
    """The words to read before an item. None if it stands under a condition that no program can check."""
    own = _last_words(sentences(item.text)[0]) if item.text.strip() else []
    is_negated = bool(roles(own[:2]) & BANS)
    lead_in = ""
    for text in item.above:
        lead = _last_words(text)
        said = [token for token in lead if token.role not in _SAYS_NOTHING]
        is_nearest = text is item.above[-1] and item.kind == "bullet"
        if not said:
            continue
        if said[0].role in ("if", "after", "for", "in", "unless") and not roles(said) & BANS:
            if roles(said) & {"word", *THINGS}:
                return None
            lead_in = f"{_without_bold(text).rstrip(':： ')}: " if said[0].role == "in" else lead_in
        elif is_negated or not is_nearest:
            continue
        elif "asked" in roles(said) and roles(said) <= {"asked", "unless", "before", *BANS}:
            return _ASK_FIRST
        elif roles(said) & BANS and all(map(_may_lead_in_to_bans, said)):
            verbs = [token.text for token in said if token.role in VERBS or is_act(token)]
            return f"{lead_in}Never {' or '.join(verbs)}".strip() + ":"
        elif "bad_examples" in roles(said) or (roles(said) & BANS and text.rstrip("* ").endswith((":", "："))):
            return None
    return lead_in


def _may_lead_in_to_bans(token: Token) -> bool:
    return token.role in (*BANS, *VERBS, "or", "in") or token.text == "commit"


def _is_instruction(item: Item) -> bool:
    """Whether it tells the agent what to do, as far as its first words and its heading say."""
    if item.kind == "command" or item.text.rstrip("* ").endswith((":", "：")):
        return False
    for sentence in sentences(item.text):
        said = [token for token in tokens(sentence, {}) if token.role not in (":", *JOINS)]
        if roles(said[:1]) & {*BANS, "use", "only", "before"} or roles(said[:4]) & {"never", "always", "forbidden"}:
            return True
    above = roles(_last_words(item.above[-1])) if item.above else set()
    return item.kind == "bullet" and bool(above & {"heading", "always", *BANS})


def _scope(markdown: str, source: str) -> list[str]:
    """The files that the instructions are for: their `globs` or `paths`, or the folder that they lie in."""
    folder = re.sub(r"(^|/)\.(claude|cursor|github)(/.*)?$", "", os.path.dirname(source))
    folder = "" if folder.startswith(("/", "..")) else folder
    fields = read_front_matter(markdown)[0]
    written = fields.get("globs") or fields.get("paths") or fields.get("applyTo") or []
    if str(fields.get("alwaysApply")).lower() == "true":
        written = []
    named = written if isinstance(written, list) else re.split(r",(?![^{]*\})", str(written))
    globs = [glob for glob in (str(each).strip(" \"'") for each in named) if glob.strip("*/")]
    if folder:
        return [f"{folder}/{glob}" if "/" in glob else f"{folder}/**/{glob}" for glob in globs] or [f"{folder}/*"]
    return globs


def _limited_to(rule: Rule, scope: list[str]) -> Rule:
    """A banned command is banned wherever it is run. What is demanded is demanded only of work on those files."""
    if not scope or (rule["before"] != "finish" and rule.keys().isdisjoint(("adds", "unless_ran", "unless_changed"))):
        return rule
    if rule["before"] == "run":
        return rule | {"edited": scope} if rule.get("edited", ["*"]) == ["*"] else rule
    if "files" not in rule:
        return rule | {"files": scope}
    folders = [glob.rstrip("*") for glob in scope if re.fullmatch(r"[^*]+/\*\*?", glob)]
    if len(folders) < len(scope):
        return rule | {"files": scope} if rule["files"][0].startswith("*.") else rule
    inside = [glob if glob.startswith(folder) else folder + glob for folder in folders for glob in rule["files"]]
    return rule | {"files": inside}
