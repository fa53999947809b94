"""Random git operations between hook calls and jobs, with what must hold throughout."""

import itertools
import os
import subprocess
from contextlib import contextmanager
from random import Random
from unittest import mock

from guarantees import repository
from guarantees.repository import CAPTURED, RISKY
from guarantees.team import commit, dirt

STEPS = (
    *("session", "risky_calls", "risky_calls", "night", "apply_by_hand", "edit_and_commit_all", "switch", "switch"),
    *("branch", "merge", "stash_work_and_pop", "clean", "add_or_remove_worktree", "move"),
)


class GitLife:
    def __init__(self, folder, seed):
        self.random = Random(seed)
        self.names = (f"n{number}" for number in itertools.count())
        self.branches = ["main", "old"]
        self.drafts = []
        self.logged = set()
        main = repository.set_up(folder / "shop")
        main.git("remote add origin ../forge.git")
        main.scars("init --shared" if seed % 2 else "init")
        commit(main)
        self.trees = [main]  # then its linked worktrees

    def any_tree(self):
        return self.random.choice(self.trees)

    @contextmanager
    def leaving_git_alone(self):
        before = [dirt(tree) for tree in self.trees]
        yield
        assert [dirt(tree) for tree in self.trees] == before

    def check_the_log(self):
        now = {event["id"] for event in self.trees[0].records("log")}
        assert self.logged <= now
        self.logged = now

    def check_git_has_no_captured_text(self):
        for tree in self.trees:
            tree.git("add -A")
        every_object = ["git", "cat-file", "--batch-all-objects", "--batch"]
        assert CAPTURED.encode() not in subprocess.check_output(every_object, cwd=self.trees[0].root)

    def session(self):
        self.drafts.append(next(self.names))
        with self.leaving_git_alone():
            repository.work(self.any_tree(), self.drafts[-1])
        self.check_the_log()

    def risky_calls(self):
        place, session = self.any_tree(), next(self.names)
        with self.leaving_git_alone():
            assert place.pauses(f"{self.random.choice(self.drafts)}ctl wipe", session)
            if place.pauses(RISKY, session):
                assert not place.pauses(RISKY, session)
            else:
                assert " off" in place.notice(session)

    def night(self):
        main, day = self.trees[0], self.random.randint(10, 19)
        with self.leaving_git_alone(), mock.patch.dict(os.environ, SCARS_NOW=f"2026-06-{day}T12:00:00Z"):
            main.succeed(self.random.choice([*self.drafts, "plan"]), 3, next(self.names))
            main.jobs("compact-weekly", "janitor")
            with mock.patch.dict(os.environ, SCARS_JOB="lessons-writer"):
                main.promote()
        self.check_the_log()

    def apply_by_hand(self):
        self.any_tree().scars("apply")

    def edit_and_commit_all(self):
        place = self.any_tree()
        place.write(f"{next(self.names)}.txt", "Work\n")
        commit(place)

    def switch(self):
        commit(self.trees[0])
        self.trees[0].git(f"checkout -q {self.random.choice(self.branches)}")

    def branch(self):
        self.branches.append(next(self.names))
        self.trees[0].git(f"checkout -q -b {self.branches[-1]}")

    def merge(self):
        place = self.any_tree()
        commit(place)
        place.git(f"merge -q --no-edit {self.random.choice(self.branches)}")

    def stash_work_and_pop(self):
        place = self.any_tree()
        place.write(f"{next(self.names)}.txt", "Half done\n")
        place.git("stash -q --include-untracked")
        self.risky_calls()
        place.git("stash pop -q")

    def clean(self):
        self.any_tree().git("clean -fdxq")

    def add_or_remove_worktree(self):
        if len(self.trees) > self.random.randint(1, 2):
            self.trees[0].git(f"worktree remove --force '{self.trees.pop().root}'")
        else:
            self.trees.append(repository.worktree(self.trees[0], next(self.names)))

    def move(self):
        self.trees[0] = repository.moved(self.trees[0], next(self.names))
        self.trees[0].git("worktree repair")


def live(folder, seed, steps):
    life = GitLife(folder, seed)
    for step in ["session", *life.random.choices(STEPS, k=steps), "risky_calls"]:
        print(step)  # pytest shows the life that failed
        getattr(life, step)()
    life.check_the_log()
    life.check_git_has_no_captured_text()
