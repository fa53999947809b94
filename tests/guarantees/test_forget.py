"""`forget` leaves no remnant in any byte of the workspace, and nothing brings one back."""

import itertools
import json

import pytest
from guarantees import forked, scenes
from hosts import sessions

NAME = "Zarquon Quibbleworth"
PLACES = ("drafts/", "errors/", "2026-05", "MEMORY", "insights/", "SESSION", ".abstract", "AGENTS", "SKILL", ".cache")


@pytest.fixture
def lived_in(place, home):
    place.write("memory/MEMORY.md", b"# Memory\r\n- [P0] caf\xe9\r\n- [P2][2026-01-01] Ring zarquon  quibbleworth\r\n")
    sessions.claude(home, place.root, "monday", scenes.story(NAME))
    place.jobs()
    return place


def test_a_text_goes_from_everywhere_and_stays_away(lived_in, home):
    place = lived_in
    place.write("AGENTS.md", "Be brief.\n")
    place.lesson("to-memory", f"invoice {NAME}", more="promoted_to: [AGENTS.md]\n")
    place.lesson("to-skill", f"call {NAME}")
    place.succeed("to-memory", 3)
    place.succeed("to-skill", 10)
    place.promote()
    with next(place.root.glob("memory/events/*-private.jsonl")).open("a") as log:
        log.write('{"v":1,"text":"torn ' + NAME)
    places = " ".join(place.holding("zarquon"))
    for kind in PLACES:
        assert kind in places
    before = place.files()
    assert "would change" in place.attempt(f"forget --dry-run '{NAME}'").stderr
    assert place.files() == before

    assert "git's history" in place.attempt("forget", NAME + "\n").stderr
    assert place.holding("zarq") == place.holding("quibble") == []
    assert place.read("memory/MEMORY.md") == "# Memory\r\n- [P0] caf\udce9\r\n"
    assert place.read("AGENTS.md").startswith("Be brief.\n")
    assert len(list(place.root.glob(".claude/skills/*/SKILL.md"))) == 1

    cut_in_the_name = "Please look at " + "this and " * 19 + f"see {NAME} about it"
    sessions.claude(home, place.root, "tuesday", [*scenes.story(NAME.upper().replace(" ", "-")), cut_in_the_name])
    place.hook("Stop", "tuesday")
    place.jobs()
    assert place.records("log --session tuesday")
    assert place.holding("zarq") == place.holding("quibble") == []


def test_a_session_goes_and_the_others_stay(lived_in, home):
    place = lived_in
    shared_failure = scenes.story(NAME)[3][0].replace(NAME, "x"), 2, "Error: no such target"
    sessions.claude(home, place.root, "monday", [*scenes.story(NAME), shared_failure])
    sessions.claude(home, place.root, "tuesday", ["Please count the pelicans", shared_failure])
    place.jobs()
    assert place.attempt("forget --session monday").returncode == 0
    sessions.claude(home, place.root, "monday", [*["go on"] * 20, f"No, never write to {NAME} again"])
    place.jobs()
    assert [name for name in place.holding("zarquon") if "MEMORY" not in name and ".cache" not in name] == [
        name for name in place.holding("Ring zarquon") if name.endswith(".jsonl")
    ]
    assert place.holding("monday") == place.holding("shelf") == []
    assert place.holding("pelicans")
    assert [b"Seen 1" in text for name, text in place.files("*.md").items() if "errors/" in name] == [True]


def test_a_lesson_goes_with_the_correction_that_it_came_from(lived_in):
    place = lived_in
    (draft,) = place.records("lessons")
    place.scars(f"mark {draft['id']} accepted")
    place.succeed(draft["id"], 3)
    place.promote()
    assert draft["id"] in place.read("memory/MEMORY.md")
    place.scars(f"forget --lesson {draft['id'][-4:]}")
    place.jobs()
    assert place.holding(draft["id"]) == place.holding("use pnpm") == []
    assert place.holding("ship the release")


def test_a_crash_at_any_step_is_finished_by_the_next_run(lived_in):
    restore = lived_in.snapshot()
    for step in itertools.count(0, 17):
        restore()
        killed = lived_in.attempt(f"forget '{NAME}'", prepare=forked.die_at(step)).returncode
        lived_in.scars(f"forget '{NAME}'")
        assert lived_in.holding("zarquon") == []
        assert lived_in.holding("ship the release")
        if not killed:
            break
    assert step > 20


def test_it_takes_no_more_than_it_was_given(place):
    place.write("memory/notes.md", "Anna flew to Savannah.\nanna's desk…\n张三丰住在这里\n")
    place.scars("forget Anna")
    place.scars("forget 张三丰")
    assert place.read("memory/notes.md") == "[REDACTED] flew to Savannah.\n[REDACTED]'s desk…\n[REDACTED]住在这里\n"
    place.write("memory/notes.md", "Ask Mu\u0308ller\n")
    place.scars("forget Müller")
    assert place.read("memory/notes.md") == "Ask [REDACTED]\n"
    for refused in ("forget a", "forget checklist", "forget --lesson nothing", "forget x --session y", "forget"):
        assert place.attempt(refused).returncode
    assert "anna" not in json.dumps(place.records("log")).lower()


def test_it_cuts_into_no_other_word_of_a_persons_notes_and_names_the_file(place):
    place.write("memory/notes.md", "Ask Mark Price about benchmark prices, `getMark_Price` and -pmarzipan42.\n")
    assert "memory/notes.md still has it" in place.attempt("forget 'Mark Price'").stderr
    place.scars("forget marzipan42")
    assert place.read("memory/notes.md") == "Ask [REDACTED] about benchmark prices, `get[REDACTED]` and -p[REDACTED].\n"


def test_what_it_cannot_change_is_named(place):
    place.lesson("zarquon-notes", "deploy")
    done = place.attempt("forget zarquon")
    assert done.returncode == 1
    assert "memory/lessons/zarquon-notes.md still has it" in done.stderr


def test_stats_lines_lose_the_counts_of_a_forgotten_session(project):
    lesson = project.run("scars add --title Mine").stdout.strip()
    project.run("scars append && scars apply", [{"type": "lesson.shown", "lesson": lesson, "session": "gone"}])
    assert project.records("scars lessons")[0]["trigger_count"] == 1
    project.run("scars forget --session gone")
    assert project.records("scars lessons")[0]["trigger_count"] == 0


def test_a_persons_notes_lose_only_the_whole_text(place):
    mine = "We shipped the project… and it works.\nOn to the next project…\nThanks for all the help today.\n"
    place.write("memory/2026-05-04.md", mine + "- 09:30 Asked: rename it to Project Night…\n")
    place.scars("forget 'Project Nightjar'")
    place.scars("forget 'The code word is heron. Thanks for all the help today.'")
    assert place.read("memory/2026-05-04.md") == mine + "- 09:30 Asked: rename it to …\n"
