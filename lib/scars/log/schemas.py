"""Validation against the JSON Schemas of `events/`."""

from __future__ import annotations

import json
import os
from functools import cache

from scars.base import ScarsError
from scars.base.files import read_clean

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.base.records import Event, Record

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))

JSON_TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "integer": (int, float),
    "number": (int, float),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
}


@cache
def schema_files() -> dict[str, str]:
    """By event type. A wheel carries the folder inside the package; a checkout has it at the top."""
    folder = next(filter(os.path.isdir, (os.path.join(PACKAGE, "events"), os.path.join(PACKAGE, "../../events"))))
    return {name[:-5]: os.path.join(folder, name) for name in sorted(os.listdir(folder)) if name.endswith(".json")}


def is_ours(kind: str) -> bool:
    return kind in schema_files()


def _schema(name: str) -> Record:
    schema: Record = json.loads(read_clean(schema_files()[name]))
    return schema


@cache
def _validator(kind: str) -> Callable[[Event | Record], object]:
    """A type of the user's own needs only the envelope; an unknown one in our namespaces is a typo."""
    import fastjsonschema

    siblings = [name for name in schema_files() if name.startswith(kind.partition(".")[0] + ".")]
    if siblings and kind not in siblings:
        raise ScarsError(f"unknown type {kind[:60]!r}; its namespace has {', '.join(siblings)}")
    envelope = _schema("envelope")
    own = _schema(kind) if siblings else {}
    schema = own | {
        "properties": envelope["properties"] | own.get("properties", {}),
        "required": sorted({*envelope["required"], *own.get("required", [])}),
    }
    validator: Callable[[Event | Record], object] = fastjsonschema.compile(schema, use_default=False)
    return validator


@cache
def _outline(kind: str) -> tuple[set[str], dict[str, tuple[type, ...]], Record]:
    schema = _schema(kind) if is_ours(kind) else {}
    named = {name: rule.get("type", "string") for name, rule in schema.get("properties", {}).items()}
    types = {name: JSON_TYPES[kind] for name, kind in named.items() if isinstance(kind, str)}
    return set(schema.get("required", ())), types, schema


def check_outline(event: Event | Record) -> None:
    """The required fields and their types: what readers rely on, without the cost of compiling a validator."""
    required, types, schema = _outline(event["type"])
    if missing := required - event.keys():
        raise ScarsError(f"it lacks {', '.join(sorted(missing))}")
    for name, value in event.items():
        if name in types and type(value) not in types[name]:
            raise ScarsError(f"its {name} has the wrong type")
    if "if" in schema or "dependencies" in schema or event["type"] == "memory.forgotten":
        validate(event)


def validate(event: Event | Record) -> None:
    kind = event.get("type")
    if not isinstance(kind, str):
        raise ScarsError("an event needs a `type`; actions become events through `detect`, `judge` or `shown`")
    try:
        _validator(kind)(event)
    except ValueError as error:
        raise ScarsError(f"{kind[:60]}: {str(error).replace('data.', '', 1).removeprefix('data ')}") from None
