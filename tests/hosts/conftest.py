import pytest


@pytest.fixture
def shop(tmp_path):
    (tmp_path / "my shop").mkdir()
    (tmp_path / "my shop/memory-config.json").write_text("{}")
    return tmp_path / "my shop"
