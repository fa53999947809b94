"""An agent that may write to its work tree, but not to git's directory or to HOME, can still save a lesson."""

import shutil
import subprocess

import pytest
from guarantees import repository
from guarantees.place import Place
from guarantees.team import dirt

ADD = "scars add --title 'Drain it first' --keyword 'kubectl delete' --priority high"


def sandboxed(place, line, *locked):
    subprocess.run(["chmod", "-R", "a-w", *locked], check=True)
    try:
        done = repository.as_user(place, line)
    finally:
        subprocess.run(["chmod", "-R", "u+w", *locked], check=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_in_a_checkout(repo, home):
    name = sandboxed(repo, ADD, home, repo.root / ".git")
    assert dirt(repo) == f"?? memory/lessons/{name}.md\n"
    assert repo.pauses("kubectl delete pod")
    assert [event["lesson"] for event in repo.records("log --type lesson.recorded")] == [name]
    assert not (repo.root / ".scars-outbox").exists()


def test_a_tracked_lesson_is_changed_by_the_command_and_not_by_the_hook(repo, home):
    sandboxed(repo, "scars mark plan rejected", home, repo.root / ".git")
    assert dirt(repo) == " M memory/lessons/plan.md\n"
    assert not repo.pauses(repository.RISKY)
    assert repo.notice() == ""
    assert repo.scars("apply --dry-run") == ""


def test_in_a_subfolder_of_a_worktree(repo, home):
    linked = repository.worktree(repo, "feature")
    name = sandboxed(Place(linked.root / "src"), ADD, home, repo.root)
    assert dirt(linked) == ""
    assert linked.pauses("kubectl delete pod")
    assert (repo.root / f"memory/lessons/{name}.md").exists()


@pytest.mark.parametrize("in_a_workspace", [True, False])
def test_a_personal_lesson(repo, home, tmp_path, in_a_workspace):
    place = repo if in_a_workspace else repository.start(tmp_path / "other")
    sandboxed(place, f"{ADD} --personal", home, place.root / ".git")
    assert dirt(place) == ""
    assert place.pauses("kubectl delete pod")
    assert Place(tmp_path / "anywhere").pauses("kubectl delete pod", "s2")


def test_an_outbox_from_someone_else_is_not_taken_in(repo, home, tmp_path):
    sandboxed(repo, f"{ADD} --personal", home, repo.root / ".git")
    shutil.move(repo.root / ".scars-outbox", Place(tmp_path / "archive").root)
    (home / ".local/share/scars/outbox.key").write_text("another machine's")
    assert Place(tmp_path / "archive").before("kubectl delete pod") == {}
    assert not (home / ".local/share/scars/memory").exists()
