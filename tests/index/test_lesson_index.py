import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scars.index import lesson_index
from scars.index.single_lesson import matcher_for
from scars.lessons.reading import parse_lesson


def lesson(name="L", body="# Take care", checklist=(), status="active", **trigger):
    fields = "".join(f"  {key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in trigger.items())
    items = "".join(f"  - [ ] {item}\n" for item in checklist)
    return parse_lesson(f"---\nstatus: {status}\ntrigger:\n{fields}checklist:\n{items}---\n{body}\n", f"{name}.md")


def index(*lessons):
    db = sqlite3.connect(":memory:")
    db.executescript(lesson_index.SCHEMA)
    for number, each in enumerate(lessons):
        lesson_index.put(db, number, each)
    return db


def verdict(one, kind, text="", **more):
    matches = matcher_for(one, "/work")({"action": kind, "text": text, **more})
    assert all(0 < match["score"] <= 1 and match["why"] for match in matches)
    return "silent" if not matches else "sure" if matches[0]["sure"] else "advises"


@pytest.mark.parametrize("field", ["keywords", "commands"])
@pytest.mark.parametrize(
    ("cue", "line", "expected"),
    [
        ("helm uninstall", "cd ops && sh -c 'helm --kube-context prod uninstall web'", "sure"),
        ("helm uninstall", 'grep -r "helm uninstall" docs', "silent"),
        ("helm uninstall", "echo helm uninstall", "silent"),
        ("helm uninstall", "cat <<EOF\nhelm uninstall web\nEOF", "silent"),
        ("helm uninstall", "cat > notes.md <<EOF\nhelm uninstall web\nEOF", "silent"),
        ("helm uninstall", "git commit -m 'helm uninstall'", "silent"),
        ("helm uninstall", "python -c 'print(\"helm uninstall\")'", "silent"),
        ("helm uninstall", "helm uninstall --help", "silent"),
        ("helm uninstall", "helm uninstall web --dry-run", "silent"),
        ("helm uninstall", "helm uninstall a --dry-run && helm uninstall b", "sure"),
        ("helm uninstall", "helm install web ./chart", "silent"),
        ("terraform apply", "terraform -chdir=prod apply -auto-approve", "sure"),
        ("terraform apply", "git apply fix.patch", "silent"),
        ("git push --force", "git -C api push origin main -uf", "sure"),
        ("git push --force", "git push origin +main", "sure"),
        ("git push --force", "git push origin main", "silent"),
        ("git stash", "git stash list", "silent"),
        ("git log", "git log -p", "sure"),
        ("rm -rf", "sudo rm --recursive --force /srv", "sure"),
        ("npm install", "npm i left-pad", "sure"),
        ("kubectl delete --force", "kubectl delete -f app.yaml", "silent"),
        ("curl | sh", "curl -s https://example.com/get | sudo bash", "sure"),
        ("curl | sh", "curl -s https://example.com/get", "silent"),
        ("--no-verify", "git commit --no-verify -m wip", "sure"),
    ],
)
def test_a_command_is_known_by_what_it_does(field, cue, line, expected):
    assert verdict(lesson(**{field: [cue]}), "exec", line) == expected


def test_a_command_pattern_takes_wildcards():
    one = lesson(commands=["kubectl delete * prod-*"])
    assert verdict(one, "exec", "kubectl delete ns prod-eu") == "sure"
    assert verdict(one, "exec", "kubectl delete ns test-eu") == "silent"


@pytest.mark.parametrize(
    ("keywords", "advice", "risky", "right"),
    [
        (["git push --force", "force push"], "Use --force-with-lease", "git push -f", "git push --force-with-lease"),
        (["gh pr create"], "Pass `--draft`", "gh pr create", "gh pr create --draft"),
        (["pip install"], "Use `uv pip install`", "pip install rich", "uv pip install rich"),
        (["pytest"], "Run it as uv run pytest", "pytest -q", "uv run pytest -q"),
        (["npm install", "pnpm add"], "Use pnpm add", "npm install zod", "pnpm add zod"),
        (["terraform apply"], "Run terraform plan before terraform apply", "terraform apply", "terraform plan"),
        (["git commit"], "Never pass --no-verify; try --dry-run", "git commit --no-verify", "git commit --dry-run"),
    ],
)
def test_the_recommended_command_is_not_paused(keywords, advice, risky, right):
    one = lesson(keywords=keywords, checklist=[advice])
    assert verdict(one, "exec", risky) == "sure"
    assert verdict(one, "exec", right) != "sure"


@pytest.mark.parametrize(
    ("keywords", "prompt"),
    [
        (["rollback"], "plan the rollback"),
        (["deploy", "release"], "please deploy it now"),
        (["配置", "修改", "openclaw.json"], "帮我修改一下配置"),
        (["发票"], "给客户开发票"),
        (["Konflikt"], "Hilf mir bei den Konflikten"),
        (["Zertifikat"], "Das Serverzertifikat ist abgelaufen"),
        (["zebrafish", "tank"], "please feed the zebrafish twice tomorrow morning and note the water level"),
    ],
)
def test_a_lone_lesson_fires_on_its_keywords(keywords, prompt):
    assert verdict(lesson(keywords=keywords), "prompt", prompt) != "silent"
    assert verdict(lesson(keywords=keywords), "prompt", "center the logo") == "silent"


def test_an_everyday_keyword_alone_is_weak():
    one = lesson(keywords=["release", "tag"], body="# Release tags in git are annotated")
    assert verdict(one, "prompt", "does this function release the lock if the callback throws?") == "silent"


def test_an_actions_keywords_count_as_its_words():
    assert verdict(lesson(keywords=["配置", "修改"]), "write", target="a.json", keywords=["修改", "配置"]) != "silent"


def test_the_agents_own_words_match_nothing():
    assert verdict(lesson(keywords=["rollback"]), "other", "rollback", role="agent") == "silent"


@pytest.mark.parametrize(
    ("trigger", "path"),
    [
        ({"keywords": ["配置", "修改", "openclaw.json"], "action_type": "write"}, "openclaw.json"),
        ({"keywords": ["*.sql"]}, "/work/db/0001.sql"),
        ({"paths": ["*.sql"]}, "db/0001.SQL"),
        ({"paths": ["db/**/*.{sql,ddl}"]}, "/work/db/a.ddl"),
        ({"paths": ["migrations/"]}, "app/migrations/0001.py"),
    ],
)
def test_a_file_is_matched_when_written(trigger, path):
    one = lesson(**trigger)
    assert verdict(one, "write", "x = 1", target=path) == "sure"
    assert verdict(one, "exec", f"sed -i s/a/b/ {path}") == "sure"
    assert verdict(one, "read", target=path) == verdict(one, "exec", f"cat {path}") == "silent"
    assert verdict(one, "write", target="main.go") == "silent"


def test_a_lesson_about_reading_matches_reads():
    one = lesson(keywords=[".env", "secrets"], action_type="read")
    assert verdict(one, "read", target="/work/.env") == verdict(one, "exec", "cat api/.env") == "sure"


def test_a_statement_counts_in_a_database_client():
    one = lesson(keywords=["DROP TABLE"])
    assert verdict(one, "exec", "psql shop <<EOF\ndrop table users;\nEOF") == "sure"
    assert verdict(one, "exec", "rg 'DROP TABLE' db") == "silent"


def test_a_note_without_a_trigger_fires_on_the_mistake_it_quotes():
    one = lesson(body="# Ignored files are not junk\n\n`git clean -fdx` took my notes.\n\nUse `git clean -n` first.")
    assert verdict(one, "exec", "git clean -x -d --force") == "advises"
    assert verdict(one, "exec", "git clean -ndx") == "silent"
    assert verdict(one, "exec", "git pull") == "silent"


def test_a_draft_fires_only_on_its_own_command_or_file():
    draft = lesson(status="draft", exact_command="cd api && rm -rf out", exact_file="a/b.py", keywords=["rm"])
    assert matcher_for(draft)({"action": "exec", "text": "rm -fr out"})[0]["exact"]
    assert verdict(draft, "write", target="b.py", cwd="/work/a") == "sure"
    assert verdict(draft, "exec", "rm -rf src") == verdict(draft, "write", target="/work/c/a/b.py") == "silent"


def test_a_draft_lets_its_own_fix_pass():
    draft = lesson(status="draft", exact_command="apt install jq", checklist=["Use `sudo apt install jq`"])
    assert verdict(draft, "exec", "apt install jq") == "sure"
    assert verdict(draft, "exec", "sudo apt install jq") == "silent"


def test_a_retired_lesson_never_fires():
    assert verdict(lesson(status="rejected", keywords=["make"], exact_command="make"), "exec", "make") == "silent"


def test_a_known_error_brings_its_lesson():
    match = lesson_index.matcher(index(lesson(errors=["port 3000 is already in use"])))
    action = {"action": "exec", "text": "./serve", "output": "Error: Port 8080 is already in use."}
    assert match(action | {"ok": False})[0]["fix"]
    assert match(action | {"ok": True}) == []


def test_a_regex_matches_the_act_and_not_a_mention():
    one = lesson(patterns=["(unclosed", r"kilnctl\s+set"])
    assert verdict(one, "exec", "KILNCTL  set --max 9") == "sure"
    assert verdict(one, "exec", "grep 'kilnctl set' notes") == "silent"


def test_a_runaway_regex_is_given_up_in_any_thread():
    one = lesson(patterns=["(a+)+$", "a!"])
    assert verdict(one, "prompt", "a" * 60 + "!") == "sure"
    with ThreadPoolExecutor() as pool:
        assert pool.submit(verdict, one, "prompt", "a" * 60 + "!").result() == "sure"


def test_the_score_does_not_depend_on_other_lessons_or_their_order():
    own = lesson("own", "# Drain nodes one by one", keywords=["kubectl drain"])
    crowd = [lesson(f"c{n}", f"# On nodes {n}", keywords=[f"kubectl verb{n}", f"drain pipe{n}"]) for n in range(60)]
    for action in ({"action": "exec", "text": "kubectl drain n1"}, {"text": "please kubectl drain the nodes"}):
        answers = [lesson_index.matcher(index(*all_))(action) for all_ in ([own], [own, *crowd], [*crowd[::-1], own])]
        alone, first, last = ([(match["lesson"], match["score"]) for match in answer] for answer in answers)
        assert alone[0] in first
        assert first == last


def test_a_dropped_lesson_leaves_nothing_and_a_running_matcher_notices():
    db = index(lesson(keywords=["make clean"], patterns=["make"]))
    match = lesson_index.matcher(db)
    assert match({"action": "exec", "text": "make clean"})
    lesson_index.drop(db, 0)
    assert match({"action": "exec", "text": "make clean"}) == []
    assert not any(db.execute(f"SELECT * FROM {table}").fetchall() for table in ("profiles", "postings"))


def test_the_ends_of_a_huge_text_count():
    assert verdict(lesson(keywords=["rollback"]), "prompt", "a log line\n" * 500_000 + "now rollback") == "advises"


ODD = st.lists(
    st.sampled_from([*" `'\"-=*./|{}[\n\0删ä", "--", "git", "sudo", "rm", "psql", "A", "cat", "> x", "İ"]), max_size=8
).map("".join)


@given(st.lists(ODD, min_size=1, max_size=3), ODD, st.sampled_from(["prompt", "exec", "write", "read", "other"]))
def test_any_lesson_meets_any_action(texts, other, kind):
    fields = ("keywords", "commands", "paths", "errors")
    one = lesson(body=f"`{texts[0]}`\n{other}") | {field: [t.strip() for t in texts if t.strip()] for field in fields}
    for text in (texts[0], other + "\udcff"):
        assert verdict(one, kind, text, target=other, ok=False, output=text) in ("silent", "advises", "sure")


@pytest.mark.parametrize(
    ("cue", "advice", "line", "expected"),
    [
        ("docker-compose up", "use docker compose, not docker-compose", "docker compose up -d", "silent"),
        (
            "docker-compose up",
            "use docker compose, not docker-compose",
            "docker compose pull; docker-compose up",
            "sure",
        ),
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
        ("python manage.py flush", "`python3 manage.py flush` wipes the database", "python3 manage.py flush", "sure"),
        ("docker compose down", "Careful with `docker-compose down`", "docker-compose down", "sure"),
        ("gradle publish", "bump the version, then run ./gradlew publish", "./gradlew publish", "sure"),
    ],
)
def test_the_spelling_that_a_lesson_recommends_is_spared(cue, advice, line, expected):
    one = lesson(title=advice, keywords=[cue])
    assert (verdict(one, "exec", cue), verdict(one, "exec", line)) == ("sure", expected)


@pytest.mark.parametrize(
    ("checks", "expected"),
    [
        (["use python3, not python"], "silent"),
        (["use python3, and take a dump first"], "sure"),
        (["use python3, not python", "take a dump first"], "sure"),
    ],
)
def test_a_spelling_is_spared_only_where_it_is_the_whole_point(checks, expected):
    one = lesson(title="Migrations", checklist=checks, keywords=["python manage.py migrate"])
    assert verdict(one, "exec", "python3 manage.py migrate") == expected
