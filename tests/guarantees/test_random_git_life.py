"""Random git operations between hook calls and jobs: no captured text in git, no lost event, no silent miss."""

import pytest
from guarantees import git_life


@pytest.mark.parametrize("seed", range(2))
def test_a_random_life(tmp_path, monkeypatch, seed):
    monkeypatch.setenv("SCARS_NOW", "2026-05-29T12:00:00Z")
    git_life.live(tmp_path, seed, steps=25)
