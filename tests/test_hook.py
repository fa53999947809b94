import json
import subprocess
import sys

import pytest

ADD = "scars add --title 'Keep the release' --keyword 'helm uninstall' --check 'list the releases first'"


def is_pause(reply):
    return reply.get("permissionDecision") == "deny"


def test_a_pause_comes_once_for_each_session_and_subagent_and_again_after_compaction(project):
    project.run(f"{ADD} --priority high")
    first = project.before("helm uninstall web")
    assert (
        "list the releases first" in first["permissionDecisionReason"] and "retry" in first["permissionDecisionReason"]
    )
    assert project.before("helm uninstall web") == project.before("helm uninstall api") == {}
    assert is_pause(project.before("helm uninstall web", agent_id="sub"))
    assert is_pause(project.before("helm uninstall web", "s2"))
    project.hook("SessionStart", source="compact")
    assert is_pause(project.before("helm uninstall web"))


def test_a_critical_lesson_pauses_each_distinct_command(project):
    project.run(f"{ADD} --priority critical")
    calls = ["helm uninstall web", "helm uninstall web", "helm uninstall api"]
    assert [is_pause(project.before(call)) for call in calls] == [True, False, True]


def test_no_budget_swallows_a_pause(project):
    project.run(f"{ADD} --priority high")
    limits = {"mode": {"max_injections_per_session": 0}, "settings": {"maxDisplayLessons": 0}}
    project.write("memory-config.json", json.dumps(limits))
    assert project.hook("UserPromptSubmit", prompt="helm uninstall the web release") == {}
    assert is_pause(project.before("helm uninstall web"))


def test_advice_at_the_prompt_leaves_the_pause_to_come(project):
    project.run(f"{ADD} --priority high")
    assert "list the releases" in project.hook("UserPromptSubmit", prompt="helm uninstall web")["additionalContext"]
    assert is_pause(project.before("helm uninstall web"))


@pytest.mark.parametrize(("priority", "speaks"), [("medium", False), ("high", True)])
def test_a_failing_lesson_stops_advising_and_still_pauses(project, priority, speaks):
    lesson = project.run(f"{ADD} --priority {priority}").stdout.strip()
    project.run("scars append", [{"type": "lesson.outcome", "lesson": lesson, "success": False}] * 5)
    assert bool(project.before("helm uninstall web")) is speaks
    project.run(f"scars mark {lesson} accepted")
    assert project.before("helm uninstall web", "s2")


def test_a_known_fix_follows_a_failure(project):
    trigger = 'trigger:\n  errors: ["address already in use"]'
    project.write("memory/lessons/port.md", f"---\n{trigger}\nchecklist: [stop the old server]\n---\n# Port taken\n")
    call = {"tool_name": "Bash", "tool_input": {"command": "./serve"}}
    reply = project.hook("PostToolUseFailure", error="Exit code 1\nbind: Address already in use", **call)
    assert "stop the old server" in reply["additionalContext"]


def test_a_hook_that_cannot_import_says_so(project):
    code = "import sys; sys.modules['sqlite3'] = None; from scars import hook; hook.main()"
    done = subprocess.run([sys.executable, "-c", code, "claude"], input="{}", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
    assert done.stderr.startswith("scars-hook: cannot run") and "sqlite3" in done.stderr


def test_a_lesson_that_is_added_edited_by_the_agent_or_removed_counts_on_the_next_call(project):
    assert project.before("helm uninstall web") == {}
    path = project.write("memory/lessons/a.md", "---\ntrigger: {keywords: [helm uninstall]}\n---\n# First\n")
    assert "First" in project.before("helm uninstall web", "s2")["additionalContext"]
    path.write_text(path.read_text().replace("First", "Second"))
    project.hook("PostToolUse", tool_name="Edit", tool_input={"file_path": str(path)}, tool_response={})
    assert "Second" in project.before("helm uninstall web", "s3")["additionalContext"]
    path.unlink()
    assert project.before("helm uninstall web", "s4") == {}


def test_personal_lessons_apply_everywhere_and_nothing_is_left_where_there_are_none(make_project, home):
    elsewhere = make_project("elsewhere")
    assert elsewhere.before("helm uninstall web") == {} and not list(home.iterdir())
    elsewhere.run(f"{ADD} --priority high --personal")
    assert is_pause(elsewhere.before("helm uninstall web")) and elsewhere.before("helm uninstall web") == {}
    assert not list(elsewhere.root.iterdir())
    elsewhere.run("scars init")
    assert is_pause(elsewhere.before("helm uninstall web", "s2"))


def test_a_linked_worktree_uses_the_main_checkouts_memory(project, make_project):
    project.run("git init -q && git add . && git -c user.name=t -c user.email=t@example.com commit -qm start")
    project.run(f"git worktree add -q ../linked && {ADD} --priority high")
    assert is_pause(make_project("linked").before("helm uninstall web"))


@pytest.mark.parametrize("arguments", ["claude", "nonesuch", "claude --config missing.toml", "claude --root"])
@pytest.mark.parametrize("payload", ["{not json", '{"hook_event_name": "PreToolUse", "tool_input": 7}'])
def test_whatever_goes_wrong_it_exits_0_and_leaves_a_trace(project, arguments, payload):
    assert project.run(f"scars-hook {arguments}", payload).stdout == ""
    assert project.records("scars log --type hook")


@pytest.mark.parametrize("event", ["UserPromptSubmit", "PreToolUse"])
def test_it_loads_no_costly_module(project, event):
    project.run(f"{ADD} --priority high && scars scan warm")
    payload = {"hook_event_name": event, "prompt": "helm uninstall", "tool_name": "Bash"}
    payload["tool_input"] = {"command": "helm uninstall web"}
    code = "import sys; before = set(sys.modules); from scars import hook; assert hook.answer(['claude'])"
    command = [sys.executable, "-c", f"{code}; print(*set(sys.modules) - before)"]
    done = subprocess.run(command, input=json.dumps(payload), cwd=project.root, capture_output=True, text=True)
    costly = {
        "click",
        "orjson",
        "more_itertools",
        "typing",
        "dataclasses",
        "pathlib",
        "hashlib",
        "random",
        "subprocess",
    }
    assert "sqlite3" in done.stdout.split() and not costly & set(done.stdout.split())


def test_a_call_with_nothing_to_say_loads_no_feature_that_it_does_not_use(project):
    project.run("scars add --title 'Use pnpm' --before run --command 'npm install'")
    payload = json.dumps({"hook_event_name": "PreToolUse", "tool_name": "Read", "tool_input": {"file_path": "a.py"}})
    for _ in range(2):  # the first logs that the hook is alive, and the second reads that
        project.run("scars-hook claude", payload)
    code = "import sys; from scars import hook; assert not hook.answer(['claude']); print(*sys.modules)"
    loaded = project.run(f"'{sys.executable}' -c \"{code}\"", payload).stdout.split()
    packages = {name.split(".")[1] for name in loaded if name.startswith("scars.")}
    assert packages == {"hook", "respond", "upkeep", "base", "hosts", "workspace", "log", "index", "remind"}
    assert "scars.log.writer" not in loaded
