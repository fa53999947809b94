"""Two lessons that say the same or the opposite."""


def lesson(project, name, title, date, extra=""):
    project.write(f"memory/lessons/{name}.md", f"---\nid: {name}\ndate: {date}\n{extra}\n---\n# {title}\n")


def pairs(project):
    items = project.records("scars review --reason contradiction --reason duplicate")
    return [(item["reason"], item["lesson"], item["other"]) for item in items]


def test_of_two_opposites_the_older_is_in_question(project):
    lesson(project, "old", "Use pnpm, not npm", "2026-01-01", "rule: {before: run, commands: [npm]}")
    lesson(project, "new", "Use npm, not pnpm", "2026-02-01", "rule: {before: run, commands: [pnpm]}")
    assert pairs(project) == [("contradiction", "old", "new")]
    assert project.records("scars review")[0]["other_title"] == "Use npm, not pnpm"
    project.run("scars mark old accepted")
    assert pairs(project) == []


def test_a_confirmed_lesson_never_gives_way_to_a_draft(project):
    lesson(project, "first", "Quote every path in shell scripts", "2026-01-01", "status: draft")
    lesson(project, "kept", "Quote every path in the shell scripts", "2026-02-01")
    lesson(project, "tabs", "Indent with tabs, not spaces", "2026-01-01")
    lesson(project, "spaces", "Indent with spaces, not tabs", "2026-02-01", "status: draft")
    assert pairs(project) == [("contradiction", "spaces", "tabs"), ("duplicate", "first", "kept")]


def test_bans_that_are_worded_alike_are_no_duplicates(project):
    for name in ("alert", "debugger"):
        rule = f"rule: {{before: edit, adds: {name}}}"
        lesson(project, name, f"No {name} left behind in shipped browser code", "2026-01-01", rule)
    assert pairs(project) == []


def test_add_replaces_an_opposite_and_says_how_to_undo_that(project):
    old = project.run("scars add --title 'Use pnpm, not npm' --before run --command npm").stdout.strip()
    done = project.run("scars add --title 'Use npm, not pnpm' --before run --command pnpm")
    assert f"scars mark {old} accepted" in done.stderr
    assert project.before("npm ci") == {}
    assert project.before("pnpm i")["permissionDecision"] == "deny"
    project.run(done.stderr.split("`")[-2])
    assert project.before("npm ci", "s2")["permissionDecision"] == "deny"
    assert project.before("pnpm i", "s2") == {}
