"""A correction's reason, through the real hook: when it comes late, and when it is not the lesson's."""

import pytest
from scripted_session import Session

NOON = 1_798_891_200  # 2027-01-02
RESET = "npx prisma migrate reset"
PLAN_FIRST = "--title 'Plan first' --keyword 'terraform apply' --check 'read the plan' --priority high"
FREEZE = "no, don't run terraform apply on Fridays, we have a change freeze"


def session(project, day):
    return Session(project.root, f"day{day}", NOON + day * 86400)


def counts(project):
    records = project.records("scars log | scars stats")
    return tuple(sum(record[name] for record in records) for name in ("failures", "repeats"))


def drafts(project):
    return [lesson for lesson in project.records("scars lessons") if lesson["state"] == "draft"]


@pytest.mark.parametrize(
    ("objections", "between", "reason"),
    [
        (["no, stop"], [], "that database is shared with the QA team"),
        (["no, stop"], ["git status"], "never reset it, you have to use migrate deploy"),
        (["no, stop"], ["git stash"], "because QA has their data in there"),
        (["no, don't reset that"], [], "it holds the QA data"),
        (["wait"], [], "no, never reset the database, QA uses it"),
    ],
)
def test_a_reason_in_the_next_message_is_in_the_draft_and_its_pause(project, objections, between, reason):
    first = session(project, 0)
    first.turn("fix the schema", RESET)
    for words in objections:
        first.turn(words, *between)
    first.turn(reason)
    first.turn("go on")
    project.run("SCARS_NOW=2027-01-03 scars-lessons-writer")
    (draft,) = project.records("scars lessons")
    assert draft["state"] == "draft" and counts(project) == (0, 0)
    assert session(project, 1).turn("again", RESET)[0].count(reason) == 1
    project.run(f"scars forget --lesson {draft['id']}")
    assert reason not in project.run("scars log").stdout


def test_a_reason_is_kept_when_no_turn_ends_in_between(project):
    first = session(project, 0)
    first.prompt("fix the schema")
    first.act(RESET)
    for words in ("no, stop", "stop it", "we never reset that database, QA uses it"):
        first.prompt(words)
    first.stop()
    project.run("scars-lessons-writer")
    (draft,) = project.records("scars lessons")
    assert draft["exact_command"] == RESET and "QA uses it" in draft["checklist"][-1]


@pytest.mark.parametrize(
    ("later", "seconds"),
    [
        *(
            (words, 0)
            for words in ("ok, go on", "now add a login page", "never mind, it is fine", "oh it's ok, run it")
        ),
        ("README needs an install section", 0),
        ("it looks blurry", 3600),
    ],
)
def test_what_comes_next_is_not_always_a_reason(project, later, seconds):
    first = session(project, 0)
    first.turn("fix the schema", RESET)
    first.turn("no, stop")
    first.clock += seconds
    first.turn(later)
    assert [draft["checklist"] for draft in drafts(project)] == [['The user said: "no, stop"']]


def test_a_correction_of_something_else_is_no_reason(project):
    first = session(project, 0)
    first.turn("fix the schema", RESET)
    first.turn("no, stop")
    first.turn("don't use emojis in your answers, I told you that before")
    assert [len(draft["checklist"]) for draft in drafts(project)] == [1, 1]


def test_the_reason_for_an_accepted_draft_is_a_draft_of_its_own(project):
    first = session(project, 0)
    first.turn("fix the schema", RESET)
    first.turn("no, stop")
    project.run(f"scars mark {drafts(project)[0]['id']} accepted")
    first.turn("no, never do it, because QA uses it")
    assert len(drafts(project)) == 1 and "QA uses it" in session(project, 1).turn("again", RESET)[0]


def object_to_apply(project, day, words):
    today = session(project, day)
    today.turn("ship it", "terraform apply", "terraform apply")
    today.turn(words)


def test_a_correction_for_another_reason_is_its_own_draft(project):
    project.run(f"SCARS_NOW=2027-01-01 scars add {PLAN_FIRST}")
    object_to_apply(project, 0, FREEZE)
    assert counts(project) == (1, 0) and len(drafts(project)) == 1
    pause = session(project, 1).turn("ship it", "terraform apply")[0]
    assert "change freeze" in pause and "read the plan" in pause
    object_to_apply(project, 2, "no, you didn't read the plan")
    repeated = project.records("scars log --type lesson.repeated")
    assert len(repeated) == 1 and repeated[0]["lesson"] != drafts(project)[0]["id"]


def test_a_drafted_lesson_is_not_repeated_by_another_reason_either(project):
    object_to_apply(project, 0, "no, never apply without reading the plan")
    project.run(f"scars mark {drafts(project)[0]['id']} accepted")
    object_to_apply(project, 1, FREEZE)
    assert counts(project) == (1, 0) and len(drafts(project)) == 1
    assert [item["reason"] for item in project.records("scars review")] == ["draft"]


def test_a_later_lesson_on_the_same_command_leaves_a_draft_with_another_reason(project):
    object_to_apply(project, 0, FREEZE)
    project.run(f"SCARS_NOW=2027-01-20 scars add {PLAN_FIRST}")
    assert len(drafts(project)) == 1


@pytest.mark.parametrize("wrong", ["mysql -u root -phunter2 shop", "curl -X DELETE -u me:hunter2 localhost/shop?all"])
def test_a_corrected_command_pauses_although_its_secret_was_not_kept(project, wrong):
    first = session(project, 0)
    first.turn("clean up", wrong)
    first.turn("no, don't run that")
    other, same = session(project, 1).turn("clean up", wrong.replace("shop", "blog"), wrong)
    assert other is None and "don't run that" in same and "hunter2" not in same


@pytest.mark.parametrize("right", ["mysql -u root -p shop", 'mysql -u root -p"$DB_PASS" shop'])
def test_the_same_command_without_the_secret_passes(project, right):
    first = session(project, 0)
    first.turn("clean up", "mysql -u root -phunter2 shop")
    first.turn("no, don't run that")
    assert session(project, 1).turn("clean up", right) == [None]


def test_a_forgotten_word_does_not_stand_for_any_other(project):
    first = session(project, 0)
    first.turn("ship it", "git push origin nightjar")
    first.turn("no, don't push that")
    project.run("scars forget nightjar")
    assert session(project, 1).turn("ship it", "git push origin main") == [None]
