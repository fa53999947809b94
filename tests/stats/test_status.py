def test_the_totals_agree_with_the_fold(project):
    project.write("memory/lessons/A.md", "# Plan the rollback\n")
    events = [
        {"type": "lesson.baseline", "lesson": "A", "trigger_count": 9, "successes": 4, "failures": 7},
        {"type": "lesson.shown", "lesson": "A", "session": "s", "pause": True},
        {"type": "lesson.shown", "lesson": "B", "session": "s"},
        {"type": "lesson.outcome", "lesson": "A", "session": "s", "success": False},
        {"type": "lesson.outcome", "lesson": "B", "session": "s", "success": True},
        {"type": "lesson.promoted", "lesson": "B", "level": "skill", "step": 1, "into": "MEMORY.md"},
    ]
    project.run("scars append", events)
    status, *stats = project.records("scars status; scars log | scars stats")
    for name in ("trigger_count", "pauses", "successes", "failures"):
        assert status["counts"][name] == sum(record[name] for record in stats) > 0
    assert (status["counts"]["memory"], status["counts"]["skill"]) == (0, 1)
    assert [(record["lesson"], record["failing"]) for record in status["recent"]] == [("A", True)]
