import json
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from scars.markdown.blocks import set_block
from scars.memory.excerpts import lines_of, with_entries, without
from scars.memory.expire import expire_entries
from scars.memory.lifetimes import is_expired, tagged_entries
from scars.memory.restore import restore_entries

FORMATS = Path(__file__).parents[1] / "fixtures/formats"
EXPECTED = [json.loads(line) for line in (FORMATS / "expected.jsonl").read_text("utf-8").splitlines()]
LIMITS = {"p1_days": 90, "p2_days": 30}
OLD = "[P2][2026-01-01]"


def expire(text):
    events = [e | {"ts": "2026-12-01"} for e in expire_entries(text, "MEMORY.md", "2026-12-01", LIMITS, "memory")]
    return *without(text, events), events


def restore(text, wanted, archived, kept):
    return with_entries(text, [(kept[e["archive"]], e) for e in restore_entries(wanted, archived, text, kept)])


@pytest.mark.parametrize("case", [c for c in EXPECTED if "as_of" in c], ids=lambda c: c["file"])
def test_fixture(case):
    text = (FORMATS / case["file"]).read_bytes().decode()
    entries = [
        {"line": e.start + 1, "last_line": e.end, "unit": e.unit, "priority": e.priority, "date": e.date}
        | {"expire": e.expire, "expired": is_expired(e, "2026-12-01", LIMITS)}
        for e in tagged_entries(lines_of(text))
    ]
    assert entries == case["items"]
    rest, kept, events = expire(text)
    assert len(kept) == sum(item["expired"] for item in case["items"])
    assert restore(rest, events, events, kept) == text


@pytest.mark.parametrize(
    "line",
    ["- [p2][2026/1/1] a", "* **[P2]** [01.01.2026] a", "1. 【P2】【2026年1月1日】甲", "- [P2 | Expire: 2026-11-30] a",
     "- [P1][expires: 2026-11-30] a", "## [P2][Jan 1, 2026] a", "### a [P2] [2026-01-01]"],
)  # fmt: skip
def test_spellings(line):
    assert expire(f"\ufeff{line}\r\n")[0] == "\ufeff"


@pytest.mark.parametrize(
    "text",
    [
        "- [P2][01/02/2026] which month?\n",
        "- [P2|expire:soon][2026-01-01] a\n",
        "- [P0|expire:2026-01-01] a\n",
        f"- [ ] {OLD} a task's urgency\n",
        f"- {OLD} a\n  - [P0] must stay\n",
        f"## a {OLD}\n- [P1] undated\n- untagged\n",
        f"<!--\n- {OLD} a\n-->\n",
        set_block("", "promoted", f"- {OLD} ours"),
    ],
)
def test_what_never_expires(text):
    assert expire(text)[0] == text


@pytest.mark.parametrize("rest", [set_block("", "promoted", "- ours"), "Next\n====\nmine\n", "## Next\n"])
def test_a_section_ends_where_something_else_begins(rest):
    assert expire(f"## a {OLD}\ntext\n### part\n```\n# code\n```\n\n{rest}")[0] == rest


def test_a_restored_entry_neither_splits_nor_adopts_newer_lines():
    rest, kept, events = expire(f"# M\n- a\n- {OLD} b\n\n## c {OLD}\nx\n")
    back = restore(rest.replace("- a\n", "- a\n  - child\n- new\n"), events, events, kept)
    assert back.split("\n")[:5] == ["# M", "- a", "  - child", f"- {OLD} b", "- new"]


BLOCKS = [f"- {OLD} old {{}}\n", f"- {OLD} é\udcff {{}}\n\t- child\n\n  more\n", "- mine {}\n", "\n", f"- {OLD} twin\n"]
BLOCKS += ["## Part {}\n", f"## Old {{}} {OLD}\ntext\n", "```\ncode {}\n```\n"]
TEXTS = st.lists(st.sampled_from(BLOCKS), max_size=10).map(lambda all: "".join(b.format(n) for n, b in enumerate(all)))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TEXTS, st.sampled_from(["\n", "\r\n", "\r"]), st.booleans())
@example("".join(BLOCKS[kind].format(n) for n, kind in enumerate((2, 1, 3, 1, 3, 0))), "\n", False)
def test_expire_then_restore_gives_the_same_bytes(text, end, unfinished):
    text = (text.rstrip("\n") if unfinished else text).replace("\n", end)
    rest, kept, events = expire(text)
    assert len(rest) + sum(map(len, kept.values())) == len(text)
    assert without(rest, events) == (rest, {})
    assert restore(rest, events, events, kept) == text


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.permutations(range(4)))
def test_neighbours_come_back_in_their_order_one_by_one(order):
    text = "# M\n\n" + "".join(f"- {OLD} {n}\n" for n in range(4)) + "- mine\n"
    rest, kept, events = expire(text)
    for step, n in enumerate(order):
        rest = restore(rest, [events[n]], [events[m] for m in order[step:]], kept)
    assert rest == text
