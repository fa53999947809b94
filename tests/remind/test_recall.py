"""What the memory adds to a prompt."""

from scripted_session import Session

NOON = 1_798_891_200


def test_old_prompts_and_conclusions_are_found_by_search_and_never_injected(project):
    earlier = Session(project.root, "earlier", NOON)
    earlier.turn("don't push the release branch yet, I want to look first")
    project.run("scars-session-writer")
    preamble = "All of it works. " * 25  # so that the rest is a passage of its own
    project.write("memory/2026-12-01.md", f"- 09:30 Concluded: {preamble} The release branch is ready to push.\n")
    question = "push the release branch"
    assert len(project.records(f"scars search --layer daily {question}")[0]["hits"]) == 2
    assert Session(project.root, "a", NOON + 9000).prompt(question) == ""
    assert Session(project.root, "b", NOON + 9000).prompt("what did the earlier Claude session do?") == ""


def test_a_persons_own_note_in_a_daily_log_is_injected(project):
    project.write("memory/2026-12-01.md", "- Our staging database listens on port 5433\n")
    assert "5433" in Session(project.root, "b", NOON).prompt("which port does the staging database listen on?")


def test_a_reply_of_passages_uses_up_neither_the_cap_nor_the_cooldown_of_lessons(project):
    project.write("memory-config.json", '{"mode": {"active": "remember+search", "max_injections_per_session": 1}}')
    project.write("memory/MEMORY.md", "- The staging database listens on port 5433\n")
    for tool in ("alembic upgrade", "helm rollback"):
        project.run(f"scars add --title 'Back up first' --keyword '{tool}' --check 'dump it'")
    session = Session(project.root, "s1", NOON)
    assert "5433" in session.prompt("which port does the staging database listen on?")
    assert "dump it" in session.prompt("run alembic upgrade")
    session.clock += 600
    assert session.prompt("run helm rollback") == ""
