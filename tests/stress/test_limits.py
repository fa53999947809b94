"""Awkward input just under the limits, and far past them, within 512 MB and linear time."""

import json

import pytest
from guarantees.limits import MB, capped
from hosts import sessions

UNITS = [
    "a",
    "a b ",
    "\n",
    "'",
    "$(",
    "[",
    "<a>",
    "- ",
    "配置",
    "password=",
    "x && ",
    "`",
    "a/",
    "\\",
    "no, ",
    "#",
    "…a",
]


@pytest.mark.parametrize("unit", UNITS)
def test_five_megabytes_of_one_thing(place, home, unit):
    text = unit * (5 * MB // len(unit.encode()))
    place.lesson("undo", "rollback")
    place.scars("forget 'a phrase of some length'")
    place.write("memory/lessons/big.md", f"---\nkeywords: {text[: MB // 8]}\n---\n{text[: MB // 8]}")
    sessions.claude(home, place.root, "s1", [text, (text, 1, text), "No, use uv"])
    tool = {"tool_name": "Bash", "tool_input": {"command": text}, "error": text}
    for event, fields in (
        ("UserPromptSubmit", {"prompt": text}),
        ("PostToolUseFailure", tool),
        ("PreToolUse", tool),
        ("Stop", {}),
    ):
        assert capped(place, "scars-hook claude", place.payload(event, **fields), seconds=10).stderr == "", event
    assert capped(place, "scars append", {"type": "my.note", "text": text}, seconds=30).returncode == 0
    place.write("memory/MEMORY.md", text)
    place.write("memory/2026-05-20.md", text)
    jobs = "scars-session-writer && scars-lessons-writer && scars-compact-weekly && scars-janitor"
    done = capped(place, jobs, seconds=60)
    assert "limit of 500,000 lines" in done.stderr if unit == "\n" else done.returncode == 0


def test_far_past_the_limits(place):
    for line in ("scars scan", "scars append", "scars stats", "scars-hook claude", "scars hook-run UserPromptSubmit"):
        assert "limit of" in capped(place, f"{line} < <(head -c {1000 * MB} /dev/zero)").stderr
    for name in (
        "memory/events/2026-08.other.jsonl",
        "memory/MEMORY.md",
        "memory/lessons/big.md",
        "memory/2026-01-01.md",
    ):
        with place.write(name, "").open("wb") as sparse:
            sparse.truncate(1000 * MB)
    for line in ("scars log", "scars doctor", "scars expire", "scars compact", "scars forget zarquon"):
        done = capped(place, line)
        assert "limit of" in done.stdout + done.stderr, line
    assert capped(place, "scars-hook claude", place.payload("UserPromptSubmit", prompt="hello")).stderr == ""


@pytest.mark.parametrize("line", ["scars scan", "scars append", "scars log", "scars-hook claude"])
def test_a_line_of_millions_of_tiny_values(place, line):
    record = json.dumps({"type": "my.note", "text": "x", "many": [{}] * 5_000_000}, separators=(",", ":")).encode()
    place.write("memory/events/2026-08.other.jsonl", record + b"\n")
    done = capped(place, line, record)
    assert "limit of" in done.stderr
