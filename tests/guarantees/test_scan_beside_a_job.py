"""A scan beside a job that reads the same lesson into the index anew."""

import subprocess

from scars.api import scan_lessons
from scars.index import lookup


def test_a_lesson_that_another_process_reindexes_in_mid_scan_still_matches(place, monkeypatch):
    place.lesson("plan", "terraform apply", "Read the plan", "high")
    place.lesson("undo", "rollback")  # so that the first one comes back under another number
    lessons_where = lookup.lessons_where

    def after_an_edit(*arguments):
        monkeypatch.setattr(lookup, "lessons_where", lessons_where)
        place.lesson("plan", "terraform apply", "Read the whole plan", "high")
        subprocess.run(["scars", "lessons"], cwd=place.root, check=True, capture_output=True)
        return lessons_where(*arguments)

    monkeypatch.setattr(lookup, "lessons_where", after_an_edit)
    found = scan_lessons(["terraform apply"], "exec", root=place.root)

    assert "whole plan" in place.read("memory/lessons/plan.md")
    assert [match["lesson"] for match in found] == ["plan"]
