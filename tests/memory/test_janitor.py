"""What the janitor leaves alone, in a real repository."""

import json

import pytest

LOG = "- Decided on rye.\n" + "- A tray came out of the oven at the usual weight\n" * 30


@pytest.fixture
def repository(make_project):
    made = make_project("repository")
    made.run("git init -q && scars init")
    return made


def test_it_moves_no_log_that_is_tracked_or_that_a_note_names(repository):
    for name in ("2020-10-05-design", "2020-10-06", "2020-10-07", "2020-10-08", "2020-10-09"):
        repository.write(f"memory/{name}.md", LOG)
    repository.write("memory/MEMORY.md", "- [P0] The wiring is in memory/2020-10-06.md\n")
    repository.write("memory/topics/ovens.md", "See [[2020-10-07]].\n")
    repository.write("docs/ovens.md", "See [the day](../memory/2020-10-08.md).\n")
    repository.run("git add -f docs memory/2020-10-05-design.md")
    repository.run("scars-compact-weekly && scars-janitor")
    assert [path.name for path in repository.root.glob("memory/archive/*.md")] == ["2020-10-09.md"]


def test_any_text_file_of_the_project_keeps_a_log_that_it_names(repository):
    for name in ("2020-10-06", "2020-10-07", "2020-10-08"):
        repository.write(f"memory/{name}.md", LOG)
    repository.write("docs/not-committed.md", "See [the day](../memory/2020-10-06.md).\n")
    repository.write(".cursor/rules/ovens.mdc", "Read memory/2020-10-07.md first.\n")
    repository.run("scars-compact-weekly && scars-janitor")
    assert [path.name for path in repository.root.glob("memory/archive/*.md")] == ["2020-10-08.md"]


def test_a_file_in_conflict_waits_until_that_is_resolved(repository):
    entry = "- [P2][2020-08-02] Sprint notes\n"
    conflict = f"<<<<<<< HEAD\n{entry}=======\n- theirs\n>>>>>>> other\n"
    memory = repository.write("memory/MEMORY.md", conflict)
    assert "merge conflict" in repository.run("scars-janitor", check=False).stderr
    assert memory.read_text() == conflict

    memory.write_text(entry)
    repository.run("scars expire | scars append")
    memory.write_text(conflict)
    assert "still pending" in repository.run("scars apply", check=False).stderr
    assert memory.read_text() == conflict

    memory.write_text(entry)
    repository.run("scars apply")
    assert memory.read_text() == ""


def test_a_restored_entry_is_not_listed_as_expired(repository):
    repository.write("memory/MEMORY.md", "- [P2][2020-08-02] Sprint notes\n")
    repository.run("scars-janitor && scars restore --all")
    assert [entry["expired"] for entry in repository.records("scars expire --list")] == [False]


def file_captures(project, *captures):
    events = [{"type": "capture.filed", "file": file, "text": text, "ts": ts} for file, text, ts in captures]
    project.write("captures.jsonl", "".join(json.dumps(event) + "\n" for event in events))
    project.run("scars append < captures.jsonl && rm captures.jsonl && scars apply")


def test_an_old_capture_is_archived_out_of_sight_and_comes_back_whole(repository):
    file_captures(repository, ("errors/a.md", "knead --overnight", "2020-01-01T12:00:00Z"))
    file_captures(repository, ("feature-requests/b.md", "a timer for the oven", "2020-01-01T12:00:00Z"))
    capture = repository.root / "memory/lessons/errors/a.md"
    before = capture.read_bytes()

    repository.run("scars-janitor")
    assert not capture.exists()
    assert {row["archive"] for row in repository.records("scars restore")} == {
        "memory/archive/errors/a.md",
        "memory/archive/feature-requests/b.md",
    }
    assert "archive" not in repository.run("git status --porcelain -uall").stdout
    assert repository.records("scars search --archive knead overnight")[0]["hits"] == []

    repository.run("scars restore knead && scars-janitor")
    assert capture.read_bytes() == before


def test_a_capture_stays_while_it_recurs_is_named_or_is_the_users_own(repository):
    old, later = "2020-01-01T12:00:00Z", "2020-03-01T12:00:00Z"
    file_captures(repository, ("errors/again.md", "proof", old), ("errors/again.md", "proof", later))
    file_captures(repository, ("errors/named.md", "score", old), ("errors/gone.md", "bake", old))
    repository.write("memory/lessons/errors/mine.md", "# The oven door sticks\n")
    repository.write("memory/MEMORY.md", "See lessons/errors/named.md\n")
    repository.run("SCARS_NOW=2020-05-01T12:00:00Z scars-janitor")
    assert [path.name for path in repository.root.glob("memory/archive/errors/*.md")] == ["gone.md"]


def test_an_archived_capture_is_filed_anew_when_it_recurs(repository):
    file_captures(repository, ("errors/a.md", "knead", "2020-01-01T12:00:00Z"))
    repository.run("scars-janitor")
    file_captures(repository, ("errors/a.md", "knead", "2020-06-01T12:00:00Z"))
    assert "Seen 2×" in (repository.root / "memory/lessons/errors/a.md").read_text()
    repository.run("scars-janitor")
    assert len(list(repository.root.glob("memory/archive/errors/*.md"))) == 2


def test_a_draft_stays_while_its_mistake_keeps_coming(repository):
    for name in ("again", "once"):
        repository.write(f"memory/lessons/drafts/{name}.md", "---\ndate: 2020-01-01\n---\n# Update the changelog\n")
    repository.run("scars append", [{"type": "lesson.repeated", "lesson": "again", "missed": False}])
    assert [event["source"] for event in repository.records("scars expire")] == ["memory/lessons/drafts/once.md"]
