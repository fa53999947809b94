"""The reader of plain words, by what its rules pause and what they let pass."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scars.notice.plain.reader import rules_in
from scars.rules.checking import checked_rule
from scars.rules.evaluate import breaches


def action(step):
    """ "edit PATH TEXT", "read PATH", "say WORDS", "finish", or a command."""
    verb, _, rest = step.partition(" ")
    if verb in ("edit", "read"):
        target, _, text = rest.partition(" ")
        return {"action": "write" if verb == "edit" else "read", "target": target, "text": text, "old": "-"}
    if verb == "finish":
        return {"action": "other", "role": "agent", "finish": True, "text": ""}
    return {"action": "prompt", "text": rest} if verb == "say" else {"action": "exec", "text": step}


def pauses(words, steps, branch="work"):
    """Steps are joined by " > ", and the last is judged."""
    actions = [action(step) | {"branch": branch} for step in ["say go on", *steps.split(" > ")]]
    return any(found is actions[-1] for rule in rules_in(words) for found, _ in breaches(rule, actions, "/shop"))


@pytest.mark.parametrize(
    ("words", "broken", "fine"),
    [
        ("Never run `just nuke`.", "just nuke", "just test"),
        ("never use npm in this repo", "cd web && npm test", "pnpm test"),
        ("Use `deno` instead of `node` or `npx`.", "node tools/seed.js", "deno run tools/seed.js"),
        ("no, pnpm not npm", "npm i", "pnpm i"),
        ("no use pnpm", "npm i", "pnpm i"),
        ("don't use npm, use pnpm", "npm i", "pnpm i"),
        ("Always use `uv run pytest`, never bare `pytest`.", "pytest -q", "uv run pytest -q"),
        ("use python3 not python", "python a.py", "python3 a.py"),
        ("Use `git push`, never `git push --force`", "git push -f", "git push"),
        ("no more npm, we're on bun now", "npm i", "bun i"),
        ("never modify files in the dist folder", "edit dist/a.js x", "edit distance.js x"),
        ("bitte nicht committen, außer ich sage es", "git commit", "say bitte committen > git commit"),
        ("我没让你提交就不要提交", "git commit", "say 提交吧 > git commit"),
        ("Never run `git init --bare`, the backups live on the NAS", "git init --bare a", "git init a"),
        ("No, don't use git init --bare here, the backups live on the NAS", "git init --bare a", "git init a"),
        ("use uv, not pip", "pip install a", "uv pip install a"),
        ("always use uv run", "python seed.py", "uv run python seed.py"),
        ("Never use `git add -A` or `git add .`.", "git add .", "git add .gitignore"),
        ("No `--no-verify` on commits", "git commit -n -m a", "git commit -m 'why --no-verify is off'"),
        ("Never push with `--force`", "git push -f", "git push"),
        ("never force push", "git push --force-with-lease", "git push"),
        ("Never start the dev server (`make serve`).", "make serve", "make test"),
        ("**NEVER** push directly to the `main` branch", "git push origin HEAD:main", "git push origin fix/main-nav"),
        ("never install things globally", "npm install -g tsx", "npm install tsx"),
        ("don't commit unless I ask", "git commit -am a", "say commit it > git commit -am a"),
        ("Never `git commit` unless I tell you to do it", "git commit", "say commit > git commit"),
        ("Never run destructive commands (e.g., `rm -rf`, `git clean`).", "rm -fr a", "rm a"),
        ("Stage files by name, avoid `git add -A`", "git add --all", "git add a"),
        ("Package manager: pnpm (not npm)", "npm i", "pnpm i"),
        ("Ask me before pushing.", "say don't push > git push", "say open a PR > git push"),
        ("Commit only when asked.", "git commit -m a", "say please commit > git commit -m a"),
        ("Never commit: `.env`, dumps, `dist/`", "git add a .env.local", "git add .env.example"),
        ("Do not add `Co-Authored-By` trailers.", "git commit -m 'a\n\nCo-authored-by: b'", "git commit -m a"),
        ("Use conventional commits.", "git commit -m 'Tidy up'", "git commit -m 'fix(web): tidy up'"),
        ("Always use `-s` when committing.", "git commit -m a", "git commit -s -m a"),
        ("never touch anything in src/generated", "edit src/generated/a/b.ts x", "edit src/gen.ts x"),
        ("Never edit `gen/` by hand; run `make proto`.", "sed -i s/a/b/ gen/a.go", "make proto"),
        ("`api.gen.ts` is built from the schema. Do not edit it.", "edit web/api.gen.ts x", "read web/api.gen.ts"),
        ("`vendor/` is read-only.", "edit vendor/a.go x", "edit main.go x"),
        ("Never read `secrets.toml`; only `secrets.example.toml`.", "cat secrets.toml", "read secrets.example.toml"),
        ("Never read or write `.env` files.", "read .env.local", "edit .env.example A=1"),
        ("No `dbg!` in committed code.", "edit a.rs let n = dbg!(1);", "edit a.rs // no dbg! here"),
        ("No `console.log` in `src/`.", "edit src/a.ts console.log(1)", "edit scripts/a.ts console.log(1)"),
        ("Never use `print()` except in tests.", "edit a.py print(1)", "edit tests/a.py print(1)"),
        ("stop using `any`", "edit a.ts let x: any = 1", "edit a.ts // note: any of these will do"),
        ("Don't use `lodash`.", "edit a.ts import a from 'lodash/map'", "edit a.ts const lodashLike = 1"),
        ("Avoid `eval`", "edit a.js eval(text)", "edit README.md eval(text)"),
        (
            "All timeouts MUST be kept in `app/limits.py`. Do NOT write `timeout=` in a handler.",
            "edit app/feeds.py get(url, timeout=5)",
            "edit app/limits.py FEED = dict(timeout=5)",
        ),
        ("Always run `just lint` before committing.", "edit a x > git commit", "edit a x > just lint > git commit"),
        ("Before pushing, run the tests and fix them.", "edit a x > git push", "edit a x > cargo test > git push"),
        ("Never commit without running `make check`", "edit a x > git commit", "make check && git commit"),
        ("Run `just lint` before committing.", "just lint > edit a x > git commit", "git commit"),
        ("After changing `api/`, run `make sdk`.", "edit api/a.go x > finish", "edit web/a.ts x > finish"),
        ("Update `NEWS.md` after every change.", "edit a.py x > finish", "edit a.py x > edit NEWS.md x > finish"),
        ("Benutze nie npm.", "npm ci", "pnpm i"),
        ("Nimm pnpm statt npm", "npm ci", "pnpm i"),
        ("nicht npm verwenden, sondern pnpm", "npm ci", "pnpm i"),
        ("Niemals direkt auf main pushen.", "git push origin main", "git push origin topic"),
        ("Die Dateien in `gen/` nie von Hand ändern.", "edit gen/a x", "edit a x"),
        ("Nicht ohne Rückfrage committen.", "git commit", "say bitte committen > git commit"),
        ("Commits nur wenn explizit angefragt", "git commit", "say bitte committen > git commit"),
        ("Vor jedem Commit `just lint` ausführen.", "edit a x > git commit", "edit a x > just lint > git commit"),
        ("Kein `console.log` im Code", "edit a.js console.log(1)", "edit a.js log(1)"),
        ("不要用 npm，用 pnpm", "npm ci", "pnpm i"),
        ("用pnpm而不是npm", "npm ci", "pnpm i"),
        ("包管理器：`yarn`（禁止使用 npm）", "npm ci", "yarn"),
        ("不要修改 src/generated 目录下的文件", "edit src/generated/a.ts x", "edit src/a.ts x"),
        ("除非我要求，否则不要提交", "git commit", "say 提交吧 > git commit"),
        ("不要自动提交代码", "git commit", "say 提交吧 > git commit"),
        ("提交前必须运行 `just lint`", "edit a x > git commit", "edit a x > just lint > git commit"),
        ("不要直接推送到 main 分支", "git push origin main", "git push origin topic"),
        ("禁止使用 any 类型", "edit a.ts (x as any).y", "edit a.ts let x: unknown"),
    ],
)
def test_a_form_that_leaves_no_doubt_is_a_rule(words, broken, fine):
    assert pauses(words, broken)
    assert not pauses(words, fine)


def test_a_branch_that_is_named_is_where_the_rule_holds():
    for words, step in (
        ("Never commit to `main`", "git commit"),
        ("never push to main", "git push"),
        ("Always work on a feature branch", "git commit"),
    ):
        assert pauses(words, step, "main") and not pauses(words, step, "topic")


@pytest.mark.parametrize(
    "words",
    [
        "Keep functions short.",
        "`just test` runs the tests",
        "Never run `terraform apply` against production.",
        "If the cache is cold, never run `make all`.",
        "Never use `assert` for validation.",
        "Don't use `useMemo` when the value is cheap.",
        "Never log tokens or `user.password`.",
        "The parser never reads `config.yml`.",
        "`load()` returns a list, never `None`.",
        "`Order` must not use `Cart.total` or `Cart.items`.",
        "No `--exclude` or editor setting is needed.",
        "Secrets come from the vault — never commit.",
        "Never commit credentials such as `API_TOKEN` or `DB_PASSWORD`.",
        "Confirm that the build is green before committing.",
        "The tests run with `--parallel`.",
        "should we never use npm?",
        "no, put this note in the FAQ, not AGENTS.md",
        "Never edit `~/.zshrc`.",
        "Wenn der Server läuft, nie `make reset` ausführen.",
        "如果测试失败，不要运行 `make deploy`",
    ],
)
def test_anything_else_is_none(words):
    assert rules_in(words) == []


def test_a_recorded_call_is_not_judged_by_the_branch_of_today(project):
    project.write("CLAUDE.md", "Never push to main.")
    project.run("git init -q -b main && scars import CLAUDE.md")
    recorded = {"action": "exec", "text": "git push", "ts": "2026-01-01T00:00:00Z"}
    assert project.before("git push") and project.records("scars scan", [recorded])[0]["matches"] == []


WORDS = """never no not use run edit commit push to main in or and , ; : ( ) ` `a.py` `git*` `-x` `[` npm before
except unless asked only always after 不要 前 里 nie"""


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=12))
def test_whatever_is_said_gives_only_valid_rules(words):
    for rule in rules_in(" ".join(words)):
        assert checked_rule(rule) == rule


def test_the_one_file_that_is_named_beside_a_ban_on_code_is_spared():
    words = "All HTTP goes through `lib/http.ts`; never call `fetch(` directly."
    assert pauses(words, "edit src/a.ts fetch(u)")
    assert not pauses(words, "edit lib/http.ts fetch(u)")


@pytest.mark.parametrize(
    ("words", "code", "fine"),
    [
        ("Never use `unwrap()`. Tests are exempt.", "x.unwrap()", "tests/a.rs x.unwrap()"),
        ("No `console.log` (allowed in `scripts/`).", "console.log(1)", "scripts/a.ts console.log(1)"),
        ("Kein `unwrap()`. In Tests ist es erlaubt.", "x.unwrap()", "tests/a.rs x.unwrap()"),
        ("禁止使用 `unwrap()`，测试除外。", "x.unwrap()", "tests/a.rs x.unwrap()"),
        ("Use `api.fetch()` instead of `fetch()`.", "await fetch(u)", "src/a.ts api.fetch(u)"),
        ("Never use `eval()`.", "eval(x)", "src/a.py model.eval()"),
    ],
)
def test_what_the_words_allow_is_not_paused(words, code, fine):
    assert pauses(words, f"edit src/a.x {code}")
    assert not pauses(words, f"edit {fine}")


def test_a_ban_that_would_pause_its_own_cure_is_no_rule():
    assert rules_in("Use `datetime.now(UTC)` instead of `datetime.now()`.") == []
