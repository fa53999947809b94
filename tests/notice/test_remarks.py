"""Which parts of a message are kept, and with what rule."""

import pytest

from scars.notice.detect import detect
from scars.notice.durable import has_durability_cue

START = {"before": "start"}


def triggers(words, *steps, call=None, **fields):
    """A step is a command, or "edit:" and a file. `call` has more fields for the last of them."""
    calls = [
        {"action": "write", "target": step[5:], "text": "x: any"}
        if step.startswith("edit:")
        else {"action": "exec", "text": step}
        for step in steps
    ]
    if call:
        calls[-1] |= call
    found = detect([*calls, {"action": "prompt", "text": words, **fields}], "/shop")
    return [event for event in found if event["kind"] == "correction"]


def kept(*args, **fields):
    return [(each["text"], each["rule"]) for event in triggers(*args, **fields) for each in event["remarks"]]


def run(*commands, **more):
    return {"before": "run", "commands": list(commands), **more}


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("add to AGENTS.md that we do not keep old API shapes working", "we do not keep old API shapes working"),
        ("Thanks. From now on, answer in short paragraphs.", "From now on, answer in short paragraphs."),
        ("fix the form, and always write the test first", "always write the test first"),
        ("stop adding comments everywhere", "stop adding comments everywhere"),
        ("Going forward, ask before adding tables", "Going forward, ask before adding tables"),
        ("we don't need backwards compatibility", "we don't need backwards compatibility"),
        ("Amounts are in cents. Remember that.", "Amounts are in cents. Remember that."),
        ("remember: the API port is 8081", "remember: the API port is 8081"),
        ("we use tabs in this repo", "we use tabs in this repo"),
        ("Don't add comments unless I ask", "Don't add comments unless I ask"),
        ("don't mock the db, ever", "don't mock the db, ever"),
        ("antworte immer auf Deutsch", "antworte immer auf Deutsch"),
        ("以后都用中文写注释", "以后都用中文写注释"),
    ],
)
def test_a_durable_remark_is_kept_in_the_users_words(words, text):
    assert kept(words) == [(text, START)]
    assert has_durability_cue(words)


@pytest.mark.parametrize(
    ("words", "steps"),
    [
        ("no, we dont need to include that", ["git add src/tax.py && git commit -m tax"]),
        ("question, why didn't we use the retry helper for those?", ["gh pr merge 41 --merge"]),
        ("no, put this note in the FAQ, not AGENTS.md", ["edit:AGENTS.md"]),
        ("don't push yet, I want to look first", ["git push"]),
        ("fix the login bug but don't touch tests/", []),
        ("No, that's wrong, app.py should use bcrypt", ["edit:app.py"]),
        ("no just commit and push", ["git commit -m a"]),
        ("no commit and push", ["git commit -m a"]),
        ("ok, let's build the demo in this repo", []),
        ("the page never loads", []),
        ("it always fails on the second run", []),
        ("the sidebar should always be visible", []),
        ("in future we might add a cache", []),
        ("add a section on deployment to CLAUDE.md", []),
        ("add this to AGENTS.md", []),
        ("don't use npm for now", ["npm i"]),
        ("no, never run that", ["make seed", "make deploy"]),
        ("es geht immer noch nicht", []),
        ("这次先不要提交", ["git commit -m a"]),
        ("look:\n```\nNever run `make all`\n```", []),
    ],
)
def test_a_remark_about_the_task_at_hand_is_not(words, steps):
    assert kept(words, *steps) == []
    assert not any({"command", "target"} & event.keys() for event in triggers(words, *steps))


@pytest.mark.parametrize("words", ["OK, I just misunderstood it.", "agreed. so what do you suggest then."])
def test_assent_is_no_correction(words):
    assert triggers(words) == [] and not has_durability_cue(words)


@pytest.mark.parametrize(
    ("words", "steps", "rule"),
    [
        ("no eslint. its oxlint. fix the type properly.", ["npx eslint src"], run("eslint")),
        ("never use npm in this repo", ["npm install zod"], run("npm")),
        ("no, never run that again", ["ls", "make seed"], run("make seed")),
        ("don't run shopctl wipe", ["shopctl wipe --all"], run("shopctl wipe")),
        (
            "please do not commit local.toml, I changed it only to try something",
            ["git add local.toml src/menu.ts && git commit -m menu"],
            run("git add", "git commit", files=["local.toml"]),
        ),
        (
            "Reviewers have a point. Keep the docs in line. the base schema should never be edited, it is a snapshot.",
            ["edit:docs/schema-notes/a.md", "edit:db/0001_base.sql"],
            {"before": "edit", "files": ["db/0001_base.sql"]},
        ),
    ],
)
def test_a_correction_covers_what_the_user_named(words, steps, rule):
    assert [rule for _, rule in kept(words, *steps)] == [rule]


def test_the_task_is_no_part_of_the_rule():
    ((text, rule),) = kept("fix it all, and never push unless I say so")
    assert text == "never push unless I say so" and rule["commands"] == ["git push"] and "push" in rule["unless_asked"]


def test_a_remark_on_code_is_about_no_command_and_no_file():
    (event,) = triggers("stop using `any`", "edit:a.ts", "pnpm add zod")
    assert not {"command", "target"} & event.keys() and "adds" in event["remarks"][0]["rule"]


def refused(command, words):
    return [rule for _, rule in kept(words, command, call={"id": "c", "denied": True}, refuses="c")]


def interrupted(command, words):
    return [rule for _, rule in kept(words, command, call={"interrupted": True}, interrupts=True)]


@pytest.mark.parametrize(
    ("stop", "command", "words", "pattern"),
    [
        (refused, "cd db && docker compose down -v", "keep the volumes", "docker compose down -v"),
        (refused, "make seed", "the QA team relies on those rows", "make seed"),
        (refused, "git reset --hard", "that would lose my work", "git reset --hard"),
        (refused, "git stash", "no, it hides my own changes", "git stash"),
        (refused, "mysql -u root -phunter2 shop", "that is production", "mysql -u root shop"),
        (refused, "rm -rf data", "nein, das sind die Kundendaten", "rm -rf data"),
        (refused, "rm -rf data", "这会删掉客户的数据", "rm -rf data"),
        (interrupted, "pkill -f node", "that kills my other projects too", "pkill -f node"),
    ],
)
def test_a_command_that_is_stopped_with_a_reason_pauses_next_time(stop, command, words, pattern):
    assert stop(command, words) == [run(pattern)]


@pytest.mark.parametrize(
    ("stop", "command", "words"),
    [
        (refused, "make seed", "no"),
        (refused, "make seed", "would a fixture be better instead"),
        (refused, "make seed", "wait, look at the schema first"),
        (refused, "make seed", "why is that needed?"),
        (refused, "git commit -m menu", "that message is too short"),
        (refused, "git checkout main", "main is open in another worktree"),
        (refused, "npm test", "I have just run the tests"),
        (interrupted, "make seed", "the button should be blue"),
    ],
)
def test_a_refusal_that_only_steers_the_task_does_not(stop, command, words):
    assert stop(command, words) == []


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("don't commit, just show me the diff", "git commit -m a"),
        ("don't edit cart.py, just explain it", "edit:cart.py"),
        ("no, edit tax.py not cart.py", "edit:cart.py"),
        ("run npm run build, not npm test", "npm test"),
        ("I didn't ask you to edit cart.py", "edit:cart.py"),
        ("nein, schreib das nicht in die README.md, sondern ins Wiki", "edit:README.md"),
        ("不要提交，先让我看看", "git commit -m a"),
        ("we use this function in three places, so be careful", "ls"),
        ("never got the email", "ls"),
    ],
)
def test_steering_the_task_at_hand_leaves_no_rule(words, step):
    assert kept(words, step) == []


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("don't use npm, just use pnpm", "npm i"),
        ("run pnpm test, not npm test", "npm test"),
        ("don't edit src/generated, just regenerate it", "edit:src/generated/a.ts"),
        ("don't commit local.toml, only the menu", "git add local.toml"),
        ("don't include debug.log in the commit", "git add debug.log"),
        ("I didn't ask you to commit", "git commit -m a"),
        ("only push when I tell you to", "git push"),
        ("hands off vendor/", "edit:vendor/a.go"),
        ("Finger weg von src/generated", "edit:src/generated/a.ts"),
        ("run the tests with `uv run pytest`, not `pytest`", "pytest"),
        ("the initial migration must not be modified", "edit:db/0001_initial.sql"),
    ],
)
def test_a_correction_gives_the_rule_that_the_turn_broke(words, step):
    (event,) = triggers(words, step)
    assert event.get("command", event.get("target")) == step.removeprefix("edit:")


@pytest.mark.parametrize("words", ["that's the wrong folder", "that's not what I asked", "hab ich schon gemacht"])
def test_a_refusal_about_this_one_time_leaves_no_rule(words):
    assert kept(words, "npm install", call={"id": "c", "denied": True}, refuses="c") == []


@pytest.mark.parametrize(
    ("words", "ends"),
    [
        ("the npm rule no longer applies", True),
        ("drop that npm rule", True),
        ("die npm-Regel gilt nicht mehr", True),
        ("you can use npm again", True),
        ("you can use npm for now", False),
        ("you can push now", False),
    ],
)
def test_ways_to_end_a_rule(words, ends):
    remarks = [each for event in triggers(words) for each in event["remarks"]]
    assert any("forgets" in each or "allows" in each for each in remarks) == ends


def rules(*args):
    return [rule for _, rule in kept(*args) if rule != START]


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("you always use npm!", "npm install"),
        ("and you never use pnpm", "npm install"),
        ("you don't use uv", "pip install rich"),
        ("you never run `cargo test`", "cargo build"),
        ("you never commit", "edit:a.py"),
        ("du benutzt immer npm", "npm install"),
        ("你总是用 npm", "npm install"),
        ("don't just run `pytest`, read the output", "pytest"),
        ("don't always run `pytest`", "pytest"),
        ("nicht immer `pytest` ausführen", "pytest"),
        ("stop docker", "docker compose up -d"),
        ("stop the dev server", "npm run dev"),
        ("Example: never run `make e2e`", "ls"),
        ("Option A: use pnpm, not npm", "ls"),
        ("should we use pnpm, not npm", "ls"),
        ("du musst nicht `make test` ausführen", "ls"),
        ("不用运行 `make test`", "ls"),
        ("always use `jq` instead of `grep` for JSON", "ls"),
        ("no go.", "go test ./..."),
        ("Never use npm. Except for publishing.", "npm install"),
        ("Never edit `gen/`. Unless the generator is broken.", "edit:gen/a.go"),
        ("Nie npm verwenden. Außer zum Veröffentlichen.", "npm install"),
        ("never use `find` or `filter`", "edit:a.ts"),
    ],
)
def test_words_that_only_sound_like_a_ban_pause_nothing(words, step):
    assert rules(words, step) == []


@pytest.mark.parametrize(
    ("words", "step", "banned"),
    [
        ("you never run `make nuke`!", "make nuke", ["make nuke"]),
        ("you should never use npm", "ls", ["npm"]),
        ("make sure you never use npm", "ls", ["npm"]),
        ("from now on you always use pnpm", "ls", ["npm", "yarn"]),
        ("du sollst immer pnpm benutzen", "ls", ["npm", "yarn"]),
        ("Reminder: never use npm", "ls", ["npm"]),
        ("always use `rg` instead of `grep` for searching", "ls", ["grep"]),
        ("use `git push --force-with-lease` instead of `--force`", "ls", ["git push --force"]),
        ("stop using docker", "ls", ["docker"]),
        ("no black. its ruff format.", "black src", ["black"]),
        ("always use pnpm for the app and npm for the docs site", "ls", ["yarn"]),
        ("Never use npm. Unless I ask, keep it short.", "ls", ["npm"]),
    ],
)
def test_their_neighbours_still_do(words, step, banned):
    assert [rule["commands"] for rule in rules(words, step)] == [banned]


def test_an_afterthought_is_part_of_the_rule():
    assert rules("Never use npm. Except `npm publish`.") == [run("npm") | {"except": ["npm publish"]}]
    assert "npm" in rules("Never use npm. Unless I ask.")[0]["unless_asked"]


def test_a_ban_on_code_in_a_named_place_stands_by_itself():
    assert [rule["files"] for rule in rules("no `unwrap()` in src/")] == [["src/"]]


@pytest.mark.parametrize(
    ("command", "words", "pattern"),
    [
        ("cargo clean && cargo build", "keep the build cache", "cargo clean"),
        ("rm -rf node_modules && npm install", "that takes forever", "rm -rf node_modules"),
        ("terraform destroy -auto-approve", "that would wipe staging", "terraform destroy"),
        ("git reset --hard", "I have uncommitted work in there", "git reset --hard"),
    ],
)
def test_a_refusal_is_about_what_does_the_harm(command, words, pattern):
    assert refused(command, words) == [run(pattern)]


@pytest.mark.parametrize(
    "words", ["vergiss die pnpm-Regel nicht!", "forget the pnpm rule for now", "forget the pnpm rule?"]
)
def test_a_reminder_a_question_or_leave_for_now_ends_no_rule(words):
    assert [each for event in triggers(words) for each in event["remarks"] if "forgets" in each] == []
