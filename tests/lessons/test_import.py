"""`scars import` finds people's lessons, and accounts for every file."""

import re

FEEDBACK = "---\nname: {0}\ndescription: About {0}\n{1}\n---\nKeep the {0} sorted.\n"
SEVERAL = """# Lessons from Tuesday

## Renames need a search
A missed reference broke the till.

**Status:** rejected
**Rule:** Search the tree for the old name.

## Thermocouple drift ruins the kiln firing schedule
The thermocouple drifted and the kiln firing ran hot.

**Status:** active
**Rule:** Calibrate against a witness cone monthly.
"""


def ids(project):
    return sorted(lesson["id"] for lesson in project.records("scars lessons --state confirmed"))


def test_the_usual_places_are_read_and_the_rest_is_named(project):
    project.write(".learnings/2027-03-04-uv.md", "# Use uv, not pip\n## What I Learned\n- Run `uv add`.\n")
    project.write(".learnings/README.md", "# About this folder\n")
    project.write(".learnings/ERRORS.md", "# Errors\n\nFailures of commands.\n")
    project.write(".learnings/empty.md", "\n")
    project.write(".learnings/log.jsonl", "{}\n")
    project.write("tasks/lessons.md", "# Lessons\n- Weigh the salt first\n")
    project.write("docs/solutions/ovens/twice.md", "---\ntitle: Baked twice\n---\n## Solution\nLock it.\n")
    said = project.run("scars import").stderr
    assert "imported 3 lessons from 3 files" in said
    assert sorted(re.findall(r"skipped .learnings/(\S+): \w", said)) == [
        "ERRORS.md",
        "README.md",
        "empty.md",
        "log.jsonl",
    ]


def test_claude_codes_memories_are_known_by_type_and_lie_under_the_repositorys_name(make_project, home):
    repository, project = make_project("shop"), make_project("shop/services/till")
    repository.run("git init -q")
    project.run("scars init")
    memory = home / ".claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(repository.root)) / "memory"
    memory.mkdir(parents=True)
    types = {"seeds": "type: feedback", "tins": "metadata:\n  type: feedback", "plan": "type: project", "misc": "a: b"}
    for name, line in types.items():
        (memory / f"{name}.md").write_text(FEEDBACK.format(name, line))
    (memory / "MEMORY.md").write_text("- [Seeds](seeds.md)\n")
    said = project.run("scars import").stderr
    assert ids(project) == ["seeds", "tins"]
    assert sorted(re.findall(r"skipped \S*/(\w+).md", said)) == ["MEMORY", "misc", "plan"]


def test_an_original_that_has_changed_is_named(project):
    project.write("salt.md", "# Weigh the salt\nUse the big scales.\n")
    project.run("scars import salt.md")
    assert "changed" not in project.run("scars import salt.md").stderr
    project.write("salt.md", "# Weigh the salt\nUse the small scales.\n")
    assert "salt.md has changed since it was imported" in project.run("scars import salt.md").stderr


def test_a_file_of_several_lessons_shows_the_one_that_applies(project):
    project.write("memory/lessons/tuesday.md", SEVERAL)
    shown = project.run("scars scan 'thermocouple drift in the kiln firing schedule' | scars checklist").stdout
    assert "witness cone" in shown
    assert "old name" not in shown
    assert project.run("scars scan 'renames need a search of the tree' | scars checklist").stdout == ""


def test_importing_such_a_file_gives_each_lesson_an_id_and_retires_the_file(project):
    project.write("memory/lessons/tuesday.md", SEVERAL)
    project.run("scars import memory/lessons/tuesday.md")
    (only,) = ids(project)
    assert only.startswith("LRN-")


def test_a_readme_that_a_glob_brings_along_is_no_lesson(project):
    project.write("notes/README.md", "# About these notes\nOne a file.\n")
    project.write("notes/salt.md", "# Weigh the salt\nUse the big scales.\n")
    assert "skipped notes/README.md" in project.run("scars import notes/*.md").stderr
    assert ids(project) == ["salt"]
