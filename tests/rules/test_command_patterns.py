import pytest
from hypothesis import given
from hypothesis import strategies as st

from scars.rules.command_filing import command_keys, command_text, pattern_key, pattern_needle
from scars.rules.command_patterns import fits_command, runs
from scars.rules.shell.commands import commands
from scars.rules.steps import steps

# A pattern, command lines that run it, and others that do not.
CASES = {
    "git push --force": (
        [
            "git -C api push origin main -uf",
            "git push origin +main",
            "git -c a=b push --force",
            "echo $'it\\'s'; git push -f",
            "echo ${x:-a #b}; git push -f",
            "git push \\\n  --force",
            "if true; then sudo git push -f; fi",
            "ssh box 'cd app && git push -f'",
        ],
        ["git push", "git push --force-with-lease", "git push -f --dry-run", "echo git push -f", "# git push -f"],
    ),
    "git commit --no-verify": (
        ["git commit -nm wip", "git commit -m wip -n", 'git commit -anm"wip"'],
        ["git commit -m --no-verify", "git commit -mnothing", "git log -n 3"],
    ),
    "git commit": (["git --no-pager commit -F - <<E\nx\nE"], ["git log --grep commit", "git commit --help"]),
    "git commit *Co-Authored-By*": (
        [
            "git commit -m \"$(cat <<'E'\nFix\n\nco-authored-by: Bot\nE\n)\"",
            "git commit -F - <<E\nCo-Authored-By: B\nE",
        ],
        ["git commit -m Fix"],
    ),
    "git add -A": (["git add --all"], ["git add -u"]),
    "git add .": (["git add ./", "git add a ."], ["git add ./a.py", "git add .env"]),
    "git branch -D": (["git branch --delete --force x", "git branch -df x"], ["git branch -d x"]),
    "git push origin main": (["git push -u origin HEAD:main"], ["git push origin main-menu"]),
    "git checkout --": (["git checkout HEAD -- a.py"], ["git checkout main"]),
    "cargo fmt": (["cargo +nightly fmt"], ["cargo install fmt"]),
    "git stash": (["git stash -u"], ["git stash list"]),
    "rm -rf": (["rm -r -f x", "rm -fR x", "rm x --recursive --force", "find . -exec rm -rf {} +"], ["rm -f -- -r"]),
    "rm -rf /": (["rm -fr /"], ["rm -rf /tmp/x"]),
    "npm": (["npm ls", "corepack npm ci"], ["pnpm i", "which npm", "npm --version", "npx tsc"]),
    "npm install": (["npm i x", "npm --prefix web install", "npm --silent add x"], ["npm run install", "pnpm install"]),
    "npm install -g": (["npm i --global x", "npm -g i x"], ["npm i x"]),
    "pnpm lint": (["pnpm run lint", "pnpm -F web lint"], ["pnpm lint:fix"]),
    "bun test": (["bun test a.ts"], ["bun run test"]),
    "vitest": (["pnpm vitest run", "npx vitest@2", "pnpm --filter web exec vitest"], ["pnpm add vitest"]),
    "pytest": (
        ["uv run pytest", "python3 -m pytest", ".venv/bin/pytest", "$(which pytest) -q"],
        ["pip install pytest"],
    ),
    "uv run pytest": (["uv run --extra dev pytest -q"], ["pytest", "uv run mypy"]),
    "python": (["python3.12 x.py", "uv run python -m x"], ["ipython"]),
    "python3": (["/usr/bin/python3 x.py"], ["python x.py"]),
    "docker-compose": (["docker-compose up"], ["docker compose up"]),
    "docker compose down -v": (["docker-compose -f a.yml down --volumes"], ["docker compose down"]),
    "./scripts/deploy.sh": (["bash scripts/deploy.sh prod"], ["cat scripts/deploy.sh", "./deploy.sh"]),
    "kubectl delete --namespace prod": (["kubectl -n prod delete po a", "kubectl delete --namespace=prod a"], []),
    "kubectl delete -n prod": ([], ["kubectl delete -n test prod"]),
    "find -delete": (["find . -name x -delete"], ["find . -depth -name lee"]),
    "sed -i": (["sed -i.bak s/a/b/ x", "sed --in-place s/a/b/ x", "sed -Ei s/a/b/ x"], ["sed -n 1p x"]),
    "sudo": (["sudo -u x ls"], ["ls sudo"]),
    "--no-verify": (["git commit -n", "git push --no-verify"], ["grep -- --no-verify x"]),
    "HUSKY=0 git commit": (["HUSKY=0 git commit"], ["git commit"]),
    "curl | sh": (["curl x | sudo bash"], ["curl x; sh y"]),
    "psql *drop table*": (["psql <<E\nDROP TABLE a;\nE", "echo 'drop table a' | psql"], ["psql -c 'select 1'"]),
}
PIECES = [
    "$(",
    ")",
    "(",
    "`",
    "'",
    '"',
    "${",
    "}",
    "$'",
    "\\",
    "\n",
    " ",
    "<<E",
    "E",
    ">",
    "|",
    "&&",
    "#",
    "=",
    "-",
    "--",
]
PIECES += ["git ", "push ", "-f ", "sed -i ", "s/a/", "cp ", "cd ", "x", "sh -c ", "python ", "pnpm ", "exec ", "\0"]


@pytest.mark.parametrize("pattern", CASES)
def test_a_command_is_known_by_what_it_does(pattern):
    fitting, others = CASES[pattern]
    assert [line for line in fitting + others if runs(pattern, line)] == fitting


@pytest.mark.parametrize("pattern", CASES)
def test_the_index_finds_whatever_fits(pattern):
    for line in CASES[pattern][0]:
        fitting = next(command for command in commands(line) if fits_command(pattern, command))
        assert pattern_key(pattern) in command_keys(fitting)
        assert pattern_needle(pattern) in command_text(fitting)


def test_all_of_a_long_script_is_read():
    assert runs("git push --force", "cp a b\n" * 12_000 + "git push -f")
    assert runs("git push --force", "$(" * 100 + "git push -f")


@given(*[st.lists(st.sampled_from(PIECES), max_size=size).map("".join) for size in (5, 25)])
def test_any_pattern_can_be_tried_on_any_line(pattern, line):
    for step in steps({"action": "exec", "text": line}, "/work"):
        if step.kind == "run" and fits_command(pattern, step.command):
            assert pattern_key(pattern) in command_keys(step.command)
            assert pattern_needle(pattern) in command_text(step.command)
