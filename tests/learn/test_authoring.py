"""`scars add` with a rule: its options, its examples, and its trial on the past."""

import re
import shlex
import time
from pathlib import Path

import pytest
from scripted_session import Session

import scars


def add(project, options, title="A rule"):
    return project.run(f"scars add --title {shlex.quote(title)} {options}", check=False)


def rule_of(project, options, title="A rule"):
    done = add(project, options, title)
    assert done.returncode == 0, done.stderr
    return next(lesson["rule"] for lesson in project.records("scars lessons") if lesson["id"] == done.stdout.strip())


def test_every_condition_has_an_option(project):
    options = """--before edit --file src --except '*.md' --adds 'x+' --existing --branch main --unless-ran 'just lint'
        --unless-changed NEWS --unless-asked edit --then ask"""
    assert rule_of(project, " ".join(options.split())) == {
        "before": "edit",
        "files": ["src"],
        "except": ["*.md"],
        "adds": "x+",
        "existing": True,
        "branch": ["main"],
        "unless_ran": ["just lint"],
        "unless_changed": ["NEWS"],
        "unless_asked": ["edit"],
        "then": "ask",
    }


@pytest.mark.parametrize(
    ("options", "moment"),
    [
        ("--command npm --except 'npm view'", "run"),
        ("--command npm --breaks 'npm i'", "run"),
        ("--target '*.ts' --adds any", "edit"),
        ("--tool 'mcp__x__*'", "tool"),
        ("--tool Skill --input ship", "tool"),
        ("--typed 'cat -A'", "run"),
        ("--file src --unless-changed NEWS", "finish"),
    ],
)
def test_the_moment_may_be_left_out(project, options, moment):
    assert rule_of(project, options)["before"] == moment


def test_a_command_alone_is_still_a_trigger(project):
    assert rule_of(project, "--command 'npm install' --priority high") is None
    assert project.before("npm install zod")["permissionDecision"] == "deny"


def test_an_absolute_path_is_saved_from_the_root(project):
    assert rule_of(project, f"--before edit --file {project.root}/gen")["files"] == ["gen"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--before run --command 'npm install' --breaks 'npm ci'", "misses 'npm ci': it does not fit --command"),
        ("--before run --command npm --allows 'npm view zod'", "stops 'npm view zod'"),
        ("--before run --command npm --except npm --breaks 'npm i'", "--except lets it pass"),
        ("--file '*.ts' --adds any --breaks 'a.ts: let x: Any'", "--adds 'any' is not found"),
        ("--file '*.ts' --adds any --breaks 'a.py: any(x)'", "it does not fit --file"),
        ("--before edit --adds '('", "no regular expression"),
        ("--before run --adds x", "--adds has no meaning with --before run"),
        ("--adds '(a+)+$'", "too slow"),
        ("--before start --breaks x", "takes no examples"),
        ("--keyword npm --breaks 'npm i'", "examples need a rule"),
        ("--before run --command 'npm (i|install)|yarn.*'", "no regex"),
        ("--before edit --adds ghp_" + "a1B2" * 9, "looks like a secret"),
    ],
)
def test_a_rule_that_cannot_work_is_refused(project, options, message):
    done = add(project, options)
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr
    assert project.records("scars lessons") == []


@pytest.mark.parametrize(
    "options",
    [
        "--command 'git commit' --unless-ran 'just lint' --breaks 'git commit' --allows 'just lint && git commit'",
        "--before edit --file db --existing --breaks db/1.sql --allows src/db.py",
        "--before edit --file db --new --breaks db/1.sql",
        "--file 'src/**/*.{ts,tsx}' --adds ':\\s*any' --breaks 'let x: any' --allows 'let x: string'",
        "--before run --command 'git commit' --branch 'release/*' --breaks 'git commit'",
        "--before read --file '.env*' --except .env.example --breaks .env --allows .env.example",
        "--before read --file .env --breaks 'cat .env' --allows 'cat README.md'",
        "--before edit --file gen --breaks 'sed -i s/a/b/ gen/a.go' --allows 'make gen'",
        "--tool 'mcp__x__create_*' --breaks mcp__x__create_issue --allows mcp__x__list",
        "--before finish --file src --unless-changed NEWS --breaks src/a.py --allows 'src/a.py NEWS' --allows a.md",
        "--before finish --file src --unless-ran pytest --breaks src/a.py --allows pytest",
        "--before edit --file '*.py' --adds 'password\\s*=\\s*\"' --breaks 'a.py: password = \"hunter2hunter2\"'",
    ],
)
def test_examples_are_read_as_their_author_means_them(project, options):
    name = add(project, options).stdout.strip()
    assert name
    project.run(f"scars try {name}")


@pytest.mark.parametrize(
    ("title", "options", "then"),
    [
        ("Write short commit messages", "--before run --command 'git commit'", "advise"),
        ("Never commit secrets", "--before run --command 'git commit'", "advise"),
        ("Start the database first", "--before run --command 'pnpm test'", "advise"),
        ("Use hooks, not classes", "--before edit --file 'src/**/*.tsx'", "advise"),
        ("No SQL in views", "--before edit --file views", "advise"),
        ("Use pnpm", "--before run --command npm", None),
        ("Name things plainly", "--before edit", "advise"),
        ("Be brief", "--before start --then advise", None),
        ("Think of the docs", "--before finish", "advise"),
        ("Never commit", "--before run --command 'git commit' --then pause", "pause"),
        ("Use biome, not eslint", "--before run --command eslint", None),
        ("Never force push", "--before run --command 'git push --force'", None),
        ("Leave it to the generator", "--before edit --file src/generated", None),
    ],
)
def test_a_reminder_on_routine_work_does_not_pause(project, title, options, then):
    assert rule_of(project, options, title).get("then") == then


def test_it_is_tried_on_the_past_and_then_pauses(project):
    for name in "abc":
        Session(project.root, name, time.time() - 3600).turn("go", f"npm install {name}", "edit:api/routes.py")
    done = add(project, "--before run --command npm", "Use pnpm, not npm")
    assert "In 6 calls of 3 sessions, it would have fired 3 times in 3 sessions" in done.stderr
    assert "npm install b" in done.stderr
    assert done.stdout.strip() in project.before("npm ci")["permissionDecisionReason"]
    assert rule_of(project, "--before run --command 'npm install'", "Check each licence")["then"] == "advise"


def test_the_same_rule_again_is_one_lesson(project):
    assert len({add(project, "--before run --command npm").stdout for _ in range(2)}) == 1
    assert add(project, "--before run --command yarn").stdout.strip()
    assert len(project.records("scars lessons")) == 2


def test_the_person_hears_of_what_the_agent_saved(project):
    project.run("scars add --title 'Typed by hand' --before start")
    project.run("CLAUDE_CODE_SESSION_ID=a scars add --title 'Use pnpm' --before run --command npm")
    session = Session(project.root, "a", time.time())
    session.turn("thanks")
    (notice,) = session.notices
    assert "Use pnpm" in notice and "by hand" not in notice


def test_what_the_help_and_the_skill_show_works(project):
    shown = project.run("scars add --help").stdout.replace("\\\n", " ")
    commands = re.findall(r"^ +(scars add .*)", shown, re.MULTILINE)
    skill = next(Path(scars.__file__).parent.rglob("SKILL.md")).read_text("utf-8")
    rows = re.findall(r"^\| (.*) \| `(--before.*)` \|$", skill, re.MULTILINE)
    commands += [f"scars add --title {shlex.quote(title)} {options}" for title, options in rows]
    assert len(commands) > 20
    for command in commands:
        assert "does not pause" not in project.run(command).stderr, command
