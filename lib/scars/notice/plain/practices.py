"""What the practices, files, checks and places that people name in words are to a rule.

The words for each are in language/*/practices.txt, under the same names.
"""

from __future__ import annotations

_INSTALLS = ("npm install", "npm i", "pnpm add", "yarn add", "bun add", "uv add", "poetry add", "cargo add", "go get")

# Acts: the commands that do them.
ACTS = {
    "commit": ["git commit"],
    "push": ["git push"],
    "force_push": ["git push --force", "git push --force-with-lease"],
    "amend": ["git commit --amend"],
    "rebase": ["git rebase"],
    "stash": ["git stash"],
    "hard_reset": ["git reset --hard"],
    "squash": ["gh pr merge --squash", "git merge --squash"],
    "pull_request": ["gh pr create", "glab mr create"],
    "merge": ["gh pr merge", "glab mr merge"],
    "branch": ["git checkout -b", "git switch -c", "git worktree add"],
    "skip_hooks": ["git commit --no-verify", "git push --no-verify"],
    "install_globally": ["npm install -g", "npm i -g", "pnpm add -g", "yarn global add", "bun add -g", "brew install"],
    "add_dependency": [f"{install} *" for install in (*_INSTALLS, "pip install")],
    "co_author": ["git commit *Co-Authored-By*"],
    "dev_server": [f"{runner} dev" for runner in ("npm run", "pnpm", "pnpm run", "yarn", "bun", "bun run", "next")],
}
# Everyone does these in the end, so "don't commit" can only mean "not unless I ask".
EVERYDAY_ACTS = ("commit", "push", "pull_request", "merge")
# To ask for the act on the right is to ask for the one on the left too.
IMPLIED_BY = {"commit": ("push", "pull_request"), "push": ("pull_request",)}
# What people say when they want a command that has the word on the left.
ALSO_ASKED_AS = {
    **dict.fromkeys(("alembic", "migrate", "prisma", "db"), ("migration", "migrate")),
    **dict.fromkeys(("dev", "serve", "start"), ("server", "start")),
    **dict.fromkeys(("deploy", "publish", "apply"), ("deploy", "release", "ship")),
    **dict.fromkeys(("install", "add"), ("add", "install", "dependency")),
}
MAIN_BRANCHES = ["main", "master", "trunk"]
# A message with "type: ", a merge, or one that the shell has yet to fill in.
CONVENTIONAL_COMMITS = ['git commit "*: *"', "git commit *merge*", "git commit '*$*'"]

FILES = {
    "lock_files": ["*.lock", "*-lock.json", "*-lock.yaml", "bun.lockb", "go.sum"],
    "env_files": [".env", ".env.*"],
    "migrations": ["migrations/", "db/migrate/"],
    "changelog": ["CHANGELOG*", ".changeset/*"],
}
ENV_EXAMPLES = ["*.example", "*.sample", "*.template"]
PROSE = ["*.md", "*.mdc", "*.mdx", "*.rst", "*.txt"]

TYPESCRIPT = ["*.{ts,tsx,mts,cts,vue,svelte}"]
TESTS = ["*_test.*", "*.test.*", "*.spec.*", "test_*", "tests/", "test/", "__tests__/"]
PLACES = {
    "tests": TESTS,
    "typescript": TYPESCRIPT,
    "python": ["*.py"],
    "rust": ["*.rs"],
    "components": ["*.{tsx,jsx,vue,svelte}"],
}

# Code that people name by a phrase or by an everyday word: its regex, and the files in which that means it.
_SCRIPTS = ["*.{js,jsx,mjs,cjs,ts,tsx,vue,svelte}"]
_ANY = (r"(:\s*|\bas\s+|<|<\w+,\s*)any\b(?! [a-z])", TYPESCRIPT)
CODE = {
    "any_type": _ANY,
    "enums": (r"\benum\s+\w+\s*\{", TYPESCRIPT),
    "tabs": (r"(?m)^\t", ["*.{py,js,jsx,ts,tsx,java,kt,rs,rb,c,cpp,h,cs,swift,php,yml,yaml}"]),
    "wildcard_imports": (r"(?m)^\s*(from \S+ import \*|import [\w.]+\.\*|use [\w:]+::\*)", []),
    "default_exports": (r"(?m)^export default\b", _SCRIPTS),
    "inline_styles": (r"\sstyle=(\{\{|\")", ["*.{tsx,jsx,vue,svelte,html}"]),
    "emoji": ("[\U0001f300-\U0001faff\u2705\u274c\u2728]", []),
}
KEYWORDS = {
    "any": _ANY,
    "as any": (r"\bas any\b(?! [a-z])", TYPESCRIPT),
    "var": (r"(?m)^\s*var\s+\w", _SCRIPTS),
    "enum": CODE["enums"],
    "unsafe": (r"\bunsafe\s*(\{|fn\b|impl\b)", ["*.rs"]),
    "debugger": (r"(?m)^\s*debugger\b", _SCRIPTS),
    "!important": (r"!important\b", []),
}
BUILT_INS = ("print", "eval", "exec", "open", "fetch", "input")  # `model.eval()` is something else
CALLED_BY_NAME = ("print", "println", "eval", "exec", "unwrap", "expect", "panic", "alert", "require", "sleep", "fetch")

# Checks: the word by which task runners know each, and the programs that do it themselves.
CHECKS = {
    "tests": ("test", ["*test", "jest", "rspec", "tox", "mocha", "phpunit", "gradlew *test*", "* *test*.sh"]),
    "lint": ("lint", ["*lint", "ruff", "cargo clippy", "biome", "flake8", "rubocop", "go vet", "pre-commit"]),
    "format": ("format", ["* fmt", "* run fmt", "*fmt", "prettier", "black", "biome", "pre-commit"]),
    "typecheck": ("typecheck", ["* run type*", "*tsc", "mypy", "*pyright", "cargo check"]),
    "build": ("build", ["*tsc", "xcodebuild", "cargo check", "gradlew assemble*"]),
}
ALL_CHECKS = ["make check", "just check", "pnpm check", "* run check*", "* run ci"]

# To name the tool on the left is to rule out those on the right.
STANDS_IN_FOR = {
    "pnpm": ["npm", "yarn"],
    "yarn": ["npm", "pnpm"],
    "bun": ["npm", "yarn", "pnpm"],
    "npm": ["pnpm", "yarn"],
    "uv": ["pip", "poetry"],
    "uv run": ["python", "pytest"],
    "poetry": ["pip install"],
    "podman": ["docker"],
    "tofu": ["terraform"],
    "vitest": ["jest"],
}
