"""Fit the matcher's weights: `python tools/quality/fit_matcher.py [--write]`.

Prints each set's figures under weights that were fitted on the other sets alone. A logistic regression for each kind
of situation, in which evidence for a lesson can only raise its score and evidence against it only lower it.
"""

import sqlite3
import sys
from math import exp
from pathlib import Path

from labelled import DATA, FITTED, action_of, read_jsonl, reminder_figures, tally

from scars.index import lesson_index
from scars.lessons.reading import parse_lesson
from scars.match import weights as shipped
from scars.match.evidence import evidence
from scars.match.match import candidates
from scars.match.situation import situations

AGAINST = """asks other_action other_topic file_absent prose_file
verb_absent flags_absent only_reads object_absent other_language product_talk other_use
keyword_flags_absent in_checklist heeded question"""
SHRINKAGE = 1.5  # of the weights that all kinds share, towards zero
KIND_SHRINKAGE = 1.5  # of each kind's, towards those
SWEEPS = 80


class LabelledSet:
    def __init__(self, name):
        paths = sorted((DATA / name / "lessons").glob("*.md"))
        lessons = [parse_lesson(path.read_text("utf-8"), f"memory/lessons/{path.name}") for path in paths]
        self.cases = read_jsonl(DATA / name / "reminders.jsonl")
        self.pausing = {lesson["id"] for lesson in lessons if lesson["priority"] in ("high", "critical")}
        self.db = sqlite3.connect(":memory:")
        self.db.executescript(lesson_index.SCHEMA)
        for number, lesson in enumerate(lessons):
            lesson_index.put(self.db, number, lesson)
        self.examples = [example for case in self.cases for example in self.examples_of(case)]

    def examples_of(self, case):
        """(kind, features, wanted). Of a line that does several things, the telling one stands for a wanted lesson."""
        wanted = {}
        for situation, profile in candidates(situations(action_of(case)), lesson_index.Library(self.db)):
            if (found := evidence(situation, profile)) and profile["id"] not in case["allow"]:
                example = situation.kind.replace("look", "exec"), found.features, profile["id"] in case["expect"]
                if example[2]:
                    wanted.setdefault(profile["id"], []).append(example)
                else:
                    yield example
        yield from (max(found, key=lambda example: example[1].get("all_words", 0)) for found in wanted.values())

    def tallies(self):
        match = lesson_index.matcher(self.db)
        return [(case, tally(case, match(action_of(case)), self.pausing)) for case in self.cases]


def fit(examples, prior, shrinkage_to_prior):
    """Newton steps, one weight at a time."""
    columns = {}
    for row, (features, _) in enumerate(examples):
        for name, value in (features | {"bias": 1}).items():
            columns.setdefault(name, []).append((row, value))
    weights, totals = dict.fromkeys(sorted(columns), 0.0), [0.0] * len(examples)
    for name in list(weights) * SWEEPS:
        shrinkage = shrinkage_to_prior * (name != "bias")
        slope, curve = shrinkage * (weights[name] - prior.get(name, 0)), shrinkage
        for row, value in columns[name]:
            chance = 1 / (1 + exp(-totals[row]))
            slope += (chance - examples[row][1]) * value
            curve += chance * (1 - chance) * value * value
        new = weights[name] - max(-1, min(1, slope / curve))
        new = new if name.startswith(("bias", "is_")) else min(new, 0) if name in AGAINST.split() else max(new, 0)
        for row, value in columns[name]:
            totals[row] += (new - weights[name]) * value
        weights[name] = new
    return {name: round(weight, 2) for name, weight in weights.items() if round(weight, 2)}


def fit_all(sets):
    examples = [example for each in sets for example in each.examples]
    kinds = ("prompt", "exec", "write")
    # Evidence that the sets seldom show keeps a modest weight, in its own direction.
    prior = {name: -1.0 if name in AGAINST.split() else 0.7 for _, features, _ in examples for name in features}
    shared = fit([(features | {f"is_{kind}": 1}, wanted) for kind, features, wanted in examples], prior, SHRINKAGE)
    return {kind: fit([rest for own, *rest in examples if own == kind], shared, KIND_SHRINKAGE) for kind in kinds}


def source(weights):
    lines = ['"""The model\'s weights, as tools/quality/fit_matcher.py writes them."""', "", "WEIGHTS = {"]
    for kind, table in weights.items():
        lines += [f'    "{kind}": {{', *(f'        "{name}": {weight},' for name, weight in table.items()), "    },"]
    return "\n".join([*lines, "}", ""])


def main():
    sets = {name: LabelledSet(name) for name in FITTED}
    every = []
    for name, left_out in sets.items():
        shipped.WEIGHTS.update(fit_all([each for each in sets.values() if each is not left_out]))
        every += (tallies := left_out.tallies())
        print(f"{name:8}", reminder_figures(tallies))
    print(f"{'all':8}", reminder_figures(every))
    if "--write" in sys.argv:
        Path(shipped.__file__).write_text(source(fit_all(sets.values())))


if __name__ == "__main__":
    main()
