"""What a cache is keyed on, and what counts as damage."""

import os
import shutil
import sqlite3
import sys
from pathlib import Path

import pytest

import scars
from scars.base import ScarsError
from scars.workspace.cache import healed, open_cache
from scars.workspace.workspace import Workspace


@pytest.mark.parametrize(("folder", "written"), [("checkout", "lessons/reading.py"), ("site-packages", "__init__.py")])
def test_other_code_builds_its_own_index(project, tmp_path, folder, written):
    package = tmp_path / folder / "scars"
    shutil.copytree(Path(scars.__file__).parent, package)
    project.write("memory/lessons/plan.md", "# Read the plan\n")
    lessons = f"PYTHONPATH={package.parent} {sys.executable} -m scars lessons"

    def indexes():
        project.run(lessons)
        return set(project.root.glob("memory/.cache/files-*.sqlite"))

    before = indexes()
    assert indexes() == before
    with open(package / written, "a") as module:
        module.write("# the same version, another build\n")
    new = indexes() - before
    assert len(new) == 1
    for index in before:
        os.utime(index, (0, 0))
    assert indexes() == new


def test_a_mistake_in_a_query_is_raised_and_costs_no_cache(project):
    ws = Workspace(str(project.root))
    db = open_cache(ws, "log", "CREATE TABLE t (a)", lambda db: None)
    with pytest.raises(sqlite3.OperationalError, match="no such column"):
        healed(ws, lambda: db.execute("SELECT b FROM t"))
    assert ws.caches["log"] is db
    assert "corrupt" not in project.run("scars doctor", check=False).stdout


def test_an_sqlite_that_is_too_old_is_named(project, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(ScarsError, match=r"needs SQLite 3\.34"):
        open_cache(Workspace(str(project.root)), "log", "CREATE TABLE t (a)", lambda db: None)
