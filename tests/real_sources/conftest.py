import json
import os
import subprocess
from pathlib import Path

import pytest

INSTALLED = Path(__file__).parents[2] / ".sources"
CHECKOUTS = {name: os.environ.get(name) and os.path.abspath(os.environ[name]) for name in ("USMC", "GARDENER")}
NOTES = {
    "kiln.md": "# Kiln\n\n- The Kiln cools for twelve hours before it is opened\n- Panel password=Xk3j9Qm2Lp7v\n",
    "invoices.md": "# Invoices\n\n- Invoices are sent on the first Monday of a month\n",
    "dog.md": "# Dog\n\n- The puppy is vaccinated by the veterinarian every spring\n",
    "backup.md": "# 备份\n\n- 部署之前先备份数据库\n",
}


class Real:
    """The installed programs, a folder of notes to feed them, and `scars` pointed at what they stored."""

    python = str(INSTALLED / "python/bin/python")
    model = "sentence-transformers/all-MiniLM-L6-v2"

    def __init__(self, project, home):
        self.project, self.home, self.notes = project, home, home / "notes"
        self.notes.mkdir()
        for name, text in NOTES.items():
            (self.notes / name).write_text(text)

    def script(self, code, *arguments):
        subprocess.run([self.python, "-c", code, *map(str, arguments)], cwd=self.home, check=True)

    def use(self, name, **options):
        folder = self.home / ".config/scars"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "config.json").write_text(
            json.dumps({"backend": {"order": [name], "timeout_seconds": 300, name: options}})
        )

    def related(self, *queries):
        """For each query, the hits that the hook would show."""
        done = self.project.run("scars search", [{"text": query} for query in queries])
        assert done.stderr == ""
        return [[hit for hit in json.loads(line)["hits"] if hit["rank"] >= 0.5] for line in done.stdout.splitlines()]

    def check_words(self):
        kiln, secret, chinese, unrelated = self.related(
            "how long does the kiln need for cooling?", "panel password", "数据库怎么备份", "rename this variable"
        )
        assert "twelve hours" in kiln[0]["text"]
        assert "[REDACTED]" in secret[0]["text"]
        assert "先备份" in chinese[0]["text"]
        assert unrelated == []
        return kiln[0]

    def check_meaning(self):
        dog, unrelated = self.related("when does our pet get its shots?", "rename this variable")
        assert [Path(hit["path"]).name for hit in dog] == ["dog.md"]
        assert unrelated == []

    def files(self, folder):
        return {path: path.read_bytes() for path in (self.home / folder).rglob("*") if path.is_file()}


@pytest.fixture
def real(project, home, monkeypatch):
    folders = [INSTALLED / "node/bin", INSTALLED / "node_modules/.bin", os.environ["PATH"]]
    monkeypatch.setenv("PATH", ":".join(map(str, folders)))
    monkeypatch.setenv("HF_HOME", str(INSTALLED / "models"))
    monkeypatch.setenv("LLAMA_INDEX_CACHE_DIR", str(INSTALLED / "models/hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("ANONYMIZED_TELEMETRY", "False")
    return Real(project, home)


@pytest.fixture
def checkout(monkeypatch):
    def use(name):
        monkeypatch.setenv("PYTHONPATH", CHECKOUTS[name] or pytest.skip(f"set {name} to a checkout of that program"))

    return use
