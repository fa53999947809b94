"""What a hook began to learn, but could not finish, does not wait for the next job."""

import fcntl
import shutil

from guarantees import repository
from hosts import sessions

MISTAKE = "git init --bare backup"


def corrected(place, home):
    steps = ["Make a place for backups", (MISTAKE, 0, "done"), "Never run `git init --bare`."]
    return str(sessions.claude(home, place.root, "monday", steps))


def drafts(place):
    return list(place.root.glob("memory/lessons/drafts/*.md"))


def test_a_correction_made_while_a_job_holds_the_lock_pauses_in_the_next_turn(tmp_path, home):
    place = repository.set_up(tmp_path / "shop")
    with open(place.root / ".git/scars/local/apply.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        place.hook("Stop", "monday", transcript_path=corrected(place, home))
    assert drafts(place) == []

    place.told("Carry on", "monday")

    assert place.pauses(MISTAKE, "monday")


def test_a_correction_that_a_killed_hook_had_only_logged_is_learned_by_the_next(tmp_path, home):
    place = repository.set_up(tmp_path / "shop")
    transcript = corrected(place, home)
    place.scars("transcript | detect | append")
    assert drafts(place) == []

    place.hook("Stop", "monday", transcript_path=transcript)

    assert place.pauses(MISTAKE, "tuesday")


def test_a_log_that_is_half_read_brings_no_deleted_draft_back(tmp_path, monkeypatch):
    monkeypatch.setattr("scars.log.history_feed.HOOK_SECONDS", 0)  # one step a call
    place = repository.set_up(tmp_path / "shop")
    draft = {"type": "lesson.recorded", "lesson": "old", "file": "drafts/old.md", "markdown": "# Mind the gap\n"}
    filler = [{"type": "trigger.detected", "kind": "error", "text": f"{number} " * 200} for number in range(2000)]
    place.scars("append", [draft, *filler])
    place.scars("apply")
    (written,) = drafts(place)
    written.unlink()
    shutil.rmtree(place.root / ".git/scars/cache")

    place.told("Carry on")

    assert drafts(place) == []
