"""Day one: what the sessions before `scars` have to show."""

import time

import pytest
from scripted_session import Session


class Unwatched(Session):
    def hook(self, event, **fields):
        self.reply = {}
        return {}


@pytest.fixture
def shop(make_project):
    shop = make_project("shop")
    shop.run("git init -q")
    shop.write("CLAUDE.md", "# Shop\n\n- Never run `make nuke`.\n- Keep functions short.\n")
    for days_ago in (3, 2):
        session = Unwatched(shop.root, f"day-{days_ago}", time.time() - days_ago * 86400)
        session.prompt("Fix the tax table")
        session.act("cat -A tax.csv", "cat: illegal option -- A")
        session.act("npm install left-pad")
        session.act("make nuke")
        session.stop()
        session.turn("Never use npm in this repo.")
    return shop


def findings(shop):
    return [(x["kind"], x["times"], x["sessions"], x["title"]) for x in shop.records("scars audit --json")]


def test_audit_needs_no_init_and_changes_nothing(shop, home):
    before = sorted(shop.root.parent.rglob("*"))
    error, remark, rule = findings(shop)
    assert error[:3] == ("error", 2, 2) and "-A" in error[3]
    assert remark == ("remark", 2, 2, "Never use npm in this repo.")
    assert rule == ("rule", 2, 2, "Never run `make nuke`.")
    assert sorted(shop.root.parent.rglob("*")) == before


def test_setup_ends_with_the_same_screen_and_has_learned_from_it(shop):
    screen = shop.run("scars audit").stdout
    assert screen.startswith("In 2 sessions with 6 tool calls:\n\nErrors that keep coming back\n   2× in 2 sessions")
    assert screen in shop.run("scars setup --yes").stdout
    assert shop.run("scars audit").stdout == screen
    for command in ("cat -A prices.csv", "npm ci", "make nuke"):
        assert shop.before(command)["permissionDecision"] == "deny"
    report = shop.run("scars log | scars report").stdout
    assert "Errors that keep coming back" in report and "Never run <code>make nuke</code>." in report


def test_a_forgotten_session_is_not_counted(shop):
    shop.run("scars init && scars forget --session day-2")
    assert [kind for kind, *_ in findings(shop)] == ["rule"]


def test_a_stored_lesson_with_a_rule_and_keywords_is_audited(shop):
    shop.run("scars init")
    shop.write(
        "memory/lessons/a.md", "---\nrule: {before: run, commands: [npm]}\ntrigger:\n  keywords: [csv]\n---\n# No npm\n"
    )
    assert "No npm" in shop.run("scars audit").stdout
