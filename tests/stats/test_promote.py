import pytest
import yaml

PROMOTE = "scars log | scars stats | scars promote | scars append && scars apply"


@pytest.fixture
def lesson(project):
    return project.run("scars add --title 'Plan first' --keyword 'tofu apply' --check 'read the plan'").stdout.strip()


def judged(project, lesson, successes=0, failures=0):
    verdicts = [True] * successes + [False] * failures
    project.run("scars append", [{"type": "lesson.outcome", "lesson": lesson, "success": v} for v in verdicts])
    return project.run(PROMOTE).stderr


def test_a_lesson_rises_to_a_skill_and_falls_back(project, lesson):
    memory = project.root / "memory/MEMORY.md"
    assert "2 of 3" in judged(project, lesson, 2)
    assert lesson not in memory.read_text()
    assert "promoted to memory; 3 of 10" in judged(project, lesson, 1)
    assert f"- Plan first: read the plan ({lesson})" in memory.read_text()
    assert project.records("scars lessons")[0]["promoted_to"] == ["MEMORY.md"]

    judged(project, lesson, 7)
    skills = sorted(project.root.glob(".*/skills/*/SKILL.md"))
    assert [path.parts[-4] for path in skills] == [".agents", ".claude"]
    head = yaml.safe_load(skills[0].read_text().split("---")[1])
    assert [head["name"]] == [skills[0].parent.name] == project.records("scars lessons")[0]["related_skills"]
    assert "tofu apply" in head["description"] and lesson not in memory.read_text()

    assert "demoted to memory" in judged(project, lesson, failures=2)
    assert lesson in memory.read_text() and not list(project.root.glob(".*/skills/*"))
    assert "demoted to lesson" in judged(project, lesson, failures=3)
    assert lesson not in memory.read_text()
    assert project.records("scars lessons")[0]["promoted_to"] == []


def test_the_block_returns_after_a_host_rewrites_the_file_but_not_after_it_is_deleted(project, lesson):
    judged(project, lesson, 3)
    memory = project.write("memory/MEMORY.md", "Rewritten overnight.\r\n")
    project.run("scars apply")
    assert memory.read_bytes().startswith(b"Rewritten overnight.\r\n\r\n<!-- scars:begin lessons -->\r\n")
    memory.unlink()
    project.run("scars apply")
    assert not memory.exists()


def test_no_claude_file_is_created_where_it_would_hide_agents_md(project, lesson):
    project.write("memory-config.json", '{"promote": {"file": "CLAUDE.md"}}')
    agents = project.write("AGENTS.md", "# Rules\n")
    judged(project, lesson, 3)
    assert lesson in agents.read_text() and not (project.root / "CLAUDE.md").exists()


def test_a_retired_lesson_leaves_memory_at_once(project, lesson):
    judged(project, lesson, 3)
    project.run(f"scars mark {lesson} rejected")
    assert lesson not in (project.root / "memory/MEMORY.md").read_text()


def test_successes_that_version_0_1_judged_keep_a_level_and_earn_none(project, lesson):
    old = [
        {"type": "lesson.outcome", "lesson": lesson, "session": s, "ref": "a1", "success": True} for s in "abcdefghij"
    ]
    project.run("scars append", old)
    assert "0 of 3 successes towards memory; 10 more from version 0.1 are unproven" in judged(project, lesson)
    project.run("scars append", [{"type": "lesson.promoted", "lesson": lesson, "level": "memory", "step": 1}])
    judged(project, lesson)
    (record,) = project.records("scars log | scars stats")
    assert (record["level"], record["successes"]) == ("memory", 10)


@pytest.mark.parametrize("origin", ["trap", "instruction"])
def test_traps_and_instructions_are_never_promoted(project, origin):
    project.write("memory/lessons/a.md", f"---\nid: A\norigin: {origin}\nstatus: confirmed\n---\n# Take care\n")
    assert "not a lesson that this project promotes" in judged(project, "A", 10)
    assert "not promoted" in project.records("scars show A")[0]["next_step"]


def test_dashes_in_a_title_leave_the_skills_front_matter_whole(project):
    project.write("memory/lessons/a.md", "---\nid: A\n---\n# Begin YAML with --- and end it with ----\n")
    judged(project, "A", 10)
    skill = next(project.root.glob(".claude/skills/*/SKILL.md")).read_text()
    assert "end it with" in yaml.safe_load(skill.split("---")[1])["description"]
