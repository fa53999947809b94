"""What a hook began to learn, but could not finish, does not wait for the next job."""

import fcntl
import shutil

from hosts import sessions

MISTAKE = "git init --bare backup"


def corrected(repo, home):
    steps = ["Make a place for backups", (MISTAKE, 0, "done"), "Never run `git init --bare`."]
    return str(sessions.claude(home, repo.root, "monday", steps))


def drafts(repo):
    return list(repo.root.glob("memory/lessons/drafts/*.md"))


def test_a_correction_made_while_a_job_holds_the_lock_pauses_in_the_next_turn(repo, home):
    with open(repo.root / ".git/scars/local/apply.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        repo.hook("Stop", "monday", transcript_path=corrected(repo, home))
    assert drafts(repo) == []

    repo.told("Carry on", "monday")

    assert repo.pauses(MISTAKE, "monday")


def test_a_correction_that_a_killed_hook_had_only_logged_is_learned_by_the_next(repo, home):
    transcript = corrected(repo, home)
    repo.scars("transcript | detect | append")
    assert drafts(repo) == []

    repo.hook("Stop", "monday", transcript_path=transcript)

    assert repo.pauses(MISTAKE, "tuesday")


def test_a_log_that_is_half_read_brings_no_deleted_draft_back(repo, monkeypatch):
    monkeypatch.setattr("scars.log.history_feed.HOOK_SECONDS", 0)  # one step a call
    draft = {"type": "lesson.recorded", "lesson": "old", "file": "drafts/old.md", "markdown": "# Mind the gap\n"}
    filler = [{"type": "trigger.detected", "kind": "error", "text": f"{number} " * 200} for number in range(2000)]
    repo.scars("append", [draft, *filler])
    repo.scars("apply")
    (written,) = drafts(repo)
    written.unlink()
    shutil.rmtree(repo.root / ".git/scars/cache")

    repo.told("Carry on")

    assert drafts(repo) == []
