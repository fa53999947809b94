import pytest

from scars.notice.detect import detect
from scars.notice.failures import error_lines

MANAGED = "Exit code 1\nerror: externally-managed-environment\n\nSee the manual."


def run(*steps):
    """A step is a command that worked, or (command, output) for one that failed."""
    actions = [
        {"text": s, "ok": True} if isinstance(s, str) else {"text": s[0], "ok": False, "output": s[1]} for s in steps
    ]
    return list(detect({"id": f"a{n}", "session": "s", "action": "exec"} | action for n, action in enumerate(actions)))


@pytest.mark.parametrize(
    ("failed", "output", "worked"),
    [
        ("pip install httpx", MANAGED, "uv add httpx"),
        ("pip install httpx", MANAGED, ".venv/bin/pip install httpx"),
        ("python app.py", "bash: python: command not found", "python3 app.py"),
        ("docker-compose up -d", "docker-compose: command not found", "docker compose up -d"),
        ("npm install", "npm error code ERESOLVE", "npm install --legacy-peer-deps"),
        ("git push", "fatal: The current branch has no upstream branch", "git push -u origin fix"),
        ("pytest -q", "bash: pytest: command not found", "uv run pytest -q"),
        ("apt-get install jq", "E: Permission denied", "sudo apt-get install jq"),
        ("make deploy", "error: REGION is not set", "REGION=eu make deploy"),
        ("npm run build", "npm error enoent Could not read package.json", "cd web && npm run build"),
        ("./setup.sh", "bash: ./setup.sh: Permission denied", "bash setup.sh"),
    ],
)
def test_a_failure_and_its_fix(failed, output, worked):
    error, fix = run((failed, output), "ls", worked, worked)
    assert (error["kind"], error["text"], error["ref"]) == ("error", failed, "a0")
    assert (fix["kind"], fix["failed"], fix["text"], fix["ref"]) == ("fix", failed, worked, "a2")
    assert fix["output"] == error["output"]


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("pytest", "FAILED tests/test_a.py::test_b - assert 1 == 2"),
        ("cd web && npm run test:unit", "Error: expected 3 to be 4"),
        ("uv run ruff check .", "Found 2 errors."),
        ("go test ./...", "--- FAIL: TestTotal"),
        ("pytest", "E   PermissionError: permission denied\n1 failed, 3 passed"),
        ("cargo build", "error[E0308]: mismatched types"),
        ("python app.py", 'Traceback (most recent call last):\n  File "app.py", line 1\nKeyError: 3'),
        ("python -c 'import x; x.y()'", "RuntimeError: no"),
        ("grep -r needle .", "Exit code 1"),
        ("cat missing.txt", "cat: missing.txt: No such file or directory"),
        ("gti status", "bash: gti: command not found"),
        ("git psuh", "git: 'psuh' is not a git command.\n\nThe most similar command is\n\tpush"),
        ("npm run dev", "Exit code 130"),
    ],
)
def test_normal_work_is_not_filed(command, output):
    assert run((command, output)) == []


@pytest.mark.parametrize(
    "later",
    [
        ["git push origin mian2"],
        ["git push origin main2"],
        ["git pull origin mian2"],
        ["git status", "npm install"],
        ["git push --help"],
        [*["ls"] * 6, "git push -u origin topic"],
    ],
)
def test_a_retry_a_typo_or_another_command_is_no_fix(later):
    assert [event["kind"] for event in run(("git push origin mian2", "error: failed to push"), *later)] == ["error"]


@pytest.mark.parametrize(
    ("failed", "worked"),
    [
        ("npm install left-pad", "npm install zod"),
        ("docker compose up", "docker compose down"),
        ("rm a.txt", "rm b.log"),
    ],
)
def test_another_aim_is_no_fix(failed, worked):
    assert [event["kind"] for event in run((failed, "error: it failed"), worked)] == ["error"]


def test_only_the_telling_lines_are_kept():
    output = "Exit code 2\n" + "downloading\n" * 5000 + "fatal: no space left\n" * 9 + "bye"
    assert error_lines(output) == "fatal: no space left"
