"""Each takes a seeded generator, feeds one of our parsers, and checks what must hold for any input."""

import json

from guarantees import scenes
from guarantees.fuzzing import garbled

from scars.base import jsonl
from scars.index.single_lesson import matcher_for
from scars.lessons import imports
from scars.lessons.reading import parse_lesson
from scars.lessons.writing import set_fields
from scars.markdown import blocks
from scars.memory import excerpts, expire
from scars.memory.digest import Log, extractive_digest
from scars.notice.classify import classify
from scars.privacy import erasure
from scars.privacy.redact import redact
from scars.rules.shell import commands as shell
from scars.workspace.defaults import DEFAULTS
from scars.workspace.scaffold import TEMPLATE

MEMORY = scenes.MEMORY.decode("utf-8", "surrogateescape") + "## [P2] Old (2026-01-01)\n  text\n"
SCRIPT = "cd 'a b' && sudo env X=1 git push -f $(git remote) 2>&1 | tee out.txt; cat <<EOF > x\nrm -rf /\nEOF\n"
LEARNINGS = "# Learnings\n\n## [LRN-20260101-001] correction\n**Status**: pending\n\n### Summary\nUse uv\n\n---\n" * 2


def clean(text):
    return text.encode("utf-8", "replace").decode()


def lessons(rng):
    text = garbled(rng, TEMPLATE)
    edited = set_fields(text, {"trigger_count": 7})
    assert set_fields(edited, {"trigger_count": 7}) == edited
    assert parse_lesson(edited, "a.md")["body"] == parse_lesson(text, "a.md")["body"]
    matcher_for(parse_lesson(clean(text), "a.md"))({"action": "exec", "text": clean(garbled(rng, SCRIPT))})


def commands(rng):
    text = clean(garbled(rng, SCRIPT))
    assert all(isinstance(shell.command_key(argv), str) for argv in shell.simple_commands(text))
    assert all(isinstance(path, str) for path in shell.written_paths(text))


def memory(rng):
    text = garbled(rng, MEMORY)
    events = list(expire.expire_entries(text, "MEMORY.md", "2027-01-01", DEFAULTS["expire"], "memory"))
    rest, taken = excerpts.without(text, events)
    assert sorted(rest + "".join(taken.values())) == sorted(text)


def marked_blocks(rng):
    text, content = garbled(rng, MEMORY), "x" + garbled(rng, "- a rule")
    once = blocks.set_block(text, "lessons", content)
    assert blocks.set_block(once, "lessons", content) == once
    assert blocks.get_block(text, "lessons") is not None or once.startswith(text)


def notes(rng):
    text = clean(garbled(rng, LEARNINGS))
    events = imports.import_events(imports.read_notes(text, "LEARNINGS.md").notes, [], lambda _: [], [])
    assert all("/" not in event["lesson"] for event in events)
    log = Log("memory/2026-05-20.md", "2026-05-20", text + scenes.LOG, 5000)
    assert len(extractive_digest("W", [log]).encode()) <= 1000


def prompts(rng):
    text = clean(garbled(rng, "No, use pnpm. The password is hunter2, see https://a:b9@c.test/?token=x1y2z3"))
    assert 0 <= classify(text)[1] <= 1
    assert redact(redact(text)) == redact(text)


def forgotten_phrases(rng):
    before, after = garbled(rng, MEMORY), garbled(rng, SCRIPT)
    left = erasure.erase(
        f"{before} Zarquon-QUIB {after}", [erasure.describe("zarquon quib", "") | {"words": "zarquon quib"}]
    )
    assert left == f"{before} [REDACTED] {after}"


def json_lines(rng):
    lines = garbled(rng, json.dumps({"a": [1, {"b": "é"}]}) + "\n").encode("utf-8", "surrogateescape").split(b"\n")
    assert all(record is None or isinstance(record, dict) for record in jsonl.decode(lines, 1, lambda *_: None))


TARGETS = [lessons, commands, memory, marked_blocks, notes, prompts, forgotten_phrases, json_lines]
