"""`apply` skips the lessons that agreed with the log last time, and must notice each way in which that ends."""

import pytest

LESSON = "---\nid: A\n---\n# Plan the rollback\n"
SHOWN = [{"type": "lesson.shown", "lesson": "A", "session": "s"}]


@pytest.fixture
def lesson(project):
    path = project.write("memory/lessons/A.md", LESSON)
    project.run("scars append && scars apply && scars apply", SHOWN)
    assert "trigger_count: 1\n" in path.read_text()
    return path


def test_lines_that_were_edited_in_place_are_put_right(project, lesson):
    right = lesson.read_text()
    lesson.write_text(right.replace("trigger_count: 1", "trigger_count: 7"))
    project.run("scars apply")
    assert lesson.read_text() == right


def test_counts_from_the_time_that_an_id_was_ambiguous_are_written_later(project, lesson):
    twin = project.write("memory/lessons/twin.md", LESSON)
    project.run("scars append && scars apply", SHOWN)
    assert "trigger_count: 1\n" in lesson.read_text()
    twin.unlink()
    project.run("scars apply")
    assert "trigger_count: 2\n" in lesson.read_text()


def test_counts_from_the_time_without_auto_stats_are_written_later(project, lesson):
    project.write("memory-config.json", '{"features": {"autoStats": false}}')
    project.run("scars append && scars apply", SHOWN)
    assert "trigger_count: 1\n" in lesson.read_text()
    project.write("memory-config.json", "{}")
    project.run("scars apply")
    assert "trigger_count: 2\n" in lesson.read_text()
