"""What we know about common programs: which stand in for each other, and which only check."""

from __future__ import annotations

import re

_RIVALS = """
npm pnpm yarn bun npx pnpx bunx deno
pip pip3 uv uvx poetry pipenv conda mamba pdm pipx hatch virtualenv
python python2 python3 uv
black ruff yapf autopep8 flake8 isort pylint
eslint biome oxlint prettier
mypy pyright ty
pytest unittest nose tox
jest vitest mocha
docker podman docker-compose nerdctl
kubectl helm kustomize oc
terraform tofu terragrunt pulumi
apt apt-get dnf yum brew apk pacman nix
mvn mvnw gradle gradlew
make just task cmake ninja
gcc clang cc g++ clang++
curl wget
scp rsync
rm trash
git jj hg svn
systemctl service supervisorctl pm2
"""
_CHECKERS = """pytest unittest tox nox jest vitest mocha rspec phpunit ctest cram playwright cypress ruff flake8 pylint
mypy pyright eslint biome oxlint stylelint tsc shellcheck rubocop golangci-lint hadolint yamllint pre-commit"""
_CHECKS = ("test", "tests", "lint", "check", "typecheck", "type", "vet", "clippy", "verify", "validate", "spec", "e2e")
_RUNNERS = """npm pnpm yarn bun deno make just task cargo go dotnet mvn mvnw gradle gradlew mix rake rails swift flutter
dart uv poetry pdm hatch bundle composer bazel nx turbo ng zig terraform"""
_OTHERS = "sudo gh glab chmod chown dd mkfs kill pkill killall sed ssh psql mysql aws gcloud az eval node"


def typed_name(argv: list[str]) -> str:
    """The program as it was typed, without its folder."""
    return argv[0].rpartition("/")[2]


def is_known(name: str) -> bool:
    """Whether a word is the name of a common program."""
    return any(name in names.split() for names in (_RIVALS, _CHECKERS, _RUNNERS, _OTHERS))


def is_tool(name: str) -> bool:
    """One that a project installs, and that a package manager will run by its name."""
    return name in _CHECKERS.split() or name in (
        "prettier",
        "prisma",
        "drizzle-kit",
        "next",
        "vite",
        "turbo",
        "wrangler",
    )


def rivals(name: str) -> set[str]:
    families = (line.split() for line in _RIVALS.splitlines() if name in line)
    return {other for family in families if name in family for other in family} - {name}


def is_check(argv: list[str]) -> bool:
    """A test, linter or type checker: it changes nothing, and its failing is part of normal work."""
    name = typed_name(argv)
    if name in _CHECKERS.split():
        return True
    words = []  # those that may name a task or a script
    if name in _RUNNERS.split():
        words += [word for word in argv[1:] if not word.startswith("-")][:3]
    if name in ("python", "python3", "node", "bash", "sh") or "/" in argv[0]:
        words += [word.rpartition("/")[2] for word in argv[:3]]
    if {"install", "add", "remove", "uninstall"}.intersection(words):
        return False
    parts = re.split(r"[ :_.-]", " ".join(words))
    return any(part in _CHECKS or part in _CHECKERS.split() for part in parts)
