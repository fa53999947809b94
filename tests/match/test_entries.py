"""A file of several lessons that lies in lessons/ as it was written."""

NOTES = """# Lessons

## Terraform state lock
Run `terraform force-unlock` only after checking that no pipeline holds the lock.

## Alembic heads
Before `alembic upgrade head`, merge the migration heads.

## Helm values
Pass the values file to `helm upgrade`, or the chart's defaults come back.
"""


def test_a_session_is_shown_each_entry_once(project):
    project.write("memory/lessons/notes.md", NOTES)

    def advice(command, minute):
        call = {"hook_event_name": "PreToolUse", "session_id": "s", "tool_name": "Bash", "cwd": str(project.root)}
        line = f"SCARS_NOW=2027-03-01T10:{minute}:00Z scars-hook claude"
        return project.run(line, [call | {"tool_input": {"command": command}}]).stdout

    assert "Alembic heads" in advice("alembic upgrade head", 10)
    assert "Helm values" in advice("helm upgrade shop ./chart", 20)
    assert advice("alembic upgrade head", 30) == ""
