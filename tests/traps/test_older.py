"""A workspace in which version 0.1 drafted, confirmed and promoted its fixes."""

import pytest

from scars.base.ids import derive_id, fingerprint
from scars.learn.known import result_id

LESSON = """---
id: {id}
date: 2027-01-01
priority: medium
status: {status}
trigger:
  keywords: []
  action_type: exec
  context: null
  exact_command: "{failed}"
  errors: ["{error}"]
checklist:
  - "This worked instead: `{worked}`"
promoted_to: []
pattern_key: "command:{failed}"
origin: fix
---

# `{failed}` has failed here before
"""
NAME = "LRN-20270101-AMT2"


def write(project, failed, error, worked, status="confirmed", folder="drafts/"):
    text = LESSON.format(id=NAME, status=status, failed=failed, error=error, worked=worked)
    return project.write(f"memory/lessons/{folder}{NAME}.md", text)


@pytest.mark.parametrize("status", ["draft", "confirmed"])
@pytest.mark.parametrize(
    ("failed", "error", "worked"),
    [
        ("mise run lint", "[lint] ERROR task failed", "mise run lint 2>&1 | tail -40"),
        ("git stash pop", "error: files would be overwritten by merge", "git stash drop"),
        ("gh pr merge 7 --merge", "error: the policy prohibits the merge", "gh pr merge 7 --merge --admin"),
    ],
)
def test_a_false_fix_is_no_longer_served_and_its_file_stays(project, failed, error, worked, status):
    path = write(project, failed, error, worked, status)
    before = path.read_text()
    assert project.before(failed) == {}
    assert [lesson["state"] for lesson in project.records("scars lessons")] == ["retired"]
    assert path.read_text() == before


def test_one_that_is_a_trap_is_served_as_one(project):
    write(project, "python app.py", "bash: python: command not found", "python3 app.py")
    assert "`python3 app.py`" in project.before("python other.py")["permissionDecisionReason"]


def test_a_trap_loses_a_harmful_fix(project):
    write(project, "pip install a", "error: externally-managed-environment", "pip install --break-system-packages a")
    assert "--break" not in project.before("pip install b")["permissionDecisionReason"]


def test_a_person_can_keep_one(project):
    write(project, "mise run lint", "[lint] ERROR task failed", "mise run fmt")
    project.run(f"scars mark {NAME} accepted")
    assert "mise run fmt" in str(project.before("mise run lint"))


def test_its_skill_goes_at_the_next_apply(project):
    write(project, "mise run lint", "[lint] ERROR task failed", "mise run fmt")
    text = "---\nname: lint\n---\n<!-- scars:begin skill -->\nmise run fmt\n<!-- scars:end skill -->\n"
    skill = project.write(f".claude/skills/scars-lint-{fingerprint(NAME)}/SKILL.md", text)
    project.run("scars append; scars apply", [{"type": "lesson.promoted", "lesson": NAME, "level": "skill", "step": 1}])
    assert not skill.exists()


def test_an_error_that_it_only_filed_is_read_again_for_its_trap(project):
    call = {"id": "c1", "ts": "2027-01-01T09:00:00Z", "session": "old", "action": "exec", "text": "date -d now"}
    call |= {"ok": False, "output": "date: illegal option -- d"}
    filed = {"type": "capture.filed", "file": "errors/old.md", "kind": "error", "text": call["text"]}
    project.run("scars append", [filed | {"id": result_id(derive_id("error", call["id"], call["ts"], call["text"]))}])
    project.run("scars detect | scars distill | scars append; scars apply", [call])
    assert "no such option" in project.before("date -d tomorrow")["permissionDecisionReason"]
