import pytest

from scars.hosts.homes import HOMES


@pytest.fixture
def user(tmp_path, monkeypatch):
    """A home in which no host has run yet."""
    (tmp_path / "user").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    for variable in (*(variable for variable, _ in HOMES.values() if variable), "OPENCLAW_PROFILE"):
        monkeypatch.delenv(variable, raising=False)
    return tmp_path / "user"


@pytest.fixture
def shop(tmp_path):
    (tmp_path / "my shop").mkdir()
    (tmp_path / "my shop/memory-config.json").write_text("{}")
    return tmp_path / "my shop"
