"""Past a limit comes a clear refusal, within 512 MB. The hook still exits 0."""

import json

from guarantees.limits import MB, capped


def test_a_line_past_the_limit_is_named_and_the_rest_goes_on(place):
    done = capped(place, f"""(head -c {40 * MB} /dev/zero; echo; echo '{{"type":"my.note"}}') | scars append""")
    assert (done.returncode, done.stderr) == (1, "scars: line 1: longer than the limit of 16 MB\n")
    assert len(place.records("log --type my.note")) == 1


def test_nesting(place):
    lines = "".join('{"type":"my.note","deep":' + "[" * depth + "]" * depth + "}\n" for depth in (30, 40, 100_000))
    done = place.attempt("append", lines)
    assert "line 2: nested deeper than the limit of 32" in done.stderr
    assert "line 3: " in done.stderr
    assert len(place.records("log --type my.note")) == 1


def test_a_payload_past_the_limit(place):
    done = capped(place, f"scars-hook claude < <(head -c {40 * MB} /dev/zero)")
    assert (done.returncode, done.stdout) == (0, "")
    assert "limit of 32 MB" in done.stderr


def test_a_lesson_past_the_limit_is_named_and_the_others_fire(place):
    place.write("memory/lessons/huge.md", "x" * 2 * MB)
    place.lesson("plan", "terraform apply")
    assert place.before("terraform apply")
    assert "huge.md is larger than the limit of 1 MB" in place.attempt("doctor").stdout


def test_a_pasted_log_is_real_use(place):
    place.lesson("undo", "rollback", "Snapshot first")
    log = "2026-08-01 12:00:00 INFO worker 7 took job 1234 from the queue\n" * (5 * MB // 63)
    done = capped(place, "scars-hook claude", place.payload("UserPromptSubmit", prompt=f"plan the rollback\n{log}"))
    assert "Snapshot first" in done.stdout


def test_a_pattern_cannot_hang_the_hook(place):
    place.write("memory/lessons/slow.md", f"---\ntrigger:\n  patterns: [{json.dumps('(a+)+$')}]\n---\n# Slow\n")
    place.lesson("plan", "terraform apply", "Read the plan")
    call = place.payload("PreToolUse", tool_name="Bash", tool_input={"command": f"terraform apply {'a' * 60}!"})
    assert "Read the plan" in capped(place, "scars-hook claude", call, seconds=5).stdout
