"""Many writers at once, ours and people's."""

import os

from guarantees import processes

from scars.base import files
from scars.log import files as log


def test_parallel_writers_lose_nothing(place):
    place.lesson("plan", "terraform apply", priority="high")
    assert processes.race(place, writers=4, events=25, jobs=["janitor"])


def test_a_line_that_a_person_appends_during_our_edit_is_kept(tmp_path, monkeypatch):
    path, replace = tmp_path / "MEMORY.md", os.replace
    path.write_text("first\n")

    def append(line):
        with path.open("a") as file:
            file.write(line)

    def change(text):
        if "early" not in text:
            append("early\n")
        return text + "ours\n"

    monkeypatch.setattr(os, "replace", lambda *paths: append("late\n") or replace(*paths))
    files.edit(str(path), change)
    assert path.read_text() == "first\nearly\nours\nlate\n"


def test_an_event_written_while_git_replaces_the_file_is_kept(tmp_path, monkeypatch):
    path, write = tmp_path / "log.jsonl", os.write
    (tmp_path / "checked-out").write_text("theirs\n")

    def write_after_checkout(descriptor, data):
        monkeypatch.setattr(os, "write", write)
        (tmp_path / "checked-out").replace(path)
        return write(descriptor, data)

    monkeypatch.setattr(os, "write", write_after_checkout)
    log.add_lines(str(path), [b"ours"])
    assert path.read_text() == "theirs\nours\n"
