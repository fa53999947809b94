"""Files as people save them read like clean ones, anywhere, and keep the bytes that we did not mean to change."""

import json
import subprocess

import pytest

LESSON = """---
id: config
priority: high
trigger:
  keywords: ["配置.json"]
checklist:
  - Prüfe das Schema
trigger_count: 2 # mine
---

# Check first
caf\udce9 \t
"""
SAVED = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "no last line end": lambda text: text.rstrip("\n"),
}
SETTINGS = '{\n  "Settings": {"maxdisplaylessons": 1},\n  "mode": {"active": " Clue"}\n}\n'


def raw(text):
    return text.encode("utf-8", "surrogateescape")


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_only_our_lines_change(place, saved):
    lesson, memory = saved(LESSON), saved("# Memory\n- [P2][2026/01/05] Old\n- caf\udce9\n")
    place.write("memory/lessons/config.md", raw(lesson))
    place.write("memory/MEMORY.md", raw(memory))
    place.write("memory-config.json", saved(SETTINGS))
    outcomes = ({"type": "lesson.outcome", "lesson": "config", "success": True, "session": s} for s in "abc")
    place.scars("append", saved("".join(f"{json.dumps(event)}\n\n" for event in outcomes)))
    (log,) = place.root.glob("memory/events/*.jsonl")
    log.write_bytes(raw(saved(log.read_text())))
    assert "Prüfe das Schema" in place.told("修改 配置.json")
    place.promote()
    place.jobs("janitor")
    ours = ("success_rate", "first_seen", "last_seen", "outcomes", "promoted_to")
    lines = place.read("memory/lessons/config.md").split("\n")
    assert "\n".join(line for line in lines if not line.startswith(ours)) == lesson.replace("2 # mine", "3 # mine")
    after = place.read("memory/MEMORY.md")
    assert after.startswith("\n".join(line for line in memory.split("\n") if "Old" not in line))
    assert "(config)" in after
    assert after.count("\r\n") == (after.count("\n") if "\r" in memory else 0)


def test_a_utf16_file_is_named_and_left_alone(place):
    place.write("memory/MEMORY.md", saved := "# Memory\n".encode("utf-16"))
    place.write("memory/lessons/wide.md", LESSON.replace("\udce9", "").encode("utf-16"))
    place.lesson("plan", "terraform apply")
    place.succeed("plan", 3)
    assert "UTF-16" in place.attempt("log | stats | promote | append | apply").stderr
    assert place.files()["memory/MEMORY.md"] == saved
    assert "wide.md is UTF-16" in place.attempt("doctor").stdout


def test_an_ascii_locale_and_a_far_time_zone_give_the_same_answers(place, monkeypatch):
    place.write("memory/lessons/配置.md", raw(LESSON))
    place.write("memory/notes-ü.md", "Die Bäckerei öffnet früh\n")
    event = '{"type":"lesson.shown","lesson":"config","session":"é","ts":"2026-07-31T23:30:00-02:00","id":"ü"}'
    script = f"""echo '{event}' | scars append; scars apply; scars log --since 2026-08-01 | scars stats
        scars scan 修改 配置.json; scars search Bäckerei; cat memory/lessons/配置.md
        echo '{json.dumps(place.payload("UserPromptSubmit", prompt="配置.json"))}' | scars-hook claude"""
    restore, answers = place.snapshot(), []
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "TZ": "XXX-14"}
    for environment in ({}, ascii_only):
        restore()
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        answers.append(subprocess.run(["bash", "-ec", script], cwd=place.root, capture_output=True, check=True).stdout)
    assert answers[0] == answers[1]
    assert answers[0].decode("utf-8", "replace").count("fe das Schema") == 3
