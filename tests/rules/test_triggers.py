"""The exact forms of `trigger`, which the rules' evaluator serves."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest


def trigger(checklist=(), **fields):
    return f"trigger: {json.dumps(fields, ensure_ascii=False)}\nchecklist: {json.dumps(list(checklist))}"


@pytest.mark.parametrize(
    ("cue", "advice", "line", "expected"),
    [
        ("docker-compose up", "use docker compose, not docker-compose", "docker compose up -d", "silent"),
        ("docker-compose up", "use `docker compose up`", "cd app && sudo docker compose up", "silent"),
        ("docker compose up", "this host is old, so use docker-compose", "docker-compose up", "silent"),
        ("python manage.py", "用 python3，不要用 python", "python3 manage.py migrate", "silent"),
        ("gradle build", "use ./gradlew", "./gradlew build", "silent"),
        ("docker build", "use podman instead of docker", "podman build .", "silent"),
        ("pip install", "use .venv/bin/pip", ".venv/bin/pip install httpx", "silent"),
        ("pip install", "use .venv/bin/pip", "pip3 install httpx", "sure"),
        ("sudo pip install", "use pip in a venv", "sudo pip3 install httpx", "sure"),
        ("terraform apply", "run `tofu plan` first", "tofu apply", "sure"),
        ("docker-compose down -v", "use `docker compose down`", "docker compose down -v", "sure"),
        ("python manage.py flush", "back up before `python3 manage.py flush`", "python3 manage.py flush", "sure"),
        ("docker build", "never use podman either", "podman build .", "sure"),
        ("docker compose down", "Careful with `docker-compose down`", "docker-compose down", "sure"),
        ("gradle publish", "bump the version, then run ./gradlew publish", "./gradlew publish", "sure"),
    ],
)
def test_the_spelling_that_a_title_recommends_is_spared(cue, advice, line, expected, verdict):
    assert verdict(trigger(commands=[cue]), "exec", cue, body=f"# {advice}") == "sure"
    assert verdict(trigger(commands=[cue]), "exec", line, body=f"# {advice}") == expected


@pytest.mark.parametrize(
    ("cue", "checks", "line", "expected"),
    [
        ("gh pr create", ["Pass `--draft`"], "gh pr create --draft", "silent"),
        ("pytest", ["Run it as uv run pytest"], "uv run pytest -q", "silent"),
        ("git commit", ["Never pass --no-verify"], "git commit --no-verify", "sure"),
        ("git push", ["Look at `ls -u` first"], "git push -u", "sure"),
        ("python manage.py", ["use python3, not python"], "python3 manage.py", "silent"),
        ("python manage.py", ["use python3, not python", "take a dump first"], "python3 manage.py", "sure"),
        ("kubectl delete * prod-*", [], "kubectl delete ns prod-eu", "sure"),
        ("kubectl delete * prod-*", [], "kubectl delete ns test-eu", "silent"),
    ],
)
def test_heeding_the_checklist_is_silent(cue, checks, line, expected, verdict):
    assert verdict(trigger(checks, commands=[cue]), "exec", line) == expected


@pytest.mark.parametrize(
    ("glob", "path"),
    [("*.sql", "db/1.SQL"), ("db/**/*.{sql,ddl}", "/work/db/a.ddl"), ("~/.app/", "/home/me/.app/settings.json")],
)
def test_a_path_is_met_when_written_also_outside_the_project(glob, path, verdict):
    lesson = trigger(paths=[glob])
    assert verdict(lesson, "write", target=path) == verdict(lesson, "exec", f"sed -i s/a/b/ {path}") == "sure"
    assert verdict(lesson, "read", target=path) == verdict(lesson, "write", target="main.go") == "silent"
    assert verdict(trigger(paths=[glob], action_type="read"), "exec", f"cat {path}") == "sure"


def test_any_part_of_a_trigger_is_enough(verdict):
    lesson = trigger(paths=["views/**"], patterns=["(unclosed", r"kilnctl\s+set"])
    assert verdict(lesson, "write", target="views/a.py") == verdict(lesson, "exec", "KILNCTL  set 9") == "sure"
    assert verdict(lesson, "exec", "grep 'kilnctl set' notes") == "silent"


def test_a_runaway_regex_is_given_up_in_any_thread(verdict):
    arguments = trigger(patterns=["(a+)+$", "a!"]), "prompt", "a" * 60 + "!"
    with ThreadPoolExecutor() as pool:
        assert verdict(*arguments) == pool.submit(verdict, *arguments).result() == "sure"


def test_a_draft_fires_only_on_its_own_command_or_file(verdict):
    draft = "status: draft\n" + trigger(exact_command="cd api && rm -rf out", exact_file="a/b.py", commands=["rm"])
    assert verdict(draft, "exec", "rm -fr out") == verdict(draft, "write", target="b.py", cwd="/work/a") == "sure"
    assert verdict(draft, "exec", "rm -rf src") == verdict(draft, "write", target="c/a/b.py") == "silent"


@pytest.mark.parametrize(
    ("wrong", "right"),
    [("apt install jq", "sudo apt install jq"), ("sudo make", "make"), ("python x.py", "python3 x.py")],
)
def test_a_draft_lets_its_own_fix_pass(wrong, right, verdict):
    draft = "status: draft\n" + trigger([f"Use `{right}`"], exact_command=wrong)
    assert (verdict(draft, "exec", wrong), verdict(draft, "exec", right)) == ("sure", "silent")
