"""Parsers on garbled text, and the commands and the hook on records with one field off."""

import json
from random import Random

import pytest
from guarantees import forked, scenes
from guarantees.fuzz_targets import TARGETS
from guarantees.fuzzing import garbled, one_field_off
from guarantees.place import JOBS

from scars.workspace.defaults import DEFAULTS

READERS = [
    *("status", "doctor", "lessons", "restore", "show plan-first", "review", "diagnose terraform apply", "scan npm i"),
    *("log | report", "log | abstract", "forget --dry-run --session monday", "forget --dry-run --lesson plan-first"),
    *("scan --session s1 terraform apply | gate", *(line for job in JOBS.values() for line in job)),
]


@pytest.fixture
def used(place, home):
    scenes.busy(place, home)
    place.jobs()
    place.before("terraform apply")
    place.told("No, use kubectl delete node")
    return place


def crashes(place, lines, stdin=""):
    found = []
    for line in lines:
        try:
            place.attempt(line, stdin)
        except AssertionError as error:
            found.append(f"{line}: {str(error).partition(chr(10) + 'assert')[0][-500:]}")
    return found


@pytest.mark.parametrize("target", TARGETS)
def test_a_parser_takes_anything(target):
    for seed in range(3000):
        target(Random(seed))


def test_odd_events_in_the_log_stop_nothing(used):
    samples = list({(event["type"], event.get("kind")): event for event in used.records("log")}.values())
    restore, found = used.snapshot(), []
    for seed in range(10):
        restore()
        rng = Random(seed)
        odd = [one_field_off(rng, event | {"id": f"{n}{event['id']}"}) for event in samples for n in range(8)]
        with max(used.root.glob("memory/events/*-private.jsonl")).open("a") as log:
            log.writelines(json.dumps(event) + "\n" for event in odd)
        assert used.before("terraform apply", "new")["permissionDecision"] == "deny"
        used.told("terraform apply")
        used.hook("Stop", "monday")
        found += crashes(used, READERS)
    assert not found, "\n".join(dict.fromkeys(found))


def test_odd_records_in_a_pipe_get_a_message(used):
    rng, found = Random(1), []
    actions = used.records("transcript")[:5]
    scanned = used.records("scan --session s9 --action exec terraform apply | search") + used.records("search labels")
    for lines, samples in (
        (["scan", "search", "detect", "judge", "journal"], actions),
        (["gate", "rank", "checklist", "shown"], scanned),
        (["append", "stats", "distill", "report", "abstract"], used.records("log")),
        (["promote"], used.records("log | stats")),
    ):
        for _ in range(5):
            found += crashes(used, lines, [one_field_off(rng, rng.choice(samples)) for _ in range(150)])
    assert not found, "\n".join(dict.fromkeys(found))


def test_odd_payloads_never_fail_the_hook(used):
    rng = Random(2)
    tool = {"tool_name": "Bash", "tool_input": {"command": "terraform apply"}, "tool_response": {"stdout": "x"}}
    events = ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure", "Stop")
    for _ in range(400):
        payload = used.payload(rng.choice(events), prompt="terraform apply", transcript_path="x", error="x", **tool)
        host = rng.choice(("claude", "codex", "kimi", "agy", "openclaw", "git", "manual"))
        done = forked.run(used.root, ["scars-hook", host], [odd := one_field_off(rng, payload)])
        assert (done.returncode, done.stderr) == (0, ""), (host, odd)
        assert '"allow"' not in done.stdout


def test_odd_settings_get_a_message(used):
    rng, found = Random(3), []
    for number in range(200):
        text = garbled(rng, json.dumps(DEFAULTS)) if number % 5 == 0 else json.dumps(one_field_off(rng, DEFAULTS))
        used.write("memory-config.json", text.encode("utf-8", "surrogateescape"))
        found += crashes(used, [rng.choice(["search labels | gate | rank", "apply", "expire", "providers"])])
    assert not found, "\n".join(dict.fromkeys(found))
