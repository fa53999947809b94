import compileall
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import scars


@pytest.fixture
def package(tmp_path):
    """A package that holds the real quick_imports and a few modules to import, all compiled."""
    folder = tmp_path / "scars"
    (folder / "inner").mkdir(parents=True)
    shutil.copy(Path(scars.__file__).with_name("quick_imports.py"), folder)
    sources = {"__init__": "", "inner/__init__": "", "inner/word": "WORD = 'old'", "broken": "raise KeyError"}
    for name, text in sources.items():
        (folder / f"{name}.py").write_text(text)
    compileall.compile_dir(folder, quiet=1)
    return folder


def run(package, code, quick=True):
    start = f"import sys; from scars import quick_imports; {quick} and quick_imports.turn_on()"
    argv = [sys.executable, "-S", "-X", "importtime", "-c", f"{start}\n{code}"]
    return subprocess.run(argv, cwd=package.parent, capture_output=True, text=True)


@pytest.mark.parametrize("line", ["from scars.inner import word", "import scars.inner.word as word"])
def test_a_module_is_what_the_usual_import_would_make_of_it(package, line):
    code = f"""{line}; import json, re, scars, sqlite3
for m in (word, scars.inner, json, json.decoder, re, sqlite3):
    print(m.__name__, m.__file__, m.__package__, getattr(m, "__path__", 0), m.__spec__.origin, m.__loader__.path)
print(word.WORD, json.loads("[1]"))"""
    quick, usual = run(package, code), run(package, code, quick=False)
    assert quick.stdout == usual.stdout and "old [1]" in quick.stdout
    assert "scars.inner.word" in usual.stderr and "scars.inner.word" not in quick.stderr


def test_an_edited_source_wins_over_its_bytecode(package):
    (package / "inner/word.py").write_text("WORD = 'new'")
    os.utime(package / "inner/word.py", (1, 1))
    assert run(package, "from scars.inner.word import WORD; print(WORD)").stdout == "new\n"


@pytest.mark.parametrize("where", ["__pycache__", "inner/__pycache__"])
def test_bytecode_may_be_missing(package, where):
    shutil.rmtree(package / where)
    assert run(package, "from scars.inner.word import WORD; print(WORD)").stdout == "old\n"


def test_bytecode_without_its_source_is_no_module(package):
    (package / "inner/word.py").unlink()
    assert "No module named 'scars.inner.word'" in run(package, "import scars.inner.word").stderr


def test_a_module_that_fails_is_not_kept(package):
    code = "try: import scars.broken\nexcept KeyError: print('scars.broken' in sys.modules)"
    assert run(package, code).stdout == "False\n"
