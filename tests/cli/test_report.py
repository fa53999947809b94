RECORDED = {"type": "lesson.recorded", "lesson": "L1", "title": "先备份", "origin": "user"}


def test_titles_come_from_the_workspace(project):
    project.write("memory/lessons/L1.md", "# Back up first\n")
    page = project.run("scars report", [RECORDED]).stdout
    assert "Back up first" in page
    assert "先备份" not in page


def test_without_a_workspace_they_come_from_the_events_and_nothing_is_written(make_project, home):
    folder = make_project("elsewhere")
    assert "先备份" in folder.run("LC_ALL=C PYTHONUTF8=0 scars report", [RECORDED]).stdout
    assert [*folder.root.iterdir(), *home.iterdir()] == []


def test_a_bad_line_is_named_and_the_rest_is_reported(project):
    done = project.run("scars report", '{"type":\n{"type":"lesson.shown","lesson":"L1","pause":true}\n', check=False)
    assert (done.returncode, "line 1" in done.stderr) == (1, True)
    assert "1 call paused" in done.stdout
