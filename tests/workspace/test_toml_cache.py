from pathlib import Path

import pytest

from scars.base.places import data_home
from scars.workspace.toml_cache import parse_toml


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return Path(data_home())


def test_an_edit_counts_at_once(folder):
    folder.mkdir()
    assert [parse_toml(f"a = {n}", "x.toml") for n in (1, 1, 2)] == [{"a": 1}, {"a": 1}, {"a": 2}]
    (copy,) = folder.iterdir()
    assert copy.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("damage", [b"", b"\xff", b"7", b"[1]"])
def test_a_damaged_copy_is_ignored(folder, damage):
    folder.mkdir()
    parse_toml("a = 1", "x.toml")
    next(folder.iterdir()).write_bytes(damage)
    assert parse_toml("a = 1", "x.toml") == {"a": 1}


def test_no_folder_is_made_for_the_copy(folder):
    assert parse_toml("a = 1", "x.toml") == {"a": 1}
    assert not folder.exists()
