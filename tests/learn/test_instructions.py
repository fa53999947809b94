"""CLAUDE.md and its like: which lines become rules, and how later edits are followed."""

import pytest
from scripted_session import Session

from scars.learn.instructions.lines import lines

NOON = 1_798_891_200
ORCHARD = """# Orchard

## Commands
- `just test` runs the tests

## Rules
- Never run `just nuke`.
- Keep functions short.
"""


def rules(markdown, source="CLAUDE.md"):
    return [line.rule for line in lines(markdown, source) if line.rule]


def commands(markdown):
    return [command for rule in rules(markdown) for command in rule["commands"]]


def live(project):
    return [lesson["title"] for lesson in project.records("scars lessons") if lesson["state"] != "retired"]


@pytest.mark.parametrize(
    ("markdown", "banned"),
    [
        ("## Don't\n- Run `make a`\n- `make b`\n\n## Do\n- Run `make c`", ["make a", "make b"]),
        ("**Never:**\n\n1. use `make a`\n2. No `make b`\n\nRun `make c`.", ["make a", "make b"]),
        ("- Do not run:\n  - `make a`\n- Run `make c`", ["make a"]),
        ("## Don't\n- Use `make a` instead of `make c`", ["make a"]),
        ("## 禁止事项\n- 运行 `make a`", ["make a"]),
        ("- Never run\n  `make a`.", ["make a"]),
        ("- Never run `make c`\n  - except on CI\n- Never run `make a`", ["make a"]),
        ("## Never mock the database\n- Run `make c`", []),
        ("## Do's and don'ts\n- Run `make c`", []),
        ("When releasing to the store:\n- Never run `make c`", []),
        ("## Bad examples\n- Use `make c`, not `make d`", []),
        ("```\nNever run `make c`\n```\n<!-- Never run `make d` -->", []),
        ("<!-- scars:begin lessons -->\n- Never run `make c`\n<!-- scars:end lessons -->", []),
    ],
)
def test_what_a_line_stands_under_counts(markdown, banned):
    assert commands(markdown) == banned


@pytest.mark.parametrize(
    "steps", ["```bash\nmake lint  # quick\nmake test\n```", "1. Run `make lint`\n2. **Tests**: `make test`"]
)
def test_the_steps_under_a_moment_are_one_rule(steps):
    (rule,) = rules(f"Before committing:\n\n{steps}")
    assert (rule["commands"], rule["unless_ran"]) == (["git commit"], ["make lint", "make test"])


def test_ask_first_is_a_ban_that_the_user_can_lift():
    (rule,) = rules("### ⚠️ Ask first\n- Modifying `ci.yml`")
    assert rule["files"] == ["ci.yml"] and "ci" in rule["unless_asked"]


def test_globs_and_folders_are_the_scope():
    body = "- Never run `sqlx database drop`.\n- No `dbg!`.\n- Run `make db` before pushing.\n"
    for found, scope in (
        (rules(f"---\ndescription: Database\nglobs: db/**\n---\n{body}", ".cursor/rules/db.mdc"), ["db/**"]),
        (rules(body, "db/AGENTS.md"), ["db/*"]),
    ):
        command, code, step = found
        assert (command["commands"], code["files"], step["edited"]) == (["sqlx database drop"], scope, scope)


@pytest.mark.parametrize("saved", [ORCHARD, "\ufeff" + ORCHARD.replace("\n", "\r\n"), ORCHARD.replace("\n", "\r")])
def test_import_makes_a_rule_of_a_line_and_lists_the_others(project, saved):
    (project.root / "CLAUDE.md").write_bytes(saved.encode())
    (project.root / "AGENTS.md").write_bytes(saved.encode())
    said = project.run("scars import CLAUDE.md AGENTS.md").stderr
    assert "CLAUDE.md:8: Keep functions short." in said and "imported 1 rule from 2" in said
    assert "Never run `just nuke`." in project.before("just nuke")["permissionDecisionReason"]
    assert not project.before("just test")
    assert "nuke" not in str(project.hook("SessionStart", "s2", source="startup"))
    assert "imported 0 rules" in project.run("scars import").stderr


def test_later_edits_are_followed_and_a_rejected_rule_stays_off(project):
    project.write("CLAUDE.md", ORCHARD)
    project.run("scars import CLAUDE.md")
    session = Session(project.root, "s1", NOON)
    project.write("CLAUDE.md", ORCHARD.replace("just nuke", "just wipe-all"))
    assert [bool(reason) for reason in session.turn("go on", "just nuke", "just wipe-all")] == [False, True]
    assert "just wipe-all" in session.notices[0]
    project.write("CLAUDE.md", ORCHARD)
    session.prompt("back on the other branch")
    (lesson,) = [lesson for lesson in project.records("scars lessons") if lesson["state"] != "retired"]
    assert lesson["title"] == "Never run `just nuke`."
    project.run(f"scars mark {lesson['id']} rejected; echo '- Be kind.' >>CLAUDE.md")
    session.prompt("go on")
    assert live(project) == []


def test_of_a_file_that_was_not_imported_only_the_agents_own_lines_count(project):
    from scars.learn.instructions.following import follow
    from scars.workspace.workspace import open_workspace

    project.write("CLAUDE.md", ORCHARD + "- Never edit `gen/`.\n")
    edit = {"action": "write", "target": "CLAUDE.md", "ok": True, "old": "- Keep functions short."}
    for _ in range(2):
        follow(open_workspace(str(project.root)), [edit | {"text": f"{edit['old']}\n- Never edit `gen/`."}], "s1")
    assert live(project) == ["Never edit `gen/`."]


def test_a_file_that_cannot_be_read_is_named_and_keeps_its_rules(project):
    project.write("CLAUDE.md", ORCHARD)
    project.run("scars import CLAUDE.md")
    project.write("CLAUDE.md", "x" * (2 << 20))
    done = project.run("scars import CLAUDE.md", check=False)
    assert done.returncode == 1 and "CLAUDE.md" in done.stderr and len(live(project)) == 1


def test_leave_to_ask_ends_only_the_plain_ban_on_the_same_act(project):
    stricter = ["Never force push.", "Run `just lint` before you push.", "Never push to main."]
    said = ["Don't push unless I ask.", *stricter]
    project.write("CLAUDE.md", "".join(f"- {line}\n" for line in [*said, "Never run `git push`."]))
    project.run("scars import CLAUDE.md")
    assert set(live(project)) == set(said)


@pytest.mark.parametrize("file", [".windsurfrules", ".clinerules/a.md", ".github/instructions/a.instructions.md"])
def test_the_rule_files_of_other_agents_are_read_line_by_line(project, file):
    project.write(file, ORCHARD)
    project.run(f"scars import {file}")
    assert live(project) == ["Never run `just nuke`."]


def test_the_lines_around_a_ban_narrow_it():
    assert commands("## Web\n- Use pnpm.\n## Legacy\n- Use npm.") == ["yarn", "yarn"]
    (rule,) = rules("- Never use `console.log`.\n  - Exception: `scripts/`")
    assert "scripts/" in rule["except"]
    in_tests, anywhere = rules("## Testing\n- Never use `time.sleep()`.\n## Style\n- Never use `eval()`.")
    assert any("test" in glob for glob in in_tests["files"]) and "files" not in anywhere
