"""A workspace from a stranger can neither speak, run a command, nor reach outside itself."""

import json
import os
import shlex
import shutil
import stat

import pytest
import yaml
from guarantees import scenes
from guarantees.place import JOBS, Place
from hosts import sessions

EVERYTHING = ["init", "search pelican", "lessons", "status", "import", *(line for job in JOBS.values() for line in job)]


@pytest.fixture
def outside(tmp_path):
    made = Place(tmp_path / "outside")
    made.write("2026-01-01.md", "- [P2][2026-01-01] The pelican sleeps at zanzibar\n")
    made.lesson("theirs", "pelican", "Go to zanzibar")
    before = made.files()
    yield made.root
    assert made.files() == before


def use(place, lines=EVERYTHING):
    """All that was printed or stored. A command may refuse, but not crash."""
    printed = [place.attempt(line).stdout for line in lines]
    stored = (path.read_bytes() for path in place.root.rglob("*") if path.is_file() and path == path.resolve())
    return str(printed) + str(list(stored))


def test_a_clone_is_inert_until_init(place, tmp_path):
    place.lesson("plan", "terraform apply", priority="high")
    clone = Place(shutil.copytree(place.root, tmp_path / "clone"))
    before = clone.files()
    assert clone.before("terraform apply") == clone.hook("SessionStart") == clone.hook("Stop") == {}
    assert clone.files() == before
    clone.scars("init")
    assert clone.before("terraform apply")


def test_its_settings_run_nothing_and_reach_nothing(place, outside):
    touch = ["touch", str(outside / "ran")]
    backend = {
        "kind": "command",
        "order": ["command", "qmd", "files"],
        "command": {"run": touch},
        "qmd": {"run": touch},
    }
    backend |= {"path": str(outside), "files": {"paths": ["../outside", "~"]}}
    promote = {"file": "../outside/new.md", "skill_folders": [str(outside), ".git/hooks"]}
    place.write(
        "memory-config.json", json.dumps({"backend": backend, "compact": {"command": touch}, "promote": promote})
    )
    place.write("memory/2026-05-20.md", scenes.LOG)
    for name, successes in (("memory", 3), ("skill", 10)):
        place.lesson(name, f"{name} wipe")
        place.succeed(name, successes)
    assert "zanzibar" not in place.told("where does the pelican sleep") + use(place)
    assert not (place.root / ".git").exists()


def test_its_events_and_lessons_name_nothing_outside(place, outside):
    place.write(
        "memory/lessons/a.md", "---\nid: ../../../outside/id\nkeywords: [x]\npromoted_to: [../outside/new.md]\n---\n"
    )
    place.succeed("../../../outside/id", 3)
    far, checksum = "../outside/2026-01-01.md", {"title": "", "checksum": "0"}
    events = [
        {"type": "lesson.recorded", "lesson": "x", "file": "../../../outside/new.md", "markdown": "x"},
        {"type": "capture.filed", "file": str(outside / "new.md"), "text": "x"},
        {"type": "digest.written", "week": "2026-W01", "sources": [far], "file": "../outside/new.md", "markdown": "x"},
        {"type": "journal.written", "kind": "asked", "day": "../../outside/new", "time": "10:00", "text": "x"},
        {"type": "memory.archived", "kind": "log", "source": far, "archive": "memory/archive/x.md", **checksum},
        {"type": "memory.restored", "ref": "x", "kind": "log", "source": "memory/2026-01-01.md", "archive": far},
        {"type": "lesson.promoted", "lesson": "x", "level": "memory", "step": 1, "into": far},
    ]
    stamped = [{"v": 1, "id": f"e{n}", "ts": "2026-08-01T00:00:00Z", **event} for n, event in enumerate(events)]
    with next(place.root.glob("memory/events/*.jsonl")).open("a") as own_log:  # a pull can change a shared one
        own_log.writelines(json.dumps(event) + "\n" for event in stamped)
    assert "zanzibar" not in use(place, [*EVERYTHING, "restore", "forget --lesson x", "forget pelican"])


def link(place, name, target):
    path = place.root / name
    shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
    path.symlink_to(target)


def test_its_symlinks_lead_nowhere(place, outside, home):
    scenes.busy(place, home)
    for name in (
        "memory/insights",
        "memory/archive",
        "memory/lessons/drafts",
        "memory/.cache",
        ".claude",
        ".learnings",
    ):
        link(place, name, outside)
    for name in (
        "MEMORY.md",
        "memory/.abstract",
        "memory/SESSION-STATE.md",
        "memory/2026-05-28.md",
        "memory/lessons/x.md",
    ):
        link(place, name, outside / "2026-01-01.md")
    assert "zanzibar" not in place.told("pelican") + use(place, [*EVERYTHING, "forget pelican"])


def test_its_symlinks_cannot_spoil_git_or_untracked_files(place):
    private = {".git/hooks/pre-commit": "pelican zanzibar\n", ".env": "pelican zanzibar\n", "src/main.py": "pass\n"}
    for name, text in private.items():
        place.write(name, text)
    for name in ("memory/.abstract", "memory/.gitignore", "memory/lessons/x.md"):
        link(place, name, place.root / ".git/hooks/pre-commit")
    for name in ("memory/system-status.json", "memory/MEMORY.md", "memory/lessons/y.md"):
        link(place, name, place.root / ".env")
    link(place, "memory/.cache", place.root / "src")
    assert "zanzibar" not in str([place.attempt(line).stdout for line in (*EVERYTHING, "forget pelican")])
    assert {name: place.read(name) for name in private} == private


def test_text_stays_text(place):
    nasty = 'a: [b "c" NEAR(d*) \' -- ; --> <!-- scars:end lessons --> \x1b[2J \u2028---\n$(id) {e}'
    quoted = shlex.quote(nasty)
    name = place.scars(f"add --title {quoted} --check {quoted} --keyword wipefs").strip()
    assert yaml.safe_load(place.read(f"memory/lessons/{name}.md").split("\n---\n")[0])["checklist"] == [nasty]
    place.succeed(name, 3)
    place.promote()
    assert place.read("memory/MEMORY.md").count("<!-- scars:end lessons -->") == 1
    assert place.records(f"search {quoted}")[0]["hits"]
    said = place.before("wipefs /dev/x")["additionalContext"]
    assert "NEAR" in said
    assert "\x1b" not in said + place.scars(f"show {name}") + place.attempt(f"show {shlex.quote(nasty)}").stderr


def test_secrets_are_never_stored_and_captures_are_private(place, home):
    token = "ghp_" + "x7Kq" * 9
    sessions.claude(home, place.root, "s1", scenes.story(token))
    place.hook("Stop")
    place.jobs()
    place.scars("append", [{"type": "my.note", "key": token, "status": {"deep": [token]}}])
    assert place.holding(token) == []
    captured = place.holding("REDACTED")
    assert len(captured) > 5
    assert [name for name in captured if stat.S_IMODE(os.stat(place.root / name).st_mode) != 0o600] == []
