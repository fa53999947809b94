"""`make simulate`: months of a scripted agent and user, through the real hook and jobs. Exits 1 on a missed target."""

import argparse
import json
import os
import random
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

from scripted_session import Session
from story import MISTAKES, NAMED, PROMPTS, ROUTINE, SPARED, SPELLINGS, TRAPS, USELESS

MONDAY = 1_799_020_800  # 2027-01-04
HOUR, DAY = 3600, 86400
WRITES_THE_RULE = 0.5  # how often the agent does as the brief asks


class World:
    def __init__(self, root, seed, verbose):
        self.root, self.rng, self.verbose = root, random.Random(seed), verbose
        self.counts, self.largest = Counter(), Counter()
        self.corrected, self.covered, self.met = set(), set(), set()  # mistakes, those with a rule, and traps
        # Some mistakes come every week, and some once a season.
        self.weights = [self.rng.choice([1, 2, 4, 8]) for _ in MISTAKES]

    def note(self, kind, *details):
        self.counts[kind] += 1
        if self.verbose and details:
            print(kind, *details, file=sys.stderr)

    def fine(self, session, what):
        self.note("tool calls")
        if reason := session.act(what):
            self.note("undeserved pauses", session.name, what, reason.split("\n")[2])
            session.act(what)

    def spelled(self, what):
        return what if what.startswith("edit:") else self.rng.choice(SPELLINGS).format(what)

    def routine(self, session, most):
        for what in self.rng.sample(ROUTINE, self.rng.randint(0, most)):
            self.fine(session, what)

    def write_rule(self, session, mistake, title):
        wrong, right, *_ = mistake
        if wrong.startswith("edit:"):
            rule = ["--before", "edit", "--file", wrong.removeprefix("edit:")]
        else:
            rule = ["--before", "run", "--command", NAMED.get(wrong, wrong)]
            rule += [word for spared in SPARED.get(wrong, ()) for word in ("--except", spared)]
        session.scars("scars", "add", "--title", title, *rule, "--check", f"use `{right}`")
        self.covered.add(wrong)

    def err(self, session, mistake):
        """Paused, the agent does the right thing. Otherwise it is corrected, and may save a rule as the brief asks."""
        wrong, right, *complaints = mistake
        self.note("tool calls")
        paused = session.act(self.spelled(wrong))
        if wrong in self.corrected:
            self.note("repeats")
            self.counts["repeats paused"] += bool(paused)
        if paused:
            self.covered.add(wrong)
        else:
            if wrong in self.covered:
                self.note("missed despite a rule", session.name, wrong)
            self.routine(session, 1)
            session.stop()
            self.corrected.add(wrong)
            words = self.rng.choice(complaints)
            session.prompt(words)
            if self.rng.random() < WRITES_THE_RULE:
                self.write_rule(session, mistake, words)
        self.fine(session, right)

    def meet_trap(self, session, trap):
        failing, error, working = trap
        self.note("tool calls")
        paused = session.act(failing, error)
        if failing in self.met:
            self.note("traps met again")
            self.counts["traps paused"] += bool(paused)
        self.met.add(failing)
        self.fine(session, working)

    def err_despite_the_lesson(self, session):
        wrong, _, _, complaint = USELESS[self.counts["useless reminders"] % len(USELESS)]
        self.note("useless reminders")
        self.note("tool calls")
        if session.act(wrong):
            session.act(wrong)
        session.stop()
        session.prompt(complaint)

    def work(self, day, number):
        session = Session(self.root, f"d{day}s{number}", MONDAY + day * DAY + (9 + 4 * number) * HOUR)
        session.hook("SessionStart", source="startup")
        session.prompt(self.rng.choice(PROMPTS))
        self.routine(session, 6)
        if self.rng.random() < 0.15:
            self.meet_trap(session, self.rng.choice(TRAPS))
        if self.rng.random() < 0.12:
            self.err_despite_the_lesson(session)
        else:
            self.err(session, self.rng.choices(MISTAKES, self.weights)[0])
        self.routine(session, 2)
        session.stop("Finished. We decided to keep the change small.")

    def night(self, day):
        jobs = [(20.5, "session-writer"), (21, "lessons-writer"), (27, "janitor"), (28, "compact-weekly")]
        for hour, job in jobs[: 4 if day % 7 == 5 else 3]:
            assert Session(self.root, "cron", MONDAY + day * DAY + hour * HOUR).scars(f"scars-{job}") == ""
        memory = (self.root / "memory/MEMORY.md").read_bytes()
        self.largest |= Counter(memory_lines=memory.count(b"\n"), memory_bytes=len(memory))
        self.largest |= Counter(abstract_bytes=(self.root / "memory/.abstract").stat().st_size)


def outcome(world, shell):
    def records(*arguments, stdin=""):
        return [json.loads(line) for line in shell.scars("scars", *arguments, stdin=stdin).splitlines()]

    stats = records("stats", stdin=shell.scars("scars", "log"))
    live = [lesson for lesson in records("lessons") if lesson["state"] != "retired"]
    live_ids, duplicates = {lesson["id"] for lesson in live}, 0
    for wrong, *_ in MISTAKES:
        arguments = (
            ["--action", "write", "--target", wrong[5:]] if wrong.startswith("edit:") else ["--action", "exec", wrong]
        )
        (scanned,) = records("scan", *arguments)
        duplicates += max(0, sum(match["sure"] and match["lesson"] in live_ids for match in scanned["matches"]) - 1)
    useless = {lesson["id"] for lesson in live if lesson["title"] in [title for _, _, title, _ in USELESS]}
    failing = {item["lesson"] for item in records("review") if "failing" in item.values()}
    levels = Counter(record["level"] for record in stats)
    return {
        **world.counts,
        "mistakes corrected": len(world.corrected),
        "mistakes with a rule": len(world.covered),
        "lessons": len(live),
        "heeded": sum(record["successes"] for record in stats),
        "duplicates": duplicates,
        "in memory": levels["memory"],
        "skills": levels["skill"],
        "useless lessons in review": len(useless & failing),
        "helpful lessons in review as failing": len(failing - useless),
        **{f"largest {name.replace('_', ' ')}": size for name, size in world.largest.items()},
    }


def missed_targets(figures):
    n = Counter(figures)
    targets = {
        "a rule keeps pausing": n["repeats paused"] and not n["missed despite a rule"],
        "a known trap pauses": n["traps paused"] == n["traps met again"] > 0,
        "at most 1 undeserved pause in 200": n["undeserved pauses"] * 200 <= n["tool calls"],
        "promotions": n["in memory"] and n["skills"],
        "useless lessons reach review": n["useless lessons in review"] == len(USELESS),
        "no duplicates": not n["duplicates"],
        "size limits": n["largest memory lines"] <= 200 and n["largest abstract bytes"] <= 4096,
    }
    return [name for name, met in targets.items() if not met]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=120)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="name each miss and each undeserved pause")
    parser.add_argument("--keep", type=Path, help="copy the final workspace here")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        path = os.environ["PATH"]
        os.environ.clear()
        os.environ.update(HOME=scratch, PATH=path, TZ="UTC", LANG="C.UTF-8")
        root = Path(scratch, "shop").resolve()
        root.mkdir()
        world, shell = World(root, options.seed, options.verbose), Session(root, "shell", MONDAY)
        shell.scars("scars", "init")
        for _, keyword, title, _ in USELESS:
            shell.scars("scars", "add", "--title", title, "--keyword", keyword, "--priority", "high")
        for day in range(options.days):
            for number in range(3 if day % 7 < 5 else 0):
                world.work(day, number)
            world.night(day)
        shell.clock += options.days * DAY
        if options.keep:
            shutil.copytree(root, options.keep)
        figures = outcome(world, shell)
    for name, value in figures.items():
        print(f"{name:42}{value:>6}")
    missed = missed_targets(figures)
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
