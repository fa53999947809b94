"""Random git operations between hook calls and jobs: no captured text in git, no lost event, no silent miss."""

from guarantees import git_life


def test_random_lives(tmp_path, monkeypatch):
    monkeypatch.setenv("SCARS_NOW", "2026-05-29T12:00:00Z")
    git_life.live(tmp_path, lives=4, steps=20)
