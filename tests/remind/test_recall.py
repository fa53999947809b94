"""What the memory adds to a prompt."""

from scripted_session import Session

NOON = 1_798_891_200


def test_an_earlier_prompt_comes_back_only_if_it_says_more(project):
    earlier = Session(project.root, "earlier", NOON)
    earlier.turn("add pagination to the orders endpoint", "edit:api/orders.py")
    earlier.turn("our staging database listens on port 5433")
    project.run("scars-session-writer")
    assert Session(project.root, "a", NOON + 9000).prompt("add pagination to the orders endpoint") == ""
    assert "5433" in Session(project.root, "b", NOON + 9000).prompt("which port does the staging database listen on?")


def test_a_note_counts_towards_the_cap_but_starts_no_cooldown_for_lessons(project):
    project.write("memory-config.json", '{"mode": {"active": "remember+search", "max_injections_per_session": 2}}')
    project.write("memory/MEMORY.md", "- The staging database listens on port 5433\n")
    for tool in ("alembic upgrade", "helm rollback"):
        project.run(f"scars add --title 'Back up first' --keyword '{tool}' --check 'dump it'")
    session = Session(project.root, "s1", NOON)
    assert "5433" in session.prompt("which port does the staging database listen on?")
    assert "dump it" in session.prompt("run alembic upgrade")
    session.clock += 600
    assert session.prompt("run helm rollback") == ""


def test_a_wish_that_was_said_twice_opens_each_session(project):
    for name in "ab":
        assert "British" not in str(project.hook("SessionStart", name, source="startup"))
        Session(project.root, name, NOON).turn("No, use British spelling in the docs")
    assert "use British spelling" in project.hook("SessionStart", "c", source="startup")["additionalContext"]


def test_the_digest_asks_for_a_lesson_in_a_drafts_last_week(project):
    session = Session(project.root, "s1", NOON)
    session.turn("add validation", "npm install zod")
    session.turn("no, use pnpm here")

    def digest(days):
        later = Session(project.root, f"day{days}", NOON + days * 86400)
        return later.hook("SessionStart", source="startup")["additionalContext"]

    assert "expire" not in digest(20)
    assert "npm install zod" in (asked := digest(25)) and "use pnpm here" in asked and "scars add" in asked
    project.run("scars add --title 'Use pnpm' --keyword 'npm install'")
    assert "expire" not in digest(26)
