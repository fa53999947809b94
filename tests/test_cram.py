"""Runs each transcript in cram/ against the real commands. `cram -i FILE` updates one."""

import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize("transcript", sorted(Path(__file__).parent.glob("cram/*.t")), ids=lambda path: path.stem)
def test_transcript(transcript):
    done = subprocess.run(["cram", "--shell=/bin/bash", transcript], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout
