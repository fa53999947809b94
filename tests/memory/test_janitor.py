"""What the janitor leaves alone, in a real repository."""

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
