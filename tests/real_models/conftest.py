"""These tests run the default models, which the first of them downloads into $HF_HOME."""

import json
import shutil
import sys
from pathlib import Path

import pytest

QUALITY = Path(__file__).parents[2] / "tools/quality"
sys.path.insert(0, str(QUALITY))
from score import HUB  # noqa: E402


@pytest.fixture(autouse=True)
def hub(home, monkeypatch):
    for name, value in HUB.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def configure(home):
    def write(**semantic):
        (home / ".config/scars").mkdir(parents=True, exist_ok=True)
        (home / ".config/scars/config.json").write_text(json.dumps({"semantic": semantic}))

    return write


@pytest.fixture
def cloud(project):
    shutil.copytree(QUALITY / "data/cloud/lessons", project.root / "memory/lessons", dirs_exist_ok=True)
    return project
