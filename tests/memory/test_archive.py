import itertools
import os
import sys

import pytest

from scars.apply.apply import apply
from scars.log.append import append
from scars.memory.compaction import due_digests
from scars.memory.expiry import due_for_archive, in_archive, restoring
from scars.workspace.workspace import Workspace

TWIN = b"- [P2][2026-01-01] twin \xff\n"
FILES = {
    "MEMORY.md": b"# M\n" + TWIN * 2 + b"- mine\n\n## Old [P1][2026-01-01]\ntext",
    "memory/2026-09-07.md": b"- Decided on rye.\n" + b"| row |\n" * 80,
    "memory/lessons/drafts/D-1.md": b"---\ndate: 2026-10-31\n---\n# Old draft\n",
}


@pytest.fixture
def workspace(make_project, monkeypatch):
    monkeypatch.setenv("SCARS_NOW", "2026-12-01T12:00:00Z")

    def make(name="w", **more):
        project = make_project(name)
        for path, data in (FILES | more | {"memory-config.json": "{}"}).items():
            project.write(path, data)
        return Workspace(str(project.root)), project.root

    return make


def queue_expiry(ws):
    append(ws, due_digests(ws, pytest.fail))
    append(ws, due_for_archive(ws, pytest.fail))


def contents(root):
    return {path: (root / path).read_bytes() for path in FILES if (root / path).exists()}


class Killed(BaseException):
    pass


def crashed(ws, step):
    """Run `apply`, dying before it changes its nth Markdown file. False if it has fewer."""
    count = itertools.count()

    def dying(function):
        def call(*arguments):
            if arguments[-1].endswith(".md") and next(count) >= step:
                raise Killed
            return function(*arguments)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in ("replace", "rename", "unlink"):
            patch.setattr(os, name, dying(getattr(os, name)))
        try:
            apply(ws)
        except Killed:
            return True
    return False


def test_a_crash_at_any_step_is_finished_by_the_next_run(workspace):
    for step in itertools.count():
        ws, root = workspace(f"w{step}")
        queue_expiry(ws)
        died = crashed(ws, step)
        assert apply(ws) == []
        assert contents(root) == {"MEMORY.md": b"# M\n- mine\n\n"}
        append(ws, restoring(ws, in_archive(ws)))
        died |= crashed(ws, step)
        assert apply(ws) == []
        assert (contents(root), in_archive(ws)) == (FILES, [])
        assert "(../2026-09-07.md)" in (root / "memory/insights/2026-W37.md").read_text()
        if not died:
            assert step > 7
            break


def test_what_changed_after_expire_ran_is_left_for_the_next_run(workspace):
    ws, root = workspace()
    queue_expiry(ws)
    for path in FILES:
        (root / path).write_bytes(FILES[path] + b"\nmore\n")
    apply(ws)
    assert all(text.endswith(b"more\n") for text in contents(root).values()) and len(contents(root)) == 3
    queue_expiry(ws)
    apply(ws)
    assert contents(root) == {"MEMORY.md": b"# M\n- mine\n\n"}


def test_a_file_that_is_put_back_stays_and_an_entry_expires_again(workspace):
    ws, root = workspace()
    queue_expiry(ws)
    apply(ws)
    workspace()
    queue_expiry(ws)
    queue_expiry(ws)
    apply(ws)
    assert contents(root) == FILES | {"MEMORY.md": b"# M\n- mine\n\n"}


def test_what_has_not_outlived_its_time(workspace):
    young = {
        "memory/2026-11-01.md": "day 30\n",
        "memory/2026-09-08.md": "- [P0] for good\n",
        "memory/plan-2026-01-01.md": "a report\n",
        "memory/lessons/drafts/D-2.md": "---\ndate: 2026-01-01\nstatus: confirmed\n---\n",
        "memory/lessons/drafts/D-3.md": "---\ndate: 2026-11-01\n---\n",
        "memory/lessons/L-1.md": "---\ndate: 2020-01-01\n---\n",
    }
    ws, _ = workspace(**young)
    append(ws, due_digests(ws, pytest.fail))
    assert {event["source"] for event in due_for_archive(ws, pytest.fail)} == set(FILES)


def test_a_log_that_is_begun_again_gets_its_own_digest_and_place(workspace):
    ws, root = workspace()
    for text in (b"first", b"second"):
        (root / "memory/2026-09-07.md").write_bytes(FILES["memory/2026-09-07.md"] + text)
        queue_expiry(ws)
        apply(ws)
    for name, text in (("2026-W37.md", "first"), ("2026-W37-2.md", "second")):
        link = (root / "memory/insights" / name).read_text().partition("](")[2].partition(")")[0]
        assert (root / "memory/insights" / link).read_text().endswith(text)


@pytest.mark.parametrize(
    "paths",
    [{"source": "README.md"}, {"source": "memory/lessons/drafts/../../../README.md"}, {"archive": "../out.md"},
     {"archive": "memory/archive/../../CLAUDE.md"}, {"archive": "memory/archive/link/out.md"}],
)  # fmt: skip
def test_an_event_cannot_name_other_files(workspace, paths):
    draft = "memory/lessons/drafts/D-1.md"
    ws, root = workspace(**{"README.md": FILES[draft], "memory/archive/old.md": "x"})
    (event,) = [event for event in due_for_archive(ws, pytest.fail) if event["kind"] == "draft"]
    (root / "memory/archive/link").symlink_to(root.parent)
    append(ws, [event | paths])
    assert "not applied" in apply(ws)[0]
    assert contents(root) == FILES and (root / "README.md").exists()


@pytest.mark.parametrize(("printed", "kept"), [("'Rye won.'", "Rye won."), ("'x' * 999", "Decided on rye.")])
def test_the_users_own_command_summarises_within_the_limit(workspace, home, printed, kept):
    (home / "sum.py").write_text(f"import sys; assert 'rye' in sys.stdin.read(); print({printed})")
    (home / "config.toml").write_text(f"[compact]\ncommand = {[sys.executable, str(home / 'sum.py')]!r}\n")
    warnings = []
    (event,) = due_digests(Workspace(str(workspace()[1]), str(home / "config.toml")), warnings.append)
    assert kept in event["markdown"] and "(../2026-09-07.md)" in event["markdown"]
    assert len(warnings) == (kept != "Rye won.")
