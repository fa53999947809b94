"""The hook, the documented pipeline and `diagnose` say the same."""

import json
import re
from pathlib import Path

import pytest

RECIPES = (Path(__file__).parents[2] / "docs/recipes.md").read_text("utf-8")
PIPELINE = re.search(r"The hook, taken apart:\s+```sh\nscars scan .*? (\| .*?)```", RECIPES, re.S)[1]
STEPS = [
    {"action": "prompt", "text": "helm rollback the web release on the staging cluster"},
    {"action": "prompt", "text": "helm rollback the web release on the staging cluster"},
    {"action": "exec", "text": "npm install zod"},
    {"action": "exec", "text": "npm install zod"},
    {"action": "exec", "text": "npm install zod"},
    {"action": "exec", "text": "pnpm add zod"},
    {"action": "exec", "text": "npm install zod"},
    {"action": "exec", "text": "helm rollback web"},
]


@pytest.fixture
def stocked(project):
    settings = {"mode": {"active": "remember+search", "cooldown_seconds": 0}}
    project.write("memory-config.json", json.dumps(settings | {"settings": {"temperature": 0, "maxDisplayLessons": 2}}))
    project.write("memory/MEMORY.md", "- The web release on the staging cluster is rolled back with helm by hand\n")
    project.write("memory/lessons/npm.md", "---\nid: NPM\nrule: {before: run, commands: [npm]}\n---\n# Use pnpm\n")
    for name in "ABCDE":
        head = f"id: {name}\ntrigger: {{keywords: [helm rollback]}}"
        project.write(f"memory/lessons/{name}.md", f"---\n{head}\n---\n# Step {name} of a helm rollback on staging\n")
    return project


def hook_text(project, step):
    if step["action"] == "prompt":
        reply = project.hook("UserPromptSubmit", "hook", prompt=step["text"])
    else:
        reply = project.before(step["text"], "hook")
    return reply.get("additionalContext") or reply.get("permissionDecisionReason") or ""


def test_the_hooks_reply_equals_the_documented_pipelines_and_diagnoses(stocked):
    replies = []
    for step in STEPS:
        given = f"--action {step['action']} '{step['text']}'"
        foretold = stocked.records(f"scars diagnose --session-id hook {given}")[-1]["text"]
        piped = stocked.run(f"scars scan --session pipe {given} {PIPELINE}").stdout.strip()
        replies.append(hook_text(stocked, step))
        assert replies[-1] == piped == foretold
    assert [bool(reply) for reply in replies] == [True, True, True, False, True, False, True, True]
    assert "by hand" in replies[0]


def test_only_what_is_printed_counts_as_seen_in_a_stream(stocked):
    printed = stocked.run("scars scan | scars gate | scars rank | scars checklist", [STEPS[0]] * 4).stdout
    assert sorted(re.findall(r"\[([A-E])\]", printed)) == list("ABCDE")


def test_a_lesson_that_search_finds_too_is_printed_once(stocked):
    printed = stocked.run("scars scan | scars search | scars gate | scars checklist", STEPS[:1]).stdout
    assert printed.count("Step A") == 1 and "memory/lessons" not in printed


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("--action exec 'npm install -g tsx'", "because of `except:"),
        ("--action exec 'pnpm install'", "because of `commands:"),
        ("--action write --target a.ts", "this action runs none"),
    ],
)
def test_diagnose_names_the_condition_that_spares_a_call(project, action, reason):
    rule = "{before: run, commands: [npm install], except: [npm install -g]}"
    project.write("memory/lessons/a.md", f"---\nrule: {rule}\n---\n# Use pnpm\n")
    (step,) = [step for step in project.records(f"scars diagnose {action}") if step["gate"] == "lesson"]
    assert reason in step["detail"]
