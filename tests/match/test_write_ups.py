"""Lessons as people write them: without a trigger, and full of commands and files that are no mistake."""

import pytest

from scars.index.single_lesson import matcher_for
from scars.lessons.reading import parse_lesson

TRAIT = """---
title: Build broke after a trait change
severity: high
---
## Problem
Two implementors lacked the new method.
## Solution
Added it to both.
## Validation evidence
- `cargo test --all`
## Prevention guidance
- Run `cargo check --workspace` immediately after the change, before any other edit.
"""
LICENCE = """# Licence text disagreed across documents
## Problem
`NOTICE` and `AGENTS.md` named the old licence.
## Solution
Updated both.
## Files
- `NOTICE`
- `AGENTS.md`
"""
PNPM = """# Use pnpm, not npm
## What I Learned
- `npm install` makes a second lock file.
- The correct command is `pnpm install`.
"""
KEYS = """# Session keys change on restart
## What I Learned
- Without a fixed key, every restart logs all users out.
- To reproduce, start `pnpm --filter mailer dev` twice.
## Key Files
- `src/keys.ts`
"""
POETRY = "# One lock file\n`pip install` breaks the lock.\n\nAlways `poetry add`.\n"
KILN = """# KilnWatch drops thermocouple readings
## Original prompt
> The dashboard looks odd, please investigate before the holidays.
## Problem
During long firings the collector lost roughly every tenth thermocouple reading. Operators noticed flat stretches in
the chart, although the pyrometer on the wall kept climbing. `go test ./...` passed throughout, because the fixtures
replay short bursts. We suspected the serial adapter, swapped cables, lowered the baud rate and updated its firmware.
## Root cause
KilnWatch reads the thermocouple in the same goroutine that flushes the journal to the memory card. When wear levelling
stalls a flush, the buffer of the port overflows, and the parser discards everything up to the next frame marker.
## Solution
Read the thermocouple in its own goroutine, and hand readings over through a bounded channel. Count overflows, and
export that counter. Afterwards run `go test ./...` and `go build ./...`, then soak it overnight against the simulator.
## Files
- `cmd/collector/main.go`
"""


def matches(text, kind, said, target=""):
    return matcher_for(parse_lesson(text, "a.md"))({"action": kind, "text": said, "target": target})


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (TRAIT, "cargo check --workspace"),
        (TRAIT, "cargo test --all"),
        (PNPM, "pnpm install"),
        (PNPM, "pnpm build"),
        (KEYS, "pnpm --filter billing build"),
        (POETRY, "poetry install"),
        (KILN, "go test ./..."),
        (KILN, "go build ./... && git add cmd/collector/main.go"),
        ("# Run `make check` after changing the schema\n", "make check"),
        (
            "# Test first\nAfter any change, run `ruff check` and `pytest -x -q`.\n\n**Why:** It broke twice.\n",
            "pytest -x -q",
        ),
    ],
)
def test_what_a_lesson_recommends_or_mentions_in_passing_is_silent(text, line):
    assert matches(text, "exec", line) == []


@pytest.mark.parametrize(
    ("text", "target"), [(LICENCE, "AGENTS.md"), (KEYS, "src/keys.ts"), (KILN, "cmd/collector/main.go")]
)
def test_a_file_that_a_lesson_lists_is_no_trigger(text, target):
    assert (
        matches(text, "write", "Integration tests need a broker. Update the documents if ports change.", target) == []
    )


@pytest.mark.parametrize(("text", "line"), [(PNPM, "npm i zod"), (POETRY, "pip install rich")])
def test_the_quoted_mistake_gives_advice_and_is_never_sure(text, line):
    assert [match["sure"] for match in matches(text, "exec", line)] == [False]


@pytest.mark.parametrize("kind", ["prompt", "other"])
def test_a_write_up_is_shown_when_work_on_its_subject_is_set(kind):
    assert matches(KILN, kind, "kilnwatch is missing thermocouple readings again")
    assert matches(KILN, kind, "the dashboard looks odd, please update the chart") == []


def test_severity_does_not_pause_and_priority_does(project):
    for key in ("severity", "priority"):
        project.write(
            f"memory/lessons/{key}.md", f"---\n{key}: high\nkeywords: [{key}ctl purge]\n---\n# Export first\n"
        )
    assert project.before("severityctl purge", "a").get("permissionDecision") != "deny"
    assert project.before("priorityctl purge", "b").get("permissionDecision") == "deny"


@pytest.mark.parametrize(
    ("keyword", "line"),
    [
        ("git push --force", "".join(f"cp a{n} b{n}\n" for n in range(150)) + "git push --force"),
        ("prod.yaml", "".join(f"echo x > f{n}.txt\n" for n in range(30)) + "echo y > prod.yaml"),
        ("DROP TABLE", "psql <<SQL\n{0}DROP TABLE users;\n{0}SQL".format("INSERT INTO t VALUES (1, 'abcd');\n" * 900)),
    ],
    ids=["command", "file", "statement"],
)
def test_a_keyword_is_met_anywhere_in_a_long_script(keyword, line):
    assert matches(f"---\nkeywords: [{keyword}]\n---\n# Take care\n", "exec", line)[0]["sure"]
