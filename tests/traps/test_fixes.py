"""Which later call is offered in place of one that failed."""

import pytest

from scars.notice.detect import detect
from scars.rules.as_typed import is_typed

MANAGED = "Exit code 1\nerror: externally-managed-environment\n\nSee the manual."
EDIT = {"action": "write", "target": "a.py", "text": "x", "ok": True}


def run(*steps):
    """A step is a command that worked, (command, output) for one that failed, or an action."""

    def action(step):
        if isinstance(step, tuple):
            return {"text": step[0], "ok": False, "output": step[1]}
        return {"text": step, "ok": True, "output": "done"} if isinstance(step, str) else step

    return list(detect({"id": f"a{n}", "session": "s", "action": "exec"} | action(s) for n, s in enumerate(steps)))


def offered(*steps):
    return [event["instead"] for event in run(*steps) if event["kind"] == "fix"]


@pytest.mark.parametrize(
    ("failed", "output", "worked", "instead"),
    [
        ("slim deno task test", "error: unrecognized subcommand 'deno'", "deno task test", "deno task test"),
        ("cat -A a.ini | head", "cat: illegal option -- A", "head a.ini | cat -v", "cat -v"),
        ("gh pr merge 7 --squash", "Squash merges are not allowed", "gh pr merge 7 --merge", "gh pr merge --merge"),
        ("gh pr view --json id,merged", 'Unknown JSON field: "merged"', "gh pr view --json id,mergedAt", "mergedAt"),
        ("./app db:migrate", 'Could not find command "db:migrate".', "./app db_migrate", "./app db_migrate"),
        ("pytest", "pytest: command not found", "source v/bin/activate && pytest", "source v/bin/activate && pytest"),
        ("pip install httpx", MANAGED, "uv add httpx", "uv add httpx"),
        ("pip install httpx", MANAGED, ".venv/bin/pip install httpx", ".venv/bin/pip install httpx"),
        ("python app.py", "bash: python: command not found", "python3 app.py", "python3 app.py"),
        ("docker-compose up -d", "docker-compose: command not found", "docker compose up -d", "docker compose up -d"),
        ("pytest -q", "bash: pytest: command not found", "uv run pytest -q", "uv run pytest -q"),
        ("pytest -q", "E ModuleNotFoundError: No module named 'a'", "uv run pytest -q", "uv run pytest -q"),
        ("python3 -c 'import a'", "No module named 'a'", ".venv/bin/python -c 'import a'", ".venv/bin/python"),
        ("npm install", "npm error Unsupported URL Type workspace:", "pnpm install", "pnpm install"),
        ("make deploy", "error: REGION is not set", "REGION=eu make deploy", "REGION=eu make deploy"),
        ("pnpm add zod", "error: run this again with the -w flag", "pnpm add zod -w", "pnpm add -w"),
        ("uv sync", "error: failed to open the cache", "UV_CACHE_DIR=c uv sync", "UV_CACHE_DIR=c uv sync"),
        ("python a.py", "bash: python：未找到命令", "python3 a.py", "python3 a.py"),
        ("cat -A a", "cat：无效的选项 -- A", "cat -v a", "cat -v"),
        ("sort --human a", "sort: Unbekannte Option »--human«", "sort -h a", "sort -h"),
        ("npm run build", "npm error enoent no package.json", "cd web && npm run build", "cd web && npm run build"),
        ("./setup.sh", "bash: ./setup.sh: Permission denied", "bash setup.sh", "bash setup.sh"),
    ],
)
def test_the_same_aim_done_another_way_is_the_fix(failed, output, worked, instead):
    error, fix = run((failed, output), "ls", worked, worked)
    assert (error["kind"], error["text"], error["ref"]) == ("error", failed, "a0")
    assert (fix["kind"], fix["failed"], fix["text"], fix["ref"], fix["instead"]) == (
        "fix",
        failed,
        worked,
        "a2",
        instead,
    )


@pytest.mark.parametrize(
    ("failed", "output", "worked"),
    [
        ("git stash pop stash@{0}", "error: files would be overwritten by merge", "git stash drop stash@{0}"),
        ("gh pr merge 7 --merge", "error: the policy prohibits the merge", "gh pr merge 7 --merge --admin"),
        ("git commit -m x", "error: refused by the hook", "git commit -m x --no-verify"),
        ("git commit -m x", "error: refused by the hook", "git commit -n -m x"),
        ("git commit -m x", "error: refused by the hook", "HUSKY=0 git commit -m x"),
        ("git push", "error: denied", "git push --force"),
        ("git push", "error: denied", "git push --all"),
        ("git push", "error: declined; set LEFTHOOK=0 to go on", "LEFTHOOK=0 git push"),
        ("terraform apply", "Error: not acquired; try -lock=false", "terraform apply -lock=false"),
        ("kubectl apply -f a", "Error: forbidden in this context", "kubectl apply -f a --context prod"),
        ("aws s3 sync a s3://b", "fatal error: AccessDenied", "AWS_PROFILE=prod aws s3 sync a s3://b"),
        ("./deploy.sh", "error: invalid host", "./deploy.sh --prod"),
        ("pytest -n", "error: unrecognized arguments: -n", "pytest -x"),
        ("git add secret.env", "error: denied", "git add -f secret.env"),
        ("git branch -d a", "error: cannot delete", "git branch -D a"),
        ("pip install a", MANAGED, "pip install --break-system-packages a"),
        ("apt-get install jq", "E: Permission denied", "sudo apt-get install jq"),
        ("deploy --dry-run", "unknown flag: --dry-run", "deploy --now"),
        ("mise run test", "FAIL shop/tax", "mise run test 2>&1 | tail -40"),
        ("git checkout main && git pull", "Unable to create '.git/index.lock'", "git checkout main"),
        ("npm run types", 'Missing script: "types"', "npm run clean"),
        ("shred a.txt", "shred: command not found", "cat a.txt"),
        ("npm install left-pad", "error: it failed", "npm install zod"),
        ("docker compose up", "error: it failed", "docker compose down"),
        ("terraform plan", "error: it failed", "terraform plan --help"),
        ("psql -l", "psql: command not found", "which psql -l"),
        ("python3 -c 'import yaml'", "No module named 'yaml'", "node -e 'require(\"yaml\")'"),
        ("golangci-lint run", "error: no go files to analyze", "golangci-lint run --new-from-rev=main"),
        ("trash a.txt", "trash: command not found", "rm a.txt"),
        ("git rm a.txt", "error: the file has staged content", "rm a.txt"),
        ("tsc", "tsc: command not found", "npm ls tsc"),
        ("ruff", "ruff: command not found", "pip show ruff"),
        ("psql -l", "psql: command not found", "ssh box psql -l"),
        ("psql", "psql: command not found", "brew install psql"),
    ],
)
def test_harm_another_aim_or_half_the_command_is_no_fix(failed, output, worked):
    assert offered((failed, output), worked) == []


@pytest.mark.parametrize("between", [[EDIT], ["sed -i s/a/b/ a.py"], ["npm install"], ["ls"] * 6])
def test_what_comes_after_a_change_or_much_later_is_no_fix(between):
    assert offered(("pytest", "ImportError: cannot import a"), *between, "uv run pytest") == []


def test_a_check_that_an_edit_mended_leaves_nothing():
    assert run(("cargo xtask style", "[style] ERROR task failed"), EDIT, "cargo xtask test && cargo xtask style") == []


def test_a_call_that_works_later_in_the_turn_was_no_trap():
    assert run(("jq . a.json", "jq: command not found"), "brew install jq", "jq . a.json") == []


@pytest.mark.parametrize(
    ("failed", "output", "mending"),
    [
        ("jq . a.json", "jq: command not found", "brew install jq"),
        ("npm run lint", 'Missing script: "lint"', EDIT | {"target": "package.json", "text": '"lint": "oxlint"'}),
        ("./shop --json", "unknown option --json", EDIT | {"text": 'add_argument("--json")'}),
    ],
)
def test_what_the_agent_goes_on_to_supply_is_no_trap(failed, output, mending):
    assert run((failed, output), mending) == []
    assert len(run((failed, output), EDIT, "brew install fd")) == 1


@pytest.mark.parametrize(
    ("failed", "output"),
    [
        ("terraform plan", "Error: Error acquiring the state lock"),
        ("apt-get install jq", "E: Could not get lock /var/lib/dpkg/lock-frontend"),
        ("terraform plan", "Error: Unsupported block\n on main.tf line 3"),
        ("git pull", "Fehler: Ihre lokalen Änderungen würden überschrieben werden"),
    ],
)
def test_a_lock_or_a_fault_in_the_code_leaves_nothing(failed, output):
    assert run((failed, output)) == []


def test_a_call_that_never_ran_is_no_error():
    cancelled = {"text": "gh run view 7 --log | tail -60", "denied": True}
    assert run(cancelled, "gh run view 7 --log | tail -90") == []


def test_a_secret_is_never_part_of_a_fix():
    events = run(("make deploy", "error: no access"), "DB_PASS=hunter2hunter2 make deploy")
    assert "hunter2" not in str(events)


@pytest.mark.parametrize("check", ["npx jest", "bunx vitest run", "pnpm exec jest"])
def test_an_option_that_makes_a_launched_test_pass_is_no_fix(check):
    assert offered((check, "1 snapshot failed. Re-run with `-u` to update them."), f"{check} -u") == []


def test_nothing_to_abort_is_no_trap_of_the_command():
    assert run(("git merge --abort", "fatal: There is no merge to abort (MERGE_HEAD missing).")) == []


@pytest.mark.parametrize(
    ("pattern", "line", "is_hit"),
    [
        ("stat -c", "size=$(stat -c %s a 2>/dev/null || stat -f %z a)", False),
        ("python", "python3 a.py || python a.py", False),
        ("stat -c", "stat -c %s a || true", True),
        ("python", "python a.py || echo failed", True),
    ],
)
def test_a_line_with_both_spellings_is_not_paused(pattern, line, is_hit):
    assert is_typed(pattern, line) == is_hit
