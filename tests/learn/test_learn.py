"""The loop with nobody watching: only the hook and the jobs run."""

import shutil
from itertools import count

import pytest
from scripted_session import Session

NOON = 1_798_891_200  # 2027-01-02
JOBS = "scars-session-writer; scars-lessons-writer; scars-compact-weekly; scars-janitor"


@pytest.fixture
def new_session(project):
    numbers = count(1)
    return lambda: Session(project.root, f"s{(number := next(numbers))}", NOON + 4000 * number)


def correct(session, wrong, words, right):
    session.turn("please go on with the ticket", wrong)
    session.turn(words, right)


def states(project):
    return [lesson["state"] for lesson in project.records("scars lessons")]


def stats(project):
    (record,) = [record for record in project.records("scars log | scars stats") if record["trigger_count"]]
    return record


def test_a_corrected_command_is_paused_next_time_with_the_users_words(project, new_session):
    correct(new_session(), "cd web && npm install zod", "No, this repo uses pnpm, not npm", "pnpm add zod")
    assert states(project) == ["draft"]
    other, paused, instead = new_session().turn("add validation", "npm test", "npm install zod", "pnpm add zod")
    assert other is None and instead is None
    assert "this repo uses pnpm, not npm" in paused
    assert (stats(project)["successes"], states(project)) == (1, ["confirmed"])


def test_a_corrected_file_is_paused_once(project, new_session):
    correct(new_session(), "edit:api/schema.gen.ts", "no, never edit schema.gen.ts by hand", "edit:api/schema.yaml")
    edits = ["edit:api/other.ts", "edit:api/schema.gen.ts", "edit:api/schema.gen.ts"]
    assert [bool(reason) for reason in new_session().turn("rename the field", *edits)] == [False, True, False]
    assert states(project) == ["draft"]  # the agent went ahead all the same, which confirms nothing


def test_the_same_correction_of_another_package_widens_the_lesson(project, new_session):
    correct(new_session(), "npm install zod", "no, use pnpm here", "pnpm add zod")
    correct(new_session(), "npm install vite", "No, this repo uses pnpm, not npm", "pnpm add vite")
    assert states(project) == ["confirmed"]
    assert [bool(x) for x in new_session().turn("add dates", "npm run build", "npm install dayjs")] == [False, True]


@pytest.mark.parametrize(
    ("wrong", "words", "right"),
    [
        ("python seed.py", "no, always use uv run for seed.py", "uv run python seed.py"),
        ("sudo make install", "no, never use sudo here", "make install"),
        ("docker-compose up -d", "wrong, don't use docker-compose, it is the old one", "docker compose up -d"),
    ],
)
def test_a_correction_of_the_wrapper_spares_the_command_that_heeds_it(new_session, wrong, words, right):
    correct(new_session(), wrong, words, right)
    assert [bool(reason) for reason in new_session().turn("again", right, f"CI=1 {wrong}")] == [False, True]


def test_a_correction_after_the_reminder_is_a_failure_and_wins(project, new_session):
    correct(new_session(), "pip install httpx", "No, this repo uses uv, not pip", "uv add httpx")
    session = new_session()
    session.turn("add a client", "pip install httpx", "pip install httpx")
    assert stats(project)["successes"] == 1
    session.turn("no, I told you to use uv, not pip", "uv add httpx")
    assert (stats(project)["successes"], stats(project)["failures"], stats(project)["repeats"]) == (0, 1, 1)
    assert states(project) == ["confirmed"]


def test_advice_that_came_with_the_result_earns_no_outcome(project, new_session):
    project.run("scars add --title 'Plan first' --keyword 'terraform apply' --check 'read the plan'")
    new_session().turn("ship it", "terraform apply")
    assert (stats(project)["trigger_count"], stats(project)["success_rate"]) == (1, None)


@pytest.mark.parametrize("added_in_the_same_turn", [True, False])
def test_a_lesson_that_the_agent_writes_replaces_the_draft(project, new_session, added_in_the_same_turn):
    session = new_session()
    session.turn("add a client", "pip install httpx")
    assert "scars add" in session.prompt("No, this repo uses uv, not pip")
    if not added_in_the_same_turn:
        session.stop()
    session.scars("scars", "add", "--title", "Use uv", "--keyword", "pip install", "--check", "run uv add")
    session.stop()
    assert states(project).count("confirmed") == 1 and "draft" not in states(project)
    assert "run uv add" in new_session().turn("more", "pip install httpx")[0]


def test_a_mistake_that_outlives_its_draft_is_confirmed_when_it_returns(project, new_session):
    correct(new_session(), "npm install zod", "no, use pnpm here", "pnpm add zod")
    project.run("SCARS_NOW=2027-03-01 scars-janitor")
    assert states(project) == []
    correct(Session(project.root, "spring", NOON + 90 * 86400), "npm install zod", "no, use pnpm here", "pnpm add zod")
    assert states(project) == ["confirmed"]


def test_a_rejected_draft_is_not_drafted_again(project, new_session):
    correct(new_session(), "npm install zod", "no, use pnpm here", "pnpm add zod")
    project.run(f"scars mark {project.records('scars lessons')[0]['id']} rejected")
    correct(new_session(), "npm install zod", "no, use pnpm here", "pnpm add zod")
    assert states(project) == ["retired"]


def test_old_transcripts_give_the_first_lessons_and_jobs_can_run_again(make_project):
    project = make_project("my shop")
    correct(Session(project.root, "old", NOON), "npm install zod", "no, use pnpm here", "pnpm add zod")
    correct(Session(make_project("other").root, "far", NOON), "pip install a", "no, use uv, not pip", "uv add a")
    project.run("scars init")
    done = project.run(f"set -e; {JOBS}")
    assert (done.stdout, done.stderr) == ("", "")
    assert [lesson["exact_command"] for lesson in project.records("scars lessons")] == ["npm install zod"]

    def snapshot():
        files = {path: path.read_bytes() for path in project.root.rglob("*.md")}
        return files, [event for event in project.records("scars log") if event["type"] != "job.ran"]

    before = snapshot()
    shutil.rmtree(project.root / "memory/.cache")
    project.run(f"set -e; {JOBS}")
    assert snapshot() == before


def test_a_draft_on_a_busy_file_gives_way_and_then_expires(project, new_session):
    correct(new_session(), "edit:src/app.py", "No, that's wrong, app.py should use bcrypt", "edit:src/app.py")
    paused = [new_session().turn("next ticket", "edit:src/app.py", "edit:src/app.py")[0] for _ in range(4)]
    assert list(map(bool, paused)) == [True, True, True, False]
    Session(project.root, "later", NOON + 20 * 86400).turn("next ticket", "edit:src/app.py")
    project.run("SCARS_NOW=2027-02-05 scars-janitor")
    assert states(project) == []


def test_the_same_reason_for_another_use_of_a_tool_makes_no_second_lesson(project, new_session):
    correct(new_session(), "pip install flask", "No, use uv, not pip", "uv add flask")
    correct(new_session(), "pip install -r dev.txt", "No, this repo uses uv, not pip", "uv sync")
    assert states(project) == ["confirmed"]
    assert new_session().turn("set up", "pip install -r dev.txt")[0]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("no, use tabs here", "No, we use tabs in this repo", ["confirmed"]),
        ("no, use tabs, not spaces", "no, use spaces, not tabs", ["draft", "draft"]),
        ("no, use tabs", "no, don't use tabs", ["draft", "draft"]),
        ("no, that's wrong", "no, that's wrong", ["draft"]),
    ],
)
def test_corrections_of_no_command_are_the_same_by_what_they_say(project, first, second, expected):
    said = [{"type": "trigger.detected", "kind": "correction", "text": text} for text in (first, second)]
    project.run("scars distill | scars append && scars apply", [said[0], said[1] | {"session": "s2"}])
    assert states(project) == expected


def test_distill_names_a_bad_trigger_and_goes_on(project):
    trigger = {"type": "trigger.detected", "kind": "correction", "text": "no, use tabs"}
    done = project.run("scars distill", [trigger | {"ts": 17}, trigger], check=False)
    assert done.returncode == 1 and done.stderr.startswith("scars: line 1:") and "lesson.recorded" in done.stdout


def test_a_fix_that_is_followed_is_a_success(project, new_session):
    for session in (new_session(), new_session()):
        session.prompt("go on")
        session.act("docker build .", "ERROR: no match for platform in manifest")
        session.act("docker build --platform linux/amd64 .")
        session.stop()
    assert stats(project)["successes"] == 1


def test_captured_words_reach_a_file_that_git_sees_only_once_accepted(project, new_session):
    correct(new_session(), "npm install zod", "no, use pnpm here, Initech insists", "pnpm add zod")
    for _ in range(3):
        new_session().turn("add validation", "npm install zod", "pnpm add zod")
    (lesson,), memory = project.records("scars lessons"), project.root / "memory/MEMORY.md"
    project.run("git init -q && scars-lessons-writer")
    assert lesson["path"] in memory.read_text() and not {"Initech", "zod"} & set(memory.read_text().split())
    project.run(f"scars mark {lesson['id']} accepted")
    assert "Initech" in memory.read_text()


def test_an_unreadable_transcript_fails_the_job_and_holds_up_nothing(project, new_session):
    session = new_session()
    session.turn("add validation", "npm install zod")
    session.prompt("no, use pnpm here")
    session.path.with_name("odd.jsonl").mkdir()
    done = project.run("scars-lessons-writer", check=False)
    assert done.returncode == 1 and "odd.jsonl" in done.stderr and states(project) == ["draft"]


def test_a_file_is_the_same_from_a_subfolder_and_from_a_worktree(project):
    project.write("web/src/api.gen.ts", "")
    project.run("git init -q; git add -A; git -c user.name=a -c user.email=a@b commit -qm a; git worktree add -q ../wt")
    numbers = count()

    def pauses(folder, file):
        return bool(Session(folder, f"s{next(numbers)}", NOON + 9000).turn("go on", f"edit:{file}")[0])

    web, worktree = project.root / "web", project.root.parent / "wt"
    correct(Session(web, "first", NOON), "edit:src/api.gen.ts", "no, never edit api.gen.ts by hand", "make api")
    assert pauses(web, "src/api.gen.ts") and pauses(worktree, "web/src/api.gen.ts")
    assert not pauses(project.root, "src/api.gen.ts")


def test_another_complaint_about_a_file_does_not_confirm_its_draft(project, new_session):
    for words in ("wrong, that function in main.go must return an error", "No, that's wrong, main.go should be quiet"):
        correct(new_session(), "edit:main.go", words, "edit:main.go")
    assert states(project) == ["draft"]
    correct(new_session(), "edit:main.go", "No, I told you, main.go must return an error", "edit:main.go")
    assert states(project) == ["confirmed"]


@pytest.mark.parametrize("interruptions", [1, 2])
def test_a_correction_keeps_its_command_when_its_turn_never_ends(project, new_session, interruptions):
    session = new_session()
    session.turn("add validation", "npm install zod")
    for words in ["no, use pnpm here", "and add vite"][:interruptions]:
        session.prompt(words)
    session.turn("go on", "pnpm add zod")
    project.run("scars-lessons-writer")
    assert [lesson["exact_command"] for lesson in project.records("scars lessons")] == ["npm install zod"]
