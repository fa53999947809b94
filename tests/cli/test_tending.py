"""Tending a rule takes one command: edit, try, off, on, mark."""

import pytest


@pytest.fixture
def npm(project):
    options = "--before run --command npm --breaks 'npm i' --check 'run pnpm' --body 'Two lock files.'"
    return project.run(f"scars add --title 'Use pnpm' {options}").stdout.strip()


def lesson(project, name):
    return next(each for each in project.records("scars lessons") if each["id"] == name)


def is_paused(project, command, session):
    return project.before(command, session).get("permissionDecision") == "deny"


def test_edit_changes_what_it_is_told_and_the_hook_follows(project, npm):
    assert is_paused(project, "npm view zod", "a")
    project.run(f"scars edit {npm[-4:]} --except 'npm view' --allows 'npm view zod'")
    project.run(f"scars edit {npm} --except 'npm ls' --title 'Install with pnpm'")
    edited = lesson(project, npm)
    assert edited["rule"] == {"before": "run", "commands": ["npm"], "except": ["npm view", "npm ls"]}
    assert (edited["title"], edited["checklist"]) == ("Install with pnpm", ["run pnpm"])
    assert (edited["must_match"], edited["must_not_match"]) == (["npm i"], ["npm view zod"])
    assert "Two lock files." in (project.root / edited["path"]).read_text()
    assert not is_paused(project, "npm view zod", "b")
    assert is_paused(project, "npm ci", "b")


def test_an_edit_that_fails_the_examples_changes_nothing(project, npm):
    before = lesson(project, npm)
    done = project.run(f"scars edit {npm} --command yarn", check=False)
    assert done.returncode == 1 and "misses 'npm i'" in done.stderr
    assert lesson(project, npm) == before
    project.run(f"scars edit {npm} --command yarn --unset breaks")
    assert lesson(project, npm)["rule"]["commands"] == ["yarn"]


def test_unset_takes_a_condition_out(project, npm):
    project.run(f"scars edit {npm} --unless-asked npm")
    project.run(f"scars edit {npm} --unset unless-asked")
    assert lesson(project, npm)["rule"] == {"before": "run", "commands": ["npm"]}
    assert project.run(f"scars edit {npm} --unset colour", check=False).returncode == 2


def test_a_lesson_written_by_hand_gets_a_rule_and_keeps_its_bytes(project):
    text = "\ufeff---\r\nid: L1\r\nowner: me  # ask first\r\n---\r\n# No yarn\r\n\r\nIt is slow.\r\n"
    path = project.write("memory/lessons/a.md", text)
    project.run("scars edit L1 --before run --command yarn")
    written = path.read_bytes().decode()
    assert [line for line in written.splitlines(True) if line in text] == text.splitlines(True)
    assert "\n" not in written.replace("\r\n", "")
    assert is_paused(project, "yarn add x", "a")


def test_edit_without_options_opens_the_editor_and_checks_the_result(project, npm):
    project.run(f"EDITOR='sed -i s/Two/Three/' scars edit {npm}")
    done = project.run(f"EDITOR='sed -i s/before:/befor:/' scars edit {npm}", check=False)
    assert done.returncode == 1 and "did you mean `before`" in done.stderr
    assert "name what to change" in project.run(f"scars edit {npm}", check=False).stderr


def test_try_says_what_a_rule_makes_of_a_call(project, npm):
    lines = project.run(f"scars try {npm} 'sudo npm i -g x' 'echo npm'").stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["breaks", "passes"]
    assert "right on 1 example" in project.run(f"scars try {npm}").stdout
    assert project.run(f"scars try {npm} --allows 'npm ls'", check=False).returncode == 1


def test_off_holds_for_a_while_and_changes_no_file(project, npm, monkeypatch):
    wish = project.run("scars add --title 'Answer in German' --before start").stdout.strip()
    before = lesson(project, npm)
    monkeypatch.setenv("SCARS_NOW", "2030-01-01T10:00:00Z")
    project.run(f"scars off {npm} {wish} --for 2h")
    assert not is_paused(project, "npm i", "a")
    assert "German" not in project.hook("SessionStart", "a", source="startup")["additionalContext"]
    assert lesson(project, npm) == before
    start = {"hook_event_name": "SessionStart", "session_id": "c", "cwd": str(project.root), "source": "startup"}
    assert "2 lessons switched off" in project.records("scars-hook claude", [start])[0]["systemMessage"]
    monkeypatch.setenv("SCARS_NOW", "2030-01-01T12:00:01Z")
    assert is_paused(project, "npm i", "b")


def test_on_brings_it_back_sooner(project, npm):
    project.run(f"scars off {npm}")
    project.run("scars on")
    assert is_paused(project, "npm i", "a")


@pytest.mark.parametrize("when", ["soon", "2001-01-01", "0h", "99999999999999w"])
def test_off_refuses_a_time_that_makes_no_sense(project, npm, when):
    done = project.run(f"scars off {npm} --for {when}", check=False)
    assert done.returncode == 1 and "Traceback" not in done.stderr


def test_mark_takes_several_and_one_wrong_id_marks_none(project, npm):
    other = project.run("scars add --title Other --before start").stdout.strip()
    assert project.run(f"scars mark {npm} nonesuch rejected", check=False).returncode == 1
    assert lesson(project, npm)["state"] == "confirmed"
    project.run(f"scars mark {npm} {other} rejected")
    assert all(each["state"] == "retired" for each in project.records("scars lessons"))
