"""What an author wrote under `rule:` → a `Rule`, or an error that says what to write. Never a part of a rule."""

from __future__ import annotations

import re

from scars.base import ScarsError, cast
from scars.markdown.syntax import key_of
from scars.rules.as_typed import UNQUOTED
from scars.rules.shell.syntax import parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from scars.base.records import Record, Rule

_ON_THE_CONTEXT = ("branch", "edited", "unless_ran", "unless_changed", "unless_asked")
_ANY_CALL = ("except", *_ON_THE_CONTEXT, "then")
_AS_TYPED = ("typed", "unless_typed", "imports", "unquoted")
# The keys that have a meaning at each moment.
KEYS_AT = {
    "run": ("commands", "files", "spelled", *_AS_TYPED, *_ANY_CALL),
    "edit": ("files", "adds", "existing", *_ANY_CALL),
    "read": ("files", *_ANY_CALL),
    "tool": ("tools", "input", *_ANY_CALL),
    "finish": ("files", "adds", "existing", *_ANY_CALL),
    "start": (),
}
# Without one of these, a rule would be broken by every call of its kind.
NEEDS_ONE_OF = {
    "run": ("commands", "files", "spelled", "typed", "unquoted"),
    "edit": ("files", "except", "adds", "existing", "branch", "unless_ran", "unless_changed", "unless_asked"),
    "read": ("files",),
    "tool": ("tools",),
}
_ON_THE_CALL = ("commands", "files", "tools", "input", "spelled", *_AS_TYPED, "except", "adds", "existing")
KEYS = ("before", *_ON_THE_CALL, *_ON_THE_CONTEXT, "then")  # in the order in which they are written
CONSEQUENCES = ("pause", "advise", "ask")
NOT_APPLIED = "its rule is not applied"  # begins the lesson's warning
MAX_ITEMS = 200
MAX_CHARS = 2000

_SPELLINGS = {key_of(key): key for key in KEYS}
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


def checked_rule(written: object) -> Rule:
    if not isinstance(written, dict):
        raise ScarsError("a rule is one mapping, such as {before: run, commands: [npm install]}")
    given = _by_known_key(written)
    rule: Record = {key: _checked_value(key, given[key]) for key in KEYS if key in given}
    _check_moment(rule)
    for pattern in rule.get("commands", []) + rule.get("unless_ran", []):
        if not any(command.argv for command in parse(pattern)):
            raise ScarsError(f"{pattern!r} is no command")
    return cast("Rule", rule)


def _by_known_key(written: Record) -> Record:
    given: Record = {}
    for name, value in written.items():
        key = _SPELLINGS.get(key_of(str(name)))
        if key is None:
            raise ScarsError(f"`{str(name)[:40]}` is no key of a rule; {_suggestion(str(name))}")
        if key in given:
            raise ScarsError(f"`{key}` is given twice")
        given[key] = value
    return given


def _suggestion(name: str) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name.lower(), KEYS, n=1)
    return f"did you mean `{close[0]}`?" if close else f"the keys are {', '.join(KEYS)}"


def _checked_value(key: str, value: object) -> object:
    if value is None or value in ("", []):
        raise ScarsError(f"`{key}` is empty; fill it in or take it out")
    if key == "before":
        return _choice(key, value, tuple(KEYS_AT))
    if key == "then":
        return _choice(key, value, CONSEQUENCES)
    if key == "existing":
        return _TRUTHS[_choice(key, value, tuple(_TRUTHS))]
    if key in ("adds", "spelled"):
        return _regex(key, value)
    if key == "unquoted":
        return [_choice(key, shape, tuple(UNQUOTED)) for shape in _texts(key, value)]
    return _texts(key, value)


def _choice(key: str, value: object, choices: tuple[str, ...]) -> str:
    word = str(value).strip().lower()
    if word not in choices:
        raise ScarsError(f"`{key}` must be one of {', '.join(choices)}, not {str(value)[:40]!r}")
    return word


def _regex(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise ScarsError(f"`{key}` must be one regular expression, in quotes; join alternatives with |")
    if len(value) > MAX_CHARS:
        raise ScarsError(f"`{key}` is longer than {MAX_CHARS:,} characters")
    try:
        re.compile(value)
    except (re.error, RecursionError, OverflowError) as error:
        raise ScarsError(f"`{key}` is no regular expression: {error}") from None
    return value


def _texts(key: str, value: object) -> list[str]:
    items: list[Any] = list(value) if isinstance(value, list | tuple) else [value]
    if len(items) > MAX_ITEMS:
        raise ScarsError(f"`{key}` has more than {MAX_ITEMS} items")
    for item in items:
        if not isinstance(item, str) or not item.strip():
            raise ScarsError(f"`{key}` must be a list of texts; put {str(item)[:40]!r} in quotes")
        if item.strip().startswith(("“", "‘", "„")):
            raise ScarsError(f"{item[:40]} in `{key}` has typographic quotes; write plain ones")
        if len(item) > MAX_CHARS:
            raise ScarsError(f"an item of `{key}` is longer than {MAX_CHARS:,} characters")
    return [item.strip() for item in items]


def _check_moment(rule: Record) -> None:
    if "before" not in rule:
        raise ScarsError(f"`before` is missing: one of {', '.join(KEYS_AT)}")
    moment = rule["before"]
    for key in rule:
        if key != "before" and key not in KEYS_AT[moment]:
            fitting = " or ".join(other for other, keys in KEYS_AT.items() if key in keys)
            raise ScarsError(f"`{key}` has no meaning with `before: {moment}`; it goes with {fitting}")
    needed = NEEDS_ONE_OF.get(moment, ())
    if needed and rule.keys().isdisjoint(needed):
        raise ScarsError(f"`before: {moment}` needs {' or '.join(f'`{key}`' for key in needed[:4])}")
