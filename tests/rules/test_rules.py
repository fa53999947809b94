import pytest
from hypothesis import given
from hypothesis import strategies as st

from scars.lessons.reading import parse_lesson
from scars.lessons.writing import render_lesson
from scars.rules.asking import asks_for
from scars.rules.evaluate import breaches
from scars.rules.paths import fits_path
from scars.rules.session import SessionFacts

NO_ANY = r"""rule: {before: edit, files: ["src/**/*.ts"], except: ["*.test.ts"], adds: ':\s*any\b'}"""
FINISH = {"action": "other", "role": "agent", "text": "Done.", "finish": True}


def run(line, **more):
    return {"action": "exec", "text": line, "ok": True, **more}


def edit(path, **more):
    return {"action": "write", "target": path, "text": "x", "ok": True, **more}


def say(text, **more):
    return {"action": "prompt", "text": text, **more}


def breaks(rule, *actions):
    """Whether the last action does."""
    actions = [dict(action) for action in actions]
    return any(action is actions[-1] for action, _ in breaches(rule, actions, "/work"))


@pytest.mark.parametrize(
    ("written", "named"),
    [
        ("{before: run, comands: [a]}", "did you mean `commands`"),
        ("{before: run, commands: [a], colour: red}", "`colour` is no key"),
        ("{commands: [a]}", "`before` is missing"),
        ("{before: commit}", "`before` must be one of"),
        ("\nbefore: run\ncommands: [a]", "indented below `rule:`"),
        ("\nrules:\n  - {before: run, commands: [a]}", "one rule"),
        ("{before: run, commands: [“a”]}", "typographic quotes"),
        ("{before: run}", "needs `commands`"),
        ("{before: run, commands: []}", "`commands` is empty"),
        ("{before: run, commands: [a], adds: x}", "`adds` has no meaning with `before: run`"),
        ("{before: edit, adds: '('}", "no regular expression"),
        ("{before: edit, existing: maybe}", "`existing` must be"),
        ("{before: run, commands: [a], then: block}", "`then` must be one of"),
        ("{before: run, commands: [a", "one mapping"),
    ],
)
def test_a_malformed_rule_is_named_and_not_applied(written, named, verdict):
    lesson = parse_lesson(f"---\nrule: {written}\n---\n# A lesson\n", "a.md")
    assert lesson["rule"] is None
    assert named in lesson["warnings"][-1]
    assert verdict(f"rule: {written}", "exec", "a") == "silent"


def test_a_rule_is_read_as_people_type_it():
    text = (
        "\ufeff---\r\nRule:\r\n  Before: RUN\r\n  commands: git commit\r\n  unless-ran:\r\n    - just lint\r\n---\r\nx"
    )
    rule = {"before": "run", "commands": ["git commit"], "unless_ran": ["just lint"]}
    assert parse_lesson(text.removeprefix("\ufeff"), "a.md")["rule"] == rule


@pytest.mark.parametrize("regex", [r":\s*any\b", r"\\n", "\\n", "\"'#", " x ", "null", "123", r"\bt\t"])
def test_a_written_rule_is_read_back(regex):
    rule = {"before": "edit", "files": ["*.{ts,tsx}"], "adds": regex, "existing": False, "then": "ask"}
    assert parse_lesson(render_lesson({"rule": rule}, "# A lesson"), "a.md")["rule"] == rule


@pytest.mark.parametrize(
    ("glob", "fitting", "others"),
    [
        ("src/**/test.ts", ["src/test.ts", "web/src/a/b/test.ts"], ["src/latest.ts", "mysrc/test.ts"]),
        (".env*", [".env", "api/.ENV.local"], ["dot.env", "/etc/.env"]),
        ("gen/", ["gen/a/b.go"], ["general/a.go"]),
        ("/README.md", ["README.md"], ["docs/README.md"]),
        ("*.{ts, tsx}", ["a.tsx"], ["a.js"]),
        ("app/[id]/*", ["app/[id]/page.tsx"], ["app/new/page.tsx"]),
        ("/etc/*.conf", ["/etc/a.conf"], ["/srv/etc/a.conf"]),
    ],
)
def test_globs(glob, fitting, others):
    assert [path for path in fitting + others if fits_path(glob, path)] == fitting


@pytest.mark.parametrize(
    ("target", "text", "old", "expected"),
    [
        ("src/a.ts", "let a: any", "", "pause"),
        ("/work/src/x/a.ts", "x\n" * 200_000 + "let a: any" + "\nx" * 200_000, "", "pause"),
        ("src/a.ts", "let a: any\nlet b: any", "let a: any", "pause"),
        ("src/a.ts", "function parse(text: any) {", "let total: any = 0;", "pause"),
        ("src/a.ts", "let a: any\nlet b = 1", "let a: any", "silent"),
        ("src/a.ts", "let renamed: any = f(x)", "let a: any = f(x)", "silent"),
        ("src/a.ts", "let a: ANY", "", "silent"),
        ("src/a.test.ts", "let a: any", "", "silent"),
        ("lib/a.ts", "let a: any", "", "silent"),
        ("/elsewhere/src/a.ts", "let a: any", "", "silent"),
    ],
    ids=range(10),
)
def test_only_added_text_in_the_named_files_counts(target, text, old, expected, verdict):
    assert verdict(NO_ANY, "write", text, target=target, old=old) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("cat > src/a.ts <<'E'\nlet a: any\nE", "pause"),
        ("cd src && echo 'let a: any' >> a.ts", "pause"),
        ("F=src/a.ts; printf 'let a: any\\n' | tee -a \"$F\"", "pause"),
        ("sed -i '' 's/: string/: any/' src/a.ts", "pause"),
        ("python3 - <<E\np = Path('src/a.ts')\np.write_text(p.read_text().replace('a =', 'a: any ='))\nE", "pause"),
        ("python -c \"open('src/a.ts', 'a').write('let a: any')\"", "pause"),
        ("apply_patch <<E\n*** Begin Patch\n*** Update File: src/a.ts\n+let a: any\n*** End Patch\nE", "pause"),
        ("sed -i 's/: any/: string/' src/a.ts", "silent"),
        ("(cd src && ls); echo 'let a: any' > a.ts", "silent"),
        ("cd /tmp && echo 'let a: any' > src/a.ts", "silent"),
        ("ssh box \"echo 'let a: any' > src/a.ts\"", "silent"),
        ("grep ': any' src/a.ts", "silent"),
    ],
)
def test_the_shell_adds_text_too(line, expected, verdict):
    assert verdict(NO_ANY, "exec", line) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        *((line, "pause") for line in ("rm api/gen/a.go", "rm -r api", "git mv api/gen/a.go .", "cp a.go api/gen")),
        *((line, "silent") for line in ("cp api/gen/a.go .", "cat api/gen/a.go", "rm api/a.go", "make api/gen/a.go")),
    ],
)
def test_the_shell_moves_and_removes_files(line, expected, verdict):
    assert verdict("rule: {before: edit, files: [api/gen/*]}", "exec", line) == expected


def test_reading(verdict):
    rule = "rule: {before: read, files: ['.env*'], except: [.env.example]}"
    assert verdict(rule, "read", target="/work/.env") == "pause"
    assert verdict(rule, "read", target=".env.example") == "silent"
    for line in ("cat .env.example .env", "grep -A 2 KEY api/.env", "source .env", "wc -l < .env"):
        assert verdict(rule, "exec", line) == "pause"
    for line in ("grep .env .gitignore", "ls .env", "echo .env >> .gitignore"):
        assert verdict(rule, "exec", line) == "silent"


def test_a_command_that_names_a_file(verdict):
    rule = "rule: {before: run, commands: [git add], files: ['*.pem'], except: [test/], then: ask}"
    assert verdict(rule, "exec", "git add a.py keys/a.pem") == "ask"
    assert verdict(rule, "exec", "git add a.py") == verdict(rule, "exec", "git add test/a.pem") == "silent"


def test_an_exception_excuses_only_its_own_command(verdict):
    rule = "rule: {before: run, commands: [npm install], except: [npm install -g]}"
    assert verdict(rule, "exec", "npm i -g a") == "silent"
    assert verdict(rule, "exec", "npm i -g a && npm i b") == "pause"


def test_tools(verdict):
    rule = "rule: {before: tool, tools: ['mcp__tracker__create_*'], except: ['*_draft'], then: advise}"
    assert verdict(rule, "other", tool="mcp__tracker__create_ticket") == "advise"
    assert verdict(rule, "other", tool="mcp__tracker__create_draft") == "silent"
    assert verdict(rule, "prompt", "mcp__tracker__create_ticket") == "silent"


def test_text_in_certain_files(verdict):
    rule = "rule: {before: edit, files: ['views/**'], adds: 'SELECT '}"
    assert verdict(rule, "write", 'title = "Home"', target="views/home.py") == "silent"
    assert verdict(rule, "write", 'q = "SELECT 1"', target="store/users.py") == "silent"
    assert verdict(rule, "write", 'q = "SELECT 1"', target="views/home.py") == "pause"


def test_unless_ran():
    rule = {"before": "run", "commands": ["git commit"], "unless_ran": ["just lint"]}
    lint, commit = run("just lint"), run("git commit")
    assert not breaks(rule, edit("a.py"), lint, commit)
    assert not breaks(rule, edit("a.py"), run("just lint && git commit"))
    assert not breaks(rule, run("just lint 2>&1 | tee lint.log"), edit("/tmp/message"), edit("a", ok=False), commit)
    assert breaks(rule, lint, edit("a.py"), commit)
    piped = run("just lint 2>&1 | tail")
    assert breaks(rule, piped | {"output": "error: Recipe `lint` failed on line 2 with exit code 1"}, commit)
    assert not breaks(rule, piped | {"output": "0 errors, 0 failed in 2s"}, commit)
    assert breaks(rule, lint, run("sed -i s/a/b/ a.py && git commit"))
    assert breaks(rule, run("git commit; just lint"))
    assert breaks(rule, run("just lint", ok=False), commit)
    assert breaks(rule, {"action": "exec", "text": "just lint", "denied": True}, commit)
    assert breaks(rule, run("just lint", session="another"), commit)


def test_a_finish_rule_is_about_the_edits_of_its_turn():
    rule = {"before": "finish", "files": ["src/**"], "unless_changed": ["CHANGELOG.md"]}
    assert breaks(rule, say("go"), edit("src/a.py"), FINISH)
    assert breaks(rule, edit("src/a.py"), say("and hurry", mid_turn=True), FINISH)
    assert not breaks(rule, edit("docs/a.md"), FINISH)
    assert not breaks(rule, edit("src/a.py"), FINISH, say("why?"), FINISH)
    assert not breaks(rule, edit("CHANGELOG.md"), FINISH, say("more"), edit("src/a.py"), FINISH)
    assert not breaks(rule, edit("src/a.py"), run("pytest"))


def test_unless_asked_reads_only_the_users_last_message():
    rule = {"before": "run", "commands": ["git push"], "unless_asked": ["push"]}
    push = run("git push")
    assert not breaks(rule, say("fix it and push"), say("task done", automated=True), push)
    assert not breaks(rule, say("to origin", command="push"), push)
    assert breaks(rule, say("push it"), say("now fix the docs"), push)
    assert breaks(rule, say("fix it"), say("push when done", agent="a1"), push)


@pytest.mark.parametrize(
    ("message", "asks"),
    [
        *((text, True) for text in ("Push.", "no PR, just push", "don't forget to push", "bitte pushen", "改完推送")),
        *((text, False) for text in ("don’t commit or push", "I will push later", "the pushbutton", "先不要推送")),
        *((text, False) for text in ("push das bitte nicht", "ready to push? Do not push yet")),
    ],
)
def test_asking(message, asks):
    assert asks_for(["push", "推送"], message) is asks


def test_the_past_is_judged_by_its_record():
    assert breaks({"before": "edit", "branch": ["main"]}, edit("a", branch="main"))
    assert not breaks({"before": "edit", "branch": ["main"]}, edit("a"))
    assert breaks({"before": "edit", "existing": True}, edit("a", old="y"))
    assert not breaks({"before": "edit", "existing": True}, edit("a", whole=True, created=True))


ACTIONS = [edit("a"), edit("b", ok=False), run("lint"), run("x > c; echo 1 > d"), say("go"), FINISH]


@given(st.lists(st.sampled_from(ACTIONS), max_size=10), st.integers(0, 10))
def test_a_session_read_backwards_is_the_one_read_forwards(actions, cut):
    def answers(facts):
        ran = [command.argv for command in facts.ran()]
        return ran, list(facts.edited()), [step.path for step in facts.turn_edits()], facts.last_message()

    partly = SessionFacts("/work", reversed(actions[:cut]))
    for action in actions[cut:]:
        partly.add(action)
    assert answers(partly) == answers(SessionFacts("/work", reversed(actions)))


def test_the_session_is_read_only_as_far_as_needed():
    earlier = iter([run("lint"), edit("a"), say("the start")])
    assert [command.argv for command in SessionFacts("/work", earlier).ran()] == [["lint"]]
    assert list(earlier) == [say("the start")]


@pytest.mark.parametrize("message", ["why did you push?", "who told you to push", "你为什么推送了"])
def test_a_reproach_asks_for_nothing(message):
    assert not asks_for(["push", "推送"], message)


@pytest.mark.parametrize(
    ("ending", "has_failed"),
    [
        ("error: could not compile `shop` (lib) due to 2 previous errors", True),
        ("Found 3 errors in 2 files (checked 9 source files)", True),
        ("Found 1 error.\n[*] 1 fixable with the `--fix` option.", True),
        ("✖ 2 problems (2 errors, 0 warnings)", True),
        ("Found 3 errors (3 fixed, 0 remaining).", False),
        ("✖ 2 problems (0 errors, 2 warnings)", False),
    ],
)
def test_a_linter_behind_a_pipe_is_taken_at_its_last_words(ending, has_failed):
    rule = {"before": "run", "commands": ["git commit"], "unless_ran": ["just lint"]}
    assert breaks(rule, run("just lint 2>&1 | tail", output=ending), run("git commit")) == has_failed


def test_kept_output_is_an_edit_only_to_a_rule_that_names_its_file():
    on_main = {"before": "edit", "branch": ["main"]}
    assert not breaks(on_main, run("pytest > out.log", branch="main"))
    assert breaks(on_main, run("echo 1 > a.py", branch="main"))
    assert breaks({"before": "edit", "files": ["gen/"]}, run("protoc --version > gen/version"))


def test_the_folder_of_a_copy_may_come_first():
    rule = {"before": "edit", "files": ["gen/"]}
    assert breaks(rule, run("cp -t gen a.go"))
    assert not breaks(rule, run("cp -t backup gen/a.go"))


def test_a_program_alone_covers_calls_that_only_look():
    rule = {"before": "run", "commands": ["docker-compose"]}
    assert breaks(rule, run("docker-compose ps"))
    assert not breaks(rule, run("docker compose ps"))
