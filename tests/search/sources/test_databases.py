import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

USMC = """
CREATE TABLE usmc_facts (id INTEGER PRIMARY KEY, category, key, value, confidence);
CREATE TABLE usmc_lessons (id INTEGER PRIMARY KEY, category, severity, title, problem, solution, is_active, confidence);
CREATE TABLE usmc_working (id INTEGER PRIMARY KEY, type, content, priority, tags, is_active);
INSERT INTO usmc_facts VALUES (1, 'shop', 'kiln', 'cools slowly', 1), (2, 'shop', 'kiln', 'cools oddly', 0.1),
    (3, 'shop', 'Übersicht', 'password=Xk3j9Qm2Lp7v', NULL);
INSERT INTO usmc_lessons VALUES (1, '', 'critical', 'kiln', 'burn', 'cools first', 1, 1),
    (2, '', 'low', 'kiln', 'crack', 'cools first', 1, 1), (3, '', 'high', 'kiln', 'old', 'cools', 0, 1);
INSERT INTO usmc_working VALUES (1, 'note', 'kiln cools now', 99, NULL, 1), (2, 'note', 'kiln cools done', 0, NULL, 0),
    (3, 'note', 'kiln only', 0, NULL, 1);
"""
GARDENER = """
CREATE TABLE everything (id INTEGER PRIMARY KEY, type, name, content, tags, meta, pinned, created, updated);
CREATE VIRTUAL TABLE everything_fts USING fts5(name, content, tags, content=everything, content_rowid=id);
INSERT INTO everything (type, name, content, tags, pinned) VALUES {};
INSERT INTO everything_fts (everything_fts) VALUES ('rebuild');
"""


def make(path, script, mode="wal"):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"PRAGMA journal_mode = {mode}; {script}")
    return path


@contextmanager
def writer(path, script):
    """Another process that has run a script and still has the database open."""
    code = "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.executescript(sys.argv[2]); print(); input()"
    with subprocess.Popen([sys.executable, "-uc", code, path, script], stdin=-1, stdout=-1) as process:
        process.stdout.readline()
        yield
        process.communicate(b"\n")


@pytest.fixture
def usmc(home):
    return make(home / ".usmc/usmc_memory.db", USMC)


def test_usmc_ranks_by_match_and_curation(chain, usmc):
    order = ["lessons/1", "facts/1", "lessons/2", "facts/2", "working/1", "working/3"]
    assert chain(kind="usmc").paths("how the kiln cools") == [f"usmc_{row}" for row in order]


def test_hits_are_redacted_and_say_where_they_are_from(chain, usmc):
    [hit] = chain(order=["usmc"]).hits("übersicht")
    assert (hit["source"], hit["text"]) == ("usmc", "Übersicht — password=[REDACTED]")


@pytest.mark.parametrize("mode", ["wal", "delete"])
def test_reading_changes_and_creates_no_file(chain, tmp_path, snapshot, mode):
    path = make(tmp_path / "odd ?#%20 name/u.db", USMC, mode)
    before = snapshot(path.parent)
    assert chain(kind="usmc", path=str(path)).hits("kiln")
    assert snapshot(path.parent) == before


def test_a_writer_at_work_shows_what_it_has_committed(chain, usmc, snapshot):
    add = "INSERT INTO usmc_facts VALUES ({}, '', 'glaze', 'number {}', 1);"
    with writer(usmc, f"{add.format(8, 8)} BEGIN IMMEDIATE; {add.format(9, 9)}"):
        before = snapshot(usmc.parent)
        assert chain(kind="usmc").paths("glaze") == ["usmc_facts/8"]
        assert snapshot(usmc.parent) == before


def test_a_locked_database_is_skipped(chain, tmp_path):
    path = make(tmp_path / "u.db", USMC, "delete")
    with writer(path, "BEGIN EXCLUSIVE"):
        assert "is locked" in chain(kind="usmc", path=str(path)).problem()


def test_each_kind_of_trouble_is_named(chain, home, usmc):
    assert "in time" in chain(kind="usmc").problem(seconds=0)
    make(usmc, "DROP TABLE usmc_working")
    assert "no table usmc_working" in chain(kind="usmc").problem()
    usmc.write_bytes(b"not a database" * 100)
    assert "cannot be read" in chain(kind="usmc").problem()
    assert "no database at" in chain(kind="gardener").problem()
    assert not (home / ".gardener").exists()


def test_ranks_compare_across_sources_and_a_tie_goes_to_the_earlier(chain, home, usmc, tmp_path):
    make(home / ".gardener/user.db", GARDENER.format("('memory', 'a', 'Celadon is green', '', 0)"))
    (tmp_path / "a.md").write_text("Celadon is green\n")
    for order in (["bach", "gardener", "files"], ["files", "gardener"]):
        [hit] = chain(order=order, files={"path": str(tmp_path / "a.md")}).hits("celadon")
        assert hit["source"] == order[-2]


def test_gardener(chain, tmp_path):
    rows = """('lesson', 'pinned', 'Kilns crack', '', 1), ('memory', 'plain', 'Kilns hum', NULL, 0),
        ('observed', 'chat', 'kiln talk', 'x,agent_transcript', 0), ('task', 'todo', 'kiln job', '', 0),
        ('memory', 'chinese', '部署之前先备份数据库', '', 0)"""
    user = make(tmp_path / "g/user.db", GARDENER.format(rows))
    make(tmp_path / "g/gardener.db", GARDENER.format("('knowledge', 'manual', 'Intro\n\nA kiln is an oven', '', 0)"))
    source = chain(kind="gardener", gardener={"user_db_path": str(user)})
    assert source.paths('kiln NOT "oven* name:')[:2] == ["manual", "pinned"]
    assert sorted(source.paths("kiln")) == ["manual", "pinned", "plain"]
    assert source.hits("oven")[0]["line"] == 3
    assert source.paths("怎么备份") == ["chinese"]
    assert source.problem("") is None
    everything = {"data_dir": str(user.parent), "include_types": ["observed", "task"], "exclude_tags": []}
    assert sorted(chain(kind="gardener", gardener=everything).paths("kiln")) == ["chat", "todo"]
