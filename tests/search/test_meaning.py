"""What holds without the `semantic` extra. tests/real_models has the rest."""

import json
import sys

import pytest

HIDDEN = 'import sys; sys.modules["ctranslate2"] = None'
WITHOUT_EXTRA = f"'{sys.executable}' -c '{HIDDEN}; from scars.cli import main; main()'"
LESSON = "---\nid: T-1\ntrigger:\n  keywords: [rollback]\n---\n# Plan the rollback\n"
ALL_ON = json.dumps({"semantic": {"enabled": True, "prompt_hook": True}})
PROMPT = {"hook_event_name": "UserPromptSubmit", "prompt": "rollback"}
TOOL = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "rollback"}}


@pytest.fixture
def turned_on(project, home):
    (home / ".config/scars").mkdir(parents=True, exist_ok=True)
    (home / ".config/scars/config.json").write_text(ALL_ON)
    project.write("memory/lessons/T-1.md", LESSON)
    return project


def hook_imports(project, payload):
    code = 'import sys; from scars import hook; print(hook.answer(["claude"])); print(*sys.modules, file=sys.stderr)'
    done = project.run(f"'{sys.executable}' -c '{code}'", [payload | {"session_id": "s", "cwd": str(project.root)}])
    assert "Plan the rollback" in done.stdout
    return done.stderr


@pytest.mark.parametrize("line", ["scan rollback", "search rollback", "review"])
def test_the_flag_names_the_install_command(project, line):
    done = project.run(f"{WITHOUT_EXTRA} {line} --semantic", check=False)
    assert done.returncode and "-m pip install 'ctranslate2" in done.stderr and "pipx inject scars" in done.stderr


def test_the_setting_falls_back_to_words_and_says_so(turned_on):
    done = turned_on.run(f"{WITHOUT_EXTRA} scan rollback")
    assert "T-1" in done.stdout and "going by words alone" in done.stderr
    assert turned_on.run(f"{WITHOUT_EXTRA} scan --no-semantic rollback").stderr == ""
    assert "only words are matched" in turned_on.run("scars doctor", check=False).stdout


def test_the_prompt_hook_answers_without_a_model(turned_on):
    assert "scars.search.semantic.loading" in hook_imports(turned_on, PROMPT)


def test_the_tool_hook_never_looks_for_a_model(turned_on):
    assert "meaning" not in hook_imports(turned_on, TOOL)


def test_a_workspace_cannot_turn_it_on(project):
    project.write("memory/lessons/T-1.md", LESSON)
    project.write("memory-config.json", ALL_ON)
    assert "meaning" not in hook_imports(project, PROMPT)
    assert project.run("scars scan rollback").stderr == ""
