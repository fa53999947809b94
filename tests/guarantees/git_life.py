"""A machine that does random git operations between hook calls and jobs, and knows what must hold throughout."""

import itertools
import os
import subprocess
from contextlib import contextmanager
from unittest import mock

from guarantees import repository
from guarantees.repository import CAPTURED, RISKY
from guarantees.team import commit, dirt
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

ANY = st.integers(0, 11)  # picks from a list that changes as the machine runs


def pick(items, number):
    return items[number % len(items)]


class GitLife(RuleBasedStateMachine):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        os.environ["HOME"] = str(folder / "home")
        self.names = (f"n{number}" for number in itertools.count())
        self.trees = []  # the main checkout, then its linked worktrees
        self.branches = ["main", "old"]
        self.drafts = []
        self.logged = set()

    @initialize(shared=st.booleans())
    def set_up(self, shared):
        main = repository.set_up(self.folder / "shop")
        main.git("remote add origin ../forge.git")
        main.scars("init --shared" if shared else "init")
        commit(main)
        self.trees = [main]
        self.session(0)

    @contextmanager
    def leaving_git_alone(self):
        before = [dirt(tree) for tree in self.trees]
        yield
        assert [dirt(tree) for tree in self.trees] == before

    def check_the_log(self):
        now = {event["id"] for event in self.trees[0].records("log")}
        assert self.logged <= now
        self.logged = now

    @rule(tree=ANY)
    def session(self, tree):
        self.drafts.append(next(self.names))
        with self.leaving_git_alone():
            repository.work(pick(self.trees, tree), self.drafts[-1])
        self.check_the_log()

    @rule(tree=ANY, draft=ANY)
    def risky_calls(self, tree, draft):
        place, session = pick(self.trees, tree), next(self.names)
        with self.leaving_git_alone():
            assert place.pauses(f"{pick(self.drafts, draft)}ctl wipe", session)
            if place.pauses(RISKY, session):
                assert not place.pauses(RISKY, session)
            else:
                assert " off" in place.notice(session)

    @rule(draft=ANY, days=st.integers(0, 9))
    def night(self, draft, days):
        with self.leaving_git_alone(), mock.patch.dict(os.environ, SCARS_NOW=f"2026-06-{10 + days}T12:00:00Z"):
            self.trees[0].succeed(pick([*self.drafts, "plan"], draft), 3, next(self.names))
            self.trees[0].jobs("compact-weekly", "janitor")
            with mock.patch.dict(os.environ, SCARS_JOB="lessons-writer"):
                self.trees[0].promote()
        self.check_the_log()

    @rule(tree=ANY)
    def apply_by_hand(self, tree):
        pick(self.trees, tree).scars("apply")

    @rule(tree=ANY)
    def edit_and_commit_all(self, tree):
        place = pick(self.trees, tree)
        place.write(f"{next(self.names)}.txt", "Work\n")
        commit(place)

    @rule(branch=ANY)
    def switch(self, branch):
        commit(self.trees[0])
        self.trees[0].git(f"checkout -q {pick(self.branches, branch)}")

    @rule()
    def branch(self):
        self.branches.append(next(self.names))
        self.trees[0].git(f"checkout -q -b {self.branches[-1]}")

    @rule(tree=ANY, branch=ANY)
    def merge(self, tree, branch):
        commit(pick(self.trees, tree))
        pick(self.trees, tree).git(f"merge -q --no-edit {pick(self.branches, branch)}")

    @rule(tree=ANY, draft=ANY)
    def stash_work_and_pop(self, tree, draft):
        place = pick(self.trees, tree)
        place.write(f"{next(self.names)}.txt", "Half done\n")
        place.git("stash -q --include-untracked")
        self.risky_calls(tree, draft)
        place.git("stash pop -q")

    @rule(tree=ANY)
    def clean(self, tree):
        pick(self.trees, tree).git("clean -fdxq")

    @precondition(lambda self: len(self.trees) < 3)
    @rule()
    def add_worktree(self):
        self.trees.append(repository.worktree(self.trees[0], next(self.names)))

    @precondition(lambda self: len(self.trees) > 1)
    @rule()
    def remove_worktree(self):
        self.trees[0].git(f"worktree remove --force '{self.trees.pop().root}'")

    @rule()
    def move(self):
        self.trees[0] = repository.moved(self.trees[0], next(self.names))
        self.trees[0].git("worktree repair")

    def teardown(self):
        if not self.trees:
            return
        self.check_the_log()
        for tree in self.trees:
            tree.git("add -A")
        every_object = ["git", "cat-file", "--batch-all-objects", "--batch"]
        assert CAPTURED.encode() not in subprocess.check_output(every_object, cwd=self.trees[0].root)


def live(folder, lives, steps):
    folders = (folder / f"life{number}" for number in itertools.count())
    chosen = settings(
        max_examples=lives, stateful_step_count=steps, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(lambda: GitLife(next(folders)), settings=chosen)
