import pytest

from scars.lessons.reading import parse_lesson

REBASE = "event: bash\naction: block\npattern: git\\s+rebase\\s+"
TRAILER = "event: bash\naction: block\npattern: 'Reviewed-By:'"


def rule(event, *conditions):
    lines = [f"  - field: {field}\n    operator: {how}\n    pattern: '{text}'" for field, how, text in conditions]
    return "\n".join([f"event: {event}\nconditions:", *lines])


@pytest.mark.parametrize(
    ("front_matter", "line", "expected"),
    [
        (REBASE, "GIT rebase main", "pause"),
        (REBASE, "echo 'git rebase main' | sh", "pause"),
        (REBASE, "grep 'git rebase ' x && git rebase main", "pause"),
        (
            REBASE,
            'gh pr create --title "docs" --body "## Summary\n- \\`a.sh\\` now refuses git rebase on main"',
            "silent",
        ),
        (REBASE, "git commit -m 'Explain git rebase better'", "silent"),
        (REBASE, "cat > notes.md <<E\ngit rebase main\nE", "silent"),
        (TRAILER, 'git commit -m "Fix\n\nReviewed-By: Bot"', "pause"),
        (TRAILER, "git commit -m \"$(cat <<'EOF'\nFix\n\nReviewed-By: Bot\nEOF\n)\"", "pause"),
        (TRAILER, "git log | grep 'Reviewed-By: Bot'", "silent"),
        (rule("bash", ("command", "contains", "DROP")), "psql -c DROP", "advise"),
        (rule("bash", ("command", "contains", "DROP")), "psql -c drop", "silent"),
        (rule("bash", ("command", "equals", "make")), "make all", "silent"),
        (rule("bash", ("command", "starts_with", "make")), "make all", "advise"),
        (rule("bash", ("command", "not_contains", "uv ")), "pytest", "advise"),
        (
            rule("bash", ("command", "contains", "gh pr"), ("command", "not_contains", "Plan")),
            "gh pr -b 'a Plan'",
            "silent",
        ),
        (rule("all", ("file_path", "not_contains", "x")), "ls", "silent"),
        (rule("bash", ("command", "contains", "ls"), ("user_prompt", "not_contains", "x")), "ls", "advise"),
        (rule("bash", ("command", "matches", "ls")), "ls", "silent"),
        ("event: bash\nconditions:\n  - field: command, operator: regex_match, pattern: a{1,2}b", "aab", "advise"),
        ("conditions:\n  - field: command\n    pattern: ^ls", "ls", "advise"),
        ("event: all\npattern: ls", "ls", "silent"),
        ("event: bash\nenabled: false\npattern: ls", "ls", "silent"),
        ("event: bash\ntool_matcher: Edit|Write\npattern: ls", "ls", "silent"),
    ],
)
def test_commands(front_matter, line, expected, verdict):
    assert verdict(front_matter, "exec", line) == expected


def test_edits(verdict):
    removal = rule("file", ("old_text", "contains", "assert"))
    assert verdict(removal, "write", "pass", old="assert x", target="a.py") == "advise"
    assert verdict(removal, "write", "assert x", old="pass", target="a.py") == "silent"
    assert verdict("enabled: true\npattern: TODO", "write", "# todo", target="a.py") == "advise"
    only_whole = "event: file\ntool_matcher: Write\npattern: x"
    assert verdict(only_whole, "write", "x", target="a", tool="Edit") == "silent"
    assert verdict(only_whole, "write", "x", target="a", tool="apply_patch", whole=True) == "advise"


def test_a_rule_for_one_tool_fires_on_nothing_else(verdict):
    ticket = "event: all\naction: warn\ntool_matcher: mcp__tracker__create_ticket"
    body = "Search the tracker for a duplicate ticket first, and link the customer report."
    assert verdict(ticket, "other", tool="mcp__tracker__create_ticket", body=body) == "advise"
    assert (
        verdict(ticket, "prompt", "a duplicate ticket for this customer report in the tracker?", body=body) == "silent"
    )


def test_a_condition_on_a_tools_own_field(verdict):
    designer = "tool_matcher: Task\n" + rule("all", ("subagent_type", "regex_match", "designer"))
    assert verdict(designer, "other", tool="Task", input={"subagent_type": "ui-designer"}) == "advise"
    assert verdict(designer, "other", tool="Task", input={"subagent_type": "x", "prompt": "designer"}) == "silent"
    assert verdict(designer, "write", "Our designer joins in May.", target="team.md") == "silent"


def test_a_stop_rule_reads_the_session(project):
    stop = "action: block\n" + rule("stop", ("transcript", "not_contains", "npm test"))
    project.write("memory/lessons/hookify.tests.local.md", f"---\n{stop}\n---\nRun the tests.\n")
    finish = {"action": "other", "role": "agent", "text": "Done.", "finish": True}
    scanned = project.records("scars scan", [finish, {"action": "exec", "text": "npm test"}, finish])
    assert [[match["pause"] for match in action["matches"]] for action in scanned] == [[True], [], []]


@pytest.mark.parametrize("front_matter", ["event: stop\npattern: .*", "event: Bsh\nenabled: true\npattern: a"])
def test_a_rule_that_never_fires_under_hookify_is_named(front_matter):
    assert "it can never fire" in parse_lesson(f"---\n{front_matter}\n---\nx", "a.md")["warnings"][0]
