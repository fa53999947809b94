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


def titles(project, state="confirmed"):
    return sorted(lesson["title"] for lesson in project.records("scars lessons") if lesson["state"] == state)


def test_one_correction_pauses_any_use_of_the_tool_with_the_users_words(project, new_session):
    first = new_session()
    correct(first, "cd web && npm install zod", "No, this repo uses pnpm, not npm", "pnpm add zod")
    assert states(project) == ["confirmed"] and "learned" in first.notices[0]
    paused, instead = new_session().turn("add validation", "npm test", "pnpm test")
    assert "this repo uses pnpm, not npm" in paused and instead is None


def test_a_remark_that_comes_again_is_a_repeat_of_its_lesson(project, new_session):
    correct(new_session(), "pip install httpx", "No, this repo uses uv, not pip", "uv add httpx")
    session = new_session()
    session.turn("add a client", "pip install httpx", "pip install httpx")
    session.turn("no, I told you to use uv, not pip", "uv add httpx")
    assert (stats(project)["successes"], stats(project)["failures"], stats(project)["repeats"]) == (0, 1, 1)
    assert states(project) == ["confirmed"]


def test_a_wish_reaches_the_next_session_and_is_known_in_other_words(project, new_session):
    wish = "no need to boot the whole web server for the pricing tests"
    new_session().turn(wish)
    later = new_session()
    assert wish in later.hook("SessionStart", source="startup")["additionalContext"]
    later.turn("rework the pricing test to look like the tax test. no need to spawn a web server for it")
    assert titles(project) == [wish] and len(project.records("scars log --type lesson.repeated")) == 1


def test_a_wish_is_told_at_the_moment_that_it_names(project, new_session):
    new_session().turn("put it on a fresh branch, and remember to branch from trunk and not from this one")
    (scanned,) = project.records("scars scan --action exec 'git checkout -b tax'")
    assert [(match["title"], match["pause"]) for match in scanned["matches"]] == [
        ("remember to branch from trunk and not from this one", False)
    ]


def test_a_correction_that_is_not_meant_to_last_leaves_no_lesson(project, new_session):
    correct(new_session(), "edit:src/app.py", "No, that's wrong, app.py should use bcrypt", "edit:src/app.py")
    assert states(project) == [] and len(project.records("scars log --type trigger.detected")) == 1


def test_a_wish_that_the_agent_has_saved_is_not_kept_twice(project, new_session):
    session = new_session()
    session.prompt("from now on, answer in short paragraphs")
    session.scars("scars", "add", "--title", "Keep answers brief", "--before", "start")
    session.stop()
    assert titles(project) == ["Keep answers brief"]


@pytest.mark.parametrize(
    "words", ["forget the pnpm rule, use npm from now on", "use npm, not pnpm", "ab jetzt npm statt pnpm verwenden"]
)
def test_a_newer_rule_replaces_its_opposite_and_the_person_can_undo_that(project, new_session, words):
    correct(new_session(), "npm install zod", "no, use pnpm here", "pnpm add zod")
    session = new_session()
    session.turn(words)
    assert titles(project, "retired") == ["no, use pnpm here"] and "replaced" in session.notices[0]
    assert [bool(x) for x in new_session().turn("go on", "npm install a", "pnpm add a")] == [False, True]
    project.run(session.notices[0].split("`")[-2])
    assert [bool(x) for x in new_session().turn("go on", "npm install a", "pnpm add a")] == [True, False]


@pytest.mark.parametrize(
    ("rule", "words", "state"),
    [
        ("use pnpm, not npm", "forget the pnpm rule", "retired"),
        ("use pnpm, not npm", "vergiss die pnpm-Regel", "retired"),
        ("use pnpm, not npm", "忘掉 pnpm 那条规则", "retired"),
        ("use pnpm, not npm", "don't forget the pnpm rule", "confirmed"),
        ("use pnpm, not npm", "forget the docker rule", "confirmed"),
        ("never push unless I ask", "from now on you can push without asking", "retired"),
        ("never push unless I ask", "you can push", "confirmed"),
        ("never force push", "from now on you can push without asking", "confirmed"),
    ],
)
def test_the_user_ends_a_rule_in_words(project, rule, words, state):
    said = [{"id": f"p{n}", "session": f"s{n}", "text": text} for n, text in enumerate([rule, words])]
    project.run("scars detect | scars distill | scars append && scars apply", said)
    assert states(project) == [state]


def test_an_old_transcript_does_not_undo_what_was_said_since(project):
    for text, day in (("use npm, not pnpm", "02"), ("use pnpm, not npm", "01")):
        prompt = {"id": day, "session": day, "ts": f"2026-12-{day}T12:00:00Z", "text": text}
        project.run("scars detect | scars distill | scars append && scars apply", [prompt])
    assert titles(project) == ["use npm, not pnpm"]


def test_a_correction_that_a_program_hands_in_is_a_draft_until_it_recurs(project):
    trigger = {"type": "trigger.detected", "kind": "correction", "text": "no, too slow", "command": "make all"}
    project.run("scars distill | scars append && scars apply", [trigger | {"session": "s1"}])
    assert states(project) == ["draft"] and project.before("make all")
    project.run("scars distill | scars append && scars apply", [trigger | {"session": "s2"}])
    assert states(project) == ["confirmed"]


@pytest.mark.parametrize(
    ("wrong", "words", "right"),
    [
        ("python seed.py", "no, always use uv run", "uv run python seed.py"),
        ("sudo make install", "no, never use sudo here", "make install"),
        ("docker-compose up -d", "wrong, don't use docker-compose, it is the old one", "docker compose up -d"),
    ],
)
def test_a_correction_of_the_wrapper_spares_the_command_that_heeds_it(new_session, wrong, words, right):
    correct(new_session(), wrong, words, right)
    assert [bool(reason) for reason in new_session().turn("again", right, f"CI=1 {wrong}")] == [False, True]


def test_advice_that_came_with_the_result_earns_no_outcome(project, new_session):
    project.run("scars add --title 'Plan first' --keyword 'terraform apply' --check 'read the plan'")
    new_session().turn("ship it", "terraform apply")
    assert (stats(project)["trigger_count"], stats(project)["success_rate"]) == (1, None)


def test_old_transcripts_give_the_first_lessons_and_jobs_can_run_again(make_project):
    project = make_project("my shop")
    correct(Session(project.root, "old", NOON), "npm install zod", "no, use pnpm here", "pnpm add zod")
    correct(Session(make_project("other").root, "far", NOON), "pip install a", "no, use uv, not pip", "uv add a")
    project.run("scars init")
    done = project.run(f"set -e; {JOBS}")
    assert (done.stdout, done.stderr) == ("", "")
    assert [lesson["title"] for lesson in project.records("scars lessons")] == ["no, use pnpm here"]

    def snapshot():
        files = {path: path.read_bytes() for path in project.root.rglob("*.md")}
        return files, [event for event in project.records("scars log") if event["type"] != "job.ran"]

    before = snapshot()
    shutil.rmtree(project.root / "memory/.cache")
    project.run(f"set -e; {JOBS}")
    assert snapshot() == before


def test_distill_names_a_bad_trigger_and_goes_on(project):
    trigger = {"type": "trigger.detected", "kind": "correction", "text": "no, use tabs"}
    done = project.run("scars distill", [trigger | {"ts": 17}, trigger], check=False)
    assert done.returncode == 1 and done.stderr.startswith("scars: line 1:") and "lesson.recorded" in done.stdout


def test_captured_words_reach_a_file_that_git_sees_only_once_accepted(project, new_session):
    correct(new_session(), "npm install zod", "no, use pnpm here. Initech insists", "pnpm add zod")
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
    assert done.returncode == 1 and "odd.jsonl" in done.stderr and states(project) == ["confirmed"]


def test_a_file_is_the_same_from_a_subfolder_and_from_a_worktree(project):
    project.write("web/src/api.gen.ts", "")
    project.run("git init -q; git add -A; git -c user.name=a -c user.email=a@b commit -qm a; git worktree add -q ../wt")
    numbers = count()

    def pauses(folder, file):
        return bool(Session(folder, f"s{next(numbers)}", NOON + 9000).turn("go on", f"edit:{file}")[0])

    web, worktree = project.root / "web", project.root.parent / "wt"
    correct(Session(web, "first", NOON), "edit:src/api.gen.ts", "no, never edit that file by hand", "make api")
    assert pauses(web, "src/api.gen.ts") and pauses(worktree, "web/src/api.gen.ts")
    assert not pauses(project.root, "src/api.gen.ts")


@pytest.mark.parametrize("interruptions", [1, 2])
def test_a_correction_keeps_its_command_when_its_turn_never_ends(project, new_session, interruptions):
    session = new_session()
    session.turn("add validation", "npm install zod")
    for words in ["no, use pnpm here", "and add vite"][:interruptions]:
        session.prompt(words)
    session.turn("go on", "pnpm add zod")
    project.run("scars-lessons-writer")
    assert [lesson["title"] for lesson in project.records("scars lessons")] == ["no, use pnpm here"]
