"""Help, reference and settings pages keep up with the code."""

import json
import re
import shutil
import sys
import tomllib

import pytest
from command_reference import PAGE, help_of, page

from scars.cli._catalogue import OTHER_WORDS, SUMMARIES
from scars.workspace.defaults import DEFAULTS
from scars.workspace.settings import load_settings

LIB = PAGE.parent.parent / "lib" / "scars"
SETTINGS = (PAGE.parent / "settings.md").read_text(encoding="utf-8")


def leaves(table, prefix=""):
    for key, value in table.items():
        yield from leaves(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


def test_every_command_is_in_the_catalogue():
    modules = {path.stem.rstrip("_").replace("_", "-") for path in (LIB / "cli").glob("[a-z]*.py")}
    assert modules == set(SUMMARIES)
    assert set(OTHER_WORDS.values()) <= {*SUMMARIES, "--version"}


def test_every_help_has_an_example_of_its_own_command():
    assert [name for name in SUMMARIES if not re.search(rf"Examples?:\n(?s:.*)scars {name}\b", help_of(name))] == []


def test_the_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == page(), "run `make docs`"


def test_every_setting_is_documented_with_its_default():
    rows = re.findall(r"^\| `(\w+\.[\w.]+)` \| `(.*?)` \|", SETTINGS, re.MULTILINE)
    assert {key: json.loads(default) for key, default in rows} == dict(leaves(DEFAULTS))


def test_the_example_settings_load(tmp_path):
    example = re.search(r"```toml\n(.*?)```", SETTINGS, re.DOTALL)[1]
    (tmp_path / "example.toml").write_text(example)
    settings, remarks = load_settings(str(tmp_path), None, str(tmp_path / "example.toml"))
    assert dict(leaves(tomllib.loads(example))).items() <= dict(leaves(settings)).items() and not remarks


def test_every_variable_of_ours_is_documented():
    used = {name for path in LIB.rglob("*.py") for name in re.findall(r'"(SCARS_[A-Z_]+)"', path.read_text("utf-8"))}
    assert "SCARS_ROOT" in used and {name for name in used if f"`{name}`" not in SETTINGS} == set()


def test_a_pipe_loads_no_rich_and_a_hook_line_no_click(project):
    project.write("memory/lessons/T-1.md", "# Plan the rollback\n")
    for line, unwanted in (("status", "rich"), ("show T-1", "rich"), ("hook-run SessionStart", "click")):
        imported = project.run(f"'{sys.executable}' -X importtime -m scars {line}").stderr.split()
        assert "_sqlite3" in imported and unwanted not in imported


COMPLETERS = {
    "bash": """bash --norc -c 'eval "$(scars completion bash)"; COMP_WORDS=(LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _scars_completion scars; echo "${COMPREPLY[@]}"'""",
    # Outside a line editor, zsh's functions that take the offers have to be stood in for.
    "zsh": """zsh -f -c 'compdef() { :; }; _describe() { print -rl -- $completions_with_descriptions; }
        eval "$(scars completion zsh)"; words=(LINE); CURRENT=$#words; _scars_completion || :'""",
    "fish": """fish --no-config -c 'scars completion fish | source; complete --do-complete "LINE"'""",
}


@pytest.mark.parametrize("shell", COMPLETERS)
def test_completion(project, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    project.write("memory/lessons/LRN-1.md", "# Plan, then: roll back\n")
    project.write("memory/lessons/other.md", "---\nid: LRN-$(date)\n---\n# Not for a command line\n")

    def offers(line):
        return project.run(COMPLETERS[shell].replace("LINE", line)).stdout

    assert re.findall(r"LRN[^\s:]*", offers("scars show LRN")) == ["LRN-1"]
    assert offers("scars revi").startswith("review")
    assert "--success" in offers("scars outcome LRN-1 --s")
