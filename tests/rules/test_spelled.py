"""A rule on how a command line is written."""

import pytest


def test_it_pauses_the_spelling_and_not_its_mention(project):
    project.run(r"scars add --title 'Use -C' --before run --spelled '\bcd \S+ *&& *git\b' --breaks 'cd a && git log'")
    assert project.before("cd web && git status")["permissionDecision"] == "deny"
    assert project.before("git -C web status") == {}
    assert project.before("echo 'never cd web && git status'") == {}


def test_a_bad_regex_is_named(project):
    done = project.run("scars add --title x --before run --spelled '('", check=False)
    assert "is no regular expression" in done.stderr


def test_a_ban_on_writing_a_file_is_no_mere_reminder(project):
    project.run("scars add --title 'Never write .env files' --before edit --file .env")
    assert project.before("echo A=1 >> .env")["permissionDecision"] == "deny"


@pytest.mark.parametrize("title", ["Change nothing under vendor", "Nichts unter vendor ändern"])
def test_a_negative_pronoun_forbids_the_edit(project, title):
    project.run(f"scars add --title '{title}' --before edit --file vendor")
    assert project.before("echo x >> vendor/a.c")["permissionDecision"] == "deny"
