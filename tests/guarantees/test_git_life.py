"""Branches, `git clean` and `git add -A` neither leak captured text nor lose it."""

import json

import pytest
from guarantees import repository
from guarantees.place import Place
from guarantees.repository import CAPTURED, RISKY, staged_captures, work
from guarantees.team import commit, dirt
from hosts import sessions


def test_the_work_tree_holds_no_private_state(repo):
    work(repo, "monday")
    assert not [name for name in repo.files() if name.endswith((".jsonl", ".sqlite", ".lock"))]
    assert CAPTURED in "".join(path.read_text() for path in repo.root.glob(".git/scars/events/*-private.jsonl"))
    assert dirt(repo) == ""


def test_a_branch_older_than_init_stages_nothing_and_loses_nothing(repo):
    work(repo, "monday")
    repo.git("checkout -q old")
    work(repo, "tuesday")
    repo.succeed("monday", 3)
    repo.jobs()
    assert dirt(repo) == ""
    assert "lessons that other branches track are off" in repo.notice()
    assert repo.pauses("mondayctl wipe")
    repo.git("checkout -q main")
    assert "tuesday" in repo.scars("log --type journal.written")


@pytest.mark.parametrize(
    "tracked",
    [
        "memory/0001-use-an-arena.md",
        "memory/2026-05-28.md",
        "memory/2026-01-01.md",
        "SESSION-STATE.md",
        "memory/SESSION-STATE.md",
        "memory/.abstract",
        "memory/insights/pricing.md",
        "memory/archive/old.md",
        "memory/lessons/drafts/mine.md",
        "memory/events/2026-01.other.jsonl",
    ],
)
def test_whatever_is_tracked_already_no_captured_text_is_staged(tmp_path, monkeypatch, tracked):
    monkeypatch.setenv("SCARS_NOW", "2026-05-29T12:00:00Z")
    place = repository.start(tmp_path / "shop")
    place.write(tracked, "" if tracked.endswith(".jsonl") else "# Mine\n")
    commit(place)
    place.scars("init")
    work(place, "monday")
    assert [name for name in place.holding(CAPTURED) if name.startswith("memory/2026-05-28")]
    assert staged_captures(place) == []
    for day in ("2026-06-08", "2026-09-01"):  # a digest, then the archive
        monkeypatch.setenv("SCARS_NOW", f"{day}T12:00:00Z")
        place.jobs("compact-weekly", "janitor")
        assert staged_captures(place) == []


def test_daily_logs_that_the_repository_tracks_stay_tracked(tmp_path):
    place = repository.start(tmp_path / "shop")
    place.write("memory/2026-01-01.md", "- Mine\n")
    commit(place)
    place.scars("init")
    place.write("memory/2026-01-02.md", "- Mine too\n")
    assert "memory/2026-01-02.md" in dirt(place)


def test_a_file_that_is_added_by_force_gets_no_further_text(repo):
    work(repo, "monday")
    repo.git("add -f memory/2026-05-28.md memory/SESSION-STATE.md")
    commit(repo)
    work(repo, "tuesday")
    assert dirt(repo) == ""
    assert "tuesday" in repo.read("memory/2026-05-28-scars.md")


def lines_by_file(place):
    """Sorted, since a daily log is redrawn in the order of time, and these sessions share theirs."""
    return {name: sorted(data.splitlines()) for name, data in place.files("*.md").items()}


def test_what_git_clean_takes_comes_back_as_it_was(repo):
    for session in ("kept", "rejected", "deleted"):
        work(repo, session)
    repo.scars("mark rejected rejected")
    (repo.root / "memory/lessons/drafts/deleted.md").unlink()
    added = repo.scars("add --title 'Drain it first' --keyword 'kubectl delete' --priority high").strip()
    before = lines_by_file(repo)
    assert "memory/2026-05-28.md" in before
    assert f"memory/lessons/{added}.md" in before
    repo.git("clean -fdxq")
    assert repo.pauses("keptctl wipe")
    assert lines_by_file(repo) == before
    assert repo.pauses(RISKY)
    assert not repo.pauses("rejectedctl wipe")
    assert staged_captures(repo) == []


def test_the_archive_comes_back_without_what_was_forgotten_or_restored(repo):
    entries = ("The oven is on circuit B", "The gate code is with Odalys", "The mixer is on loan")
    repo.write("memory/MEMORY.md", "".join(f"- [P2][2020-08-01] {entry}\n" for entry in entries))
    repo.jobs("janitor")
    (mixer,) = (item["id"] for item in repo.records("restore") if "mixer" in item["title"])
    repo.scars(f"restore {mixer}")
    repo.scars("forget Odalys")
    before = repo.files("memory/archive/*.md")
    assert len(before) == 2
    repo.git("clean -fdxq")
    repo.notice()
    assert repo.files("memory/archive/*.md") == before
    assert not [path for path in repo.root.glob(".git/scars/**/*") if path.is_file() and b"Odalys" in path.read_bytes()]
    repo.scars("restore --all")
    assert "circuit B" in repo.read("memory/MEMORY.md")


def test_a_new_lesson_that_a_plain_git_clean_took_is_named_once(repo):
    lost, renamed = (repo.scars(f"add --title 'Mind {name}' --keyword '{name} wipe'").strip() for name in ("ab", "cd"))
    repo.notice()
    (repo.root / f"memory/lessons/{renamed}.md").rename(repo.root / "memory/lessons/renamed.md")
    repo.git("clean -fdq -e renamed.md")
    told = repo.notice("s2")
    assert f"scars log --type lesson.recorded --lesson {lost}" in told
    assert renamed not in told
    assert repo.notice("s3") == ""


@pytest.mark.parametrize("operation", ["rebase", "merge", "cherry-pick"])
def test_a_job_edits_no_tracked_file_while_git_waits_for_the_person(repo, operation):
    repo.write("memory/MEMORY.md", "- [P2][2020-08-01] The mixer is on loan\n")
    commit(repo)
    for branch in ("-b other", "main"):
        repo.git(f"checkout -q {branch}")
        repo.write("README", branch)
        commit(repo)
    assert repo.git(f"{operation} other", check=False).returncode
    repo.jobs()
    assert "MEMORY.md" not in dirt(repo)
    repo.git(f"{operation} --abort")
    repo.jobs()
    assert "mixer" not in repo.read("memory/MEMORY.md")


def test_a_lesson_of_another_branch_is_not_put_in_gits_way(repo):
    repo.git("checkout -q -b feature")
    repo.scars("add --title 'Drain it first' --keyword 'kubectl delete'")
    commit(repo)
    repo.git("checkout -q main")
    repo.git("clean -fdxq")
    repo.notice()
    assert not list(repo.root.glob("memory/lessons/LRN-*.md"))
    repo.git("checkout -q feature")
    assert len(list(repo.root.glob("memory/lessons/LRN-*.md"))) == 1


def test_what_is_stashed_with_all_can_be_popped(repo):
    work(repo, "monday")
    repo.git("stash --all")
    assert repo.pauses(RISKY)
    assert "pop or drop that stash" in repo.notice()
    repo.jobs()
    repo.git("stash pop")
    assert repo.pauses("mondayctl wipe")


def test_forgotten_text_stays_forgotten_after_git_clean(repo):
    work(repo, "monday")
    repo.scars(f"forget {CAPTURED}")
    repo.git("clean -fdxq")
    repo.jobs()
    assert repo.holding(CAPTURED) == []
    assert not [path for path in repo.root.glob(".git/scars/*/*") if CAPTURED.encode() in path.read_bytes()]


def test_a_forgotten_session_is_neither_logged_again_nor_paused_for_ever(repo):
    assert repo.pauses(RISKY, "gone")
    repo.scars("forget --session gone")
    assert "Read the plan" in repo.before(RISKY, "gone")["additionalContext"]
    assert repo.scars("log --session gone") == ""


@pytest.mark.parametrize("above", ["home", "clients"])
def test_a_workspace_above_two_repositories_passes_no_prompt_between_them(tmp_path, home, above):
    outer = Place(tmp_path / above)
    outer.scars("init")
    outer.lesson("plan", RISKY, priority="high")
    outer.write("memory/notes.md", "- The billing export for the Acme merger is due in March\n")
    first, second = (repository.start(outer.root / name) for name in ("first", "second"))
    sessions.claude(home, first.root, "s1", [f"Update the billing export for the {CAPTURED} merger"])
    outer.jobs()
    assert outer.holding(CAPTURED) == [name for name in outer.holding(CAPTURED) if name.startswith(".claude")]
    assert second.told("what did we do about the billing export for the merger?") == ""
    assert second.pauses(RISKY)
    assert "run `scars init` in it" in second.notice("s2")


def test_sessions_of_a_removed_worktree_and_a_former_path_are_still_read(repo, home):
    linked = repository.worktree(repo, "feature")
    linked.notice()
    sessions.claude(home, linked.root, "there", ["Sweep the yard"])
    sessions.claude(home, repo.root, "here", ["Paint the fence"])
    repo.git(f"worktree remove '{linked.root}'")
    texts = {action["text"] for action in repository.moved(repo, "renamed").records("transcript")}
    assert texts == {"Sweep the yard", "Paint the fence"}


@pytest.mark.parametrize("how", ["moved", "made a repository"])
def test_a_workspace_in_a_subfolder_takes_its_log_along(tmp_path, how):
    top = repository.start(tmp_path / "mono")
    place = Place(top.root / "api")
    place.scars("init")
    work(place, "monday")
    if how == "moved":
        place = repository.moved(place, "backend")
    else:
        place.git("init -q")
    assert "run `scars init`" in place.notice()
    place.scars("init")
    assert CAPTURED in place.scars("log")
    assert staged_captures(place) == []
    assert not list(top.root.glob(".git/scars/in/api/*"))


def test_init_keeps_out_of_a_memory_folder_of_source_code(tmp_path, monkeypatch):
    monkeypatch.setenv("SCARS_NOW", "2026-05-29T12:00:00Z")
    place = repository.start(tmp_path / "kernel")
    place.write("memory/pool.c", "int pool;\n")
    assert "agent-memory/lessons" in place.scars("init")
    place.write("memory/events/queue.c", "int queue;\n")
    place.scars("add --title 'Read the plan' --keyword 'terraform apply' --priority high")
    work(place, "monday")
    monkeypatch.setenv("SCARS_NOW", "2026-09-01T12:00:00Z")
    place.jobs()
    assert staged_captures(place) == []
    assert place.git("ls-files memory").stdout.split() == ["memory/events/queue.c", "memory/pool.c"]
    assert [name for name in place.files() if name.startswith("memory/")] == ["memory/events/queue.c", "memory/pool.c"]
    assert place.pauses(RISKY)
    commit(place)
    place.git("checkout -q old")
    assert place.pauses("mondayctl wipe")


@pytest.mark.parametrize("folder", ["..", ".", "/etc", ".git/notes"])
def test_the_folder_lies_inside_the_workspace(tmp_path, folder):
    place = repository.start(tmp_path / "shop")
    assert place.attempt(f"init --folder {folder}").returncode == 1
    assert dirt(place) == ""


def test_init_leaves_the_mode_to_the_users_own_settings(tmp_path, home):
    Place(home).write(".config/scars/config.toml", '[mode]\nactive = "clue"\n')
    place = Place(tmp_path / "shop")
    place.scars("init")
    assert json.loads(place.read("memory-config.json")) == {}
