"""What opens a session."""

import re

from scripted_session import Session

from scars.base.clock import DAY, timestamp

NOON = 1_798_891_200


def add(project, name, *days_ago, origin="correction", rule="{before: start}", more="status: confirmed"):
    """A lesson whose mistake was made in one session on each of those days."""
    head = f"id: {name}\norigin: {origin}\nrule: {rule}\n{more}"
    project.write(f"memory/lessons/{name}.md", f"---\n{head}\n---\n# Mind the matter of {name}\n")
    times = [timestamp(NOON - days * DAY) for days in days_ago]
    project.run("scars append", [{"type": "lesson.repeated", "lesson": name, "session": ts, "ts": ts} for ts in times])


def brief(project, event="SessionStart", **fields):
    return Session(project.root, "s", NOON).hook(event, **fields).get("additionalContext", "")


def listed(text):
    return re.findall(r"(?m)^- .* \[(\S+)\]$", text)


def test_lessons_are_ranked_by_how_often_and_how_lately_they_came_back(project):
    add(project, "once-long-ago", 100)
    add(project, "thrice-long-ago", 100, 101, 102)
    add(project, "once-lately", 1)
    add(project, "twice-lately", 2, 3)
    assert listed(brief(project)) == ["twice-lately", "once-lately", "thrice-long-ago", "once-long-ago"]


def test_it_lists_recurring_traps_habits_and_wishes_and_nothing_that_the_host_loads(project):
    pausing = "{before: run, commands: [cat -A]}"
    add(project, "trap-once", 1, origin="trap", rule=pausing)
    add(project, "trap-twice", 1, 2, origin="trap", rule=pausing)
    add(project, "habit", 1, origin="habit", rule="{before: finish, then: advise}", more="status: draft")
    add(project, "wish", origin="user")
    add(project, "own-rule", 1, origin="user", rule=pausing)
    add(project, "loaded", 1, origin="instruction")
    add(project, "rejected", 1, more="status: rejected")
    assert sorted(listed(brief(project))) == ["habit", "trap-twice", "wish"]


def test_it_keeps_to_its_budget_however_much_there_is(project):
    for number in range(60):
        project.write(
            f"memory/lessons/{number}.md", f"---\nrule: {{before: start}}\n---\n# {number} {'word ' * number}"
        )
    text = brief(project)
    assert len(listed(text)) >= 4 and len(text) <= 1200 and "scars add" in text


def test_it_comes_once_and_again_after_compaction_and_a_subagent_gets_only_the_lessons(project):
    add(project, "wish", 1)
    text = brief(project, source="startup")
    assert "more than once" not in text
    assert brief(project, source="resume") == ""
    assert brief(project, source="compact") == text
    for_subagent = brief(project, "SubagentStart", agent_id="sub")
    assert listed(for_subagent) == ["wish"] and "scars add" not in for_subagent
