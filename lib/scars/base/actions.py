"""Actions as they arrive from outside: checked once, so that every rule can rely on their fields."""

from __future__ import annotations

from scars.base import ScarsError, cast
from scars.base.clock import epoch, timestamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Record

KINDS = ("prompt", "exec", "write", "read", "other")
TEXTS = ("action", "text", "target", "session", "agent", "cwd", "output", "ts")
NUMBER = (int, float)
# What earlier filters add: for each list, the fields that its entries must have.
LISTS: dict[str, dict[str, tuple[type, ...]]] = {
    "matches": {"lesson": (str,), "score": NUMBER},
    "hits": {"text": (str,), "rank": NUMBER},
    "hints": {"kind": (str,), "text": (str,)},
}
MATCH_FIELDS: dict[str, type] = {
    "successes": int,
    "failures": int,
    "priority": str,
    "checklist": list,
    "why": list,
    "lines": list,
}


def checked_action(record: Record) -> Action:
    if "type" in record and "action" not in record and "v" in record:
        raise ScarsError("this is an event, and an action was expected")
    action = {name: value for name, value in record.items() if value is not None or name not in (*TEXTS, *LISTS, "ok")}
    if type(action.get("session")) is int:
        action["session"] = str(action["session"])
    _check_types(action)
    usual_kind = "write" if action.get("target") else "prompt"
    action["action"] = action.get("action", usual_kind).strip().lower()
    if action["action"] not in KINDS:
        raise ScarsError(f"`action` must be one of {', '.join(KINDS)}, not {action['action'][:40]!r}")
    if not action.keys() & {"text", "target", "keywords", *LISTS}:
        raise ScarsError("an action needs `text` or `target`")
    action.setdefault("text", "")
    if "ts" in action and not (epoch(action["ts"]) and action["ts"].endswith("Z")):
        action["ts"] = timestamp(epoch(action["ts"]))
    return cast("Action", action)


def _check_types(action: Record) -> None:
    for name in TEXTS:
        if not isinstance(action.get(name, ""), str):
            raise ScarsError(f"`{name}` must be text")
    if not isinstance(action.get("ok", True), bool):
        raise ScarsError("`ok` must be true or false")
    keywords = action.get("keywords") or []
    if not isinstance(keywords, list) or not all(isinstance(keyword, str) for keyword in keywords):
        raise ScarsError("`keywords` must be a list of texts")
    for name in ("malformed_rules", "unchecked"):
        if not isinstance(action.get(name, []), list):
            raise ScarsError(f"`{name}` must be a list")
    for name in action.keys() & LISTS:
        _check_list(name, action[name])
    for match in action.get("matches", ()):
        _check_match(match)


def _check_list(name: str, entries: object) -> None:
    def fits(entry: object) -> bool:
        return isinstance(entry, dict) and all(type(entry.get(key)) in kinds for key, kinds in LISTS[name].items())

    if not isinstance(entries, list) or not all(map(fits, entries)):
        raise ScarsError(f"`{name}` must be a list of objects with {' and '.join(LISTS[name])}")


def _check_match(match: Record) -> None:
    if isinstance(match.get("why"), str):  # a match written by hand may give one reason
        match["why"] = [match["why"]]
    for key, kind in MATCH_FIELDS.items():
        if match.get(key) is None:
            match.pop(key, None)
        elif type(match[key]) is not kind:
            raise ScarsError(f"a match's `{key}` has the wrong type; pass on what `scars scan` printed")
    if min(match.get("successes", 0), match.get("failures", 0)) < 0:
        raise ScarsError("a match's counts cannot be negative")
