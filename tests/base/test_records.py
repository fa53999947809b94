"""The typed records say the same as the schemas and defaults that they describe."""

import json
from pathlib import Path
from typing import get_type_hints, is_typeddict

from scars.base.records import Check, Event, Settings
from scars.rules.conditions import CONDITIONS
from scars.workspace.defaults import DEFAULTS

SCHEMAS = Path(__file__).parents[2] / "events"


def test_an_event_has_exactly_the_fields_of_the_schemas():
    fields = set()
    for path in SCHEMAS.glob("*.json"):
        fields |= json.loads(path.read_text())["properties"].keys()
    assert set(get_type_hints(Event)) == fields


def test_the_evaluator_knows_every_key_of_a_check():
    assert set(get_type_hints(Check)) == {"before", "then", *CONDITIONS}


def test_every_setting_has_a_default():
    def declared(table):
        return {key: declared(kind) if is_typeddict(kind) else None for key, kind in get_type_hints(table).items()}

    def given(table):
        return {key: given(value) if isinstance(value, dict) else None for key, value in table.items()}

    assert declared(Settings) == given(DEFAULTS)
