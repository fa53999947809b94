import json

from hypothesis import given, settings
from hypothesis import strategies as st

from scars.base.jsonl import decode

# Pieces that make whole objects, two on a line, and objects that go on in the next line.
PIECES = ['{"a":1}', "{}", '{"a":', '{"a":{}', '{"a":[{}', "{}]}", '{"a":"}', '{"}', ",", "}", "{", "]", "5", " "]


def alone(line):
    try:
        value = json.loads(line)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


@settings(max_examples=2000, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map("".join), min_size=1, max_size=4))
def test_a_line_reads_the_same_whatever_its_neighbours(lines):
    named = []
    records = decode([line.encode() for line in lines], 1, lambda number, _: named.append(number))
    assert records == list(map(alone, lines))
    assert named == [number for number, line in enumerate(lines, 1) if line.strip() and alone(line) is None]


def test_a_line_of_two_objects_does_not_make_up_for_one_over_two_lines():
    assert decode([b"{},{}", b'{"a":[{}', b"{}]}"], 1, lambda *_: None) == [None] * 3
