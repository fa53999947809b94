import pytest
from guarantees import repository
from guarantees.place import Place


@pytest.fixture
def place(tmp_path, home, monkeypatch):
    """A workspace after `scars init`, two months after the sessions of `scenes`."""
    monkeypatch.setenv("SCARS_NOW", "2026-08-01T12:00:00Z")
    made = Place(tmp_path / "shop")
    made.scars("init")
    return made


@pytest.fixture
def repo(tmp_path, home, monkeypatch):
    monkeypatch.setenv("SCARS_NOW", "2026-05-29T12:00:00Z")
    return repository.set_up(tmp_path / "shop")
