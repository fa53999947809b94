"""The one line that tells the person what scars has done."""

import re

from scripted_session import Session

NOON = 1_798_891_200


def learned(name, title, **fields):
    markdown = f"---\nid: {name}\nstatus: confirmed\norigin: correction\nrule: {{before: start}}\n---\n# {title}\n"
    return {"type": "lesson.recorded", "lesson": name, "file": f"drafts/{name}.md", "markdown": markdown, **fields}


def job(project, *events):
    project.run("scars append && scars apply", events)


def notices(project, name):
    session = Session(project.root, name, NOON)
    session.hook("SessionStart", source="startup")
    session.turn("carry on")
    return session.notices


def states(project):
    return {lesson["id"]: lesson["state"] for lesson in project.records("scars lessons")}


def undo(project, notice):
    project.run(re.search(r"undo: `(.*?)`", notice)[1])


def test_what_a_job_learned_is_told_once_with_a_command_that_undoes_it(project):
    job(project, learned("A", "Use pnpm", session="earlier"))
    (notice,) = notices(project, "s1")
    assert notice.startswith('scars learned "Use pnpm"') and "\n" not in notice
    assert notices(project, "s2") == []
    undo(project, notice)
    assert states(project) == {"A": "retired"} and notices(project, "s3") == []


def test_a_replacement_is_one_sentence_and_its_undo_brings_the_old_rule_back(project):
    job(project, learned("A", "Use pnpm"))
    replaced = {"type": "lesson.marked", "lesson": "A", "status": "superseded", "by": "B", "session": "earlier"}
    job(project, learned("B", "Use npm", session="earlier"), replaced)
    (notice,) = notices(project, "s1")
    assert notice.startswith('scars replaced "Use pnpm" with "Use npm"') and "learned" not in notice
    undo(project, notice)
    assert states(project) == {"A": "confirmed", "B": "retired"}


def test_a_lesson_that_was_switched_off_is_told(project):
    job(project, learned("A", "Use pnpm"))
    job(project, {"type": "lesson.marked", "lesson": "A", "status": "rejected", "session": "earlier"})
    assert notices(project, "s1") == ['scars switched off "Use pnpm" (undo: `scars mark A accepted`).']


def test_a_backlog_comes_in_short_lines(project):
    job(project, *(learned(f"L{number}", f"Wish {number}", session="earlier") for number in range(130)))
    first, *others = notices(project, "s1")
    assert "17 more" in first and len(first) < 400 and first not in others


def test_a_notice_waits_for_a_call_at_which_the_person_sees_it(project):
    job(project, learned("A", "Use pnpm", session="earlier"))
    session = Session(project.root, "s1", NOON)
    session.hook("SubagentStart", agent_id="sub")
    session.hook("SessionEnd")
    project.run("scars check 'carry on'")
    assert session.notices == [] and len(notices(project, "s2")) == 1


def test_a_hookify_warning_at_the_end_of_a_turn_goes_to_the_person_and_sends_nobody_back(project):
    condition = "{field: transcript, operator: not_contains, pattern: make docs}"
    head = f"name: docs\nenabled: true\nevent: stop\naction: warn\nconditions:\n  - {condition}"
    project.write("memory/lessons/hookify.docs.local.md", f"---\n{head}\n---\nAre the docs up to date?\n")
    session = Session(project.root, "s1", NOON)
    session.prompt("rename the helper")
    assert session.stop() is None
    assert session.notices == ["scars: Are the docs up to date?"]


def test_every_change_of_a_backlog_can_be_undone(project):
    job(project, learned("OLD", "Use yarn"))
    replaced = {"type": "lesson.marked", "lesson": "OLD", "status": "superseded", "by": "L0", "session": "earlier"}
    job(project, *(learned(f"L{number}", f"Wish {number}", session="earlier") for number in range(25)), replaced)
    for command in re.findall(r"undo: `(.*?)`", " ".join(notices(project, "s1"))):
        project.run(command)
    assert [name for name, state in states(project).items() if state != "retired"] == ["OLD"]


def test_a_headless_session_does_not_use_up_a_notice(project):
    job(project, learned("A", "Use pnpm", session="earlier"))
    start = {"hook_event_name": "SessionStart", "session_id": "p", "cwd": str(project.root)}
    unattended = "CLAUDE_CODE_SESSION_ID=p CLAUDE_CODE_SESSION_ATTENDED=0 scars-hook claude"
    assert "systemMessage" not in project.run(unattended, [start]).stdout
    rollout = project.write("rollout.jsonl", '{"type":"session_meta","payload":{"originator":"codex_exec"}}\n')
    assert "systemMessage" not in project.run("scars-hook codex", [start | {"transcript_path": str(rollout)}]).stdout
    assert "Use pnpm" in notices(project, "s1")[0]
