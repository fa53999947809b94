"""Fit the matcher's weights: `python tools/quality/fit_matcher.py [--real FOLDER] [--write]`.

Prints the figures of each written set and each real project under weights that were fitted without it. The model is
a logistic regression for each kind of situation, in which evidence for a lesson can only raise its score and evidence
against it only lower it. real.py describes FOLDER.
"""

import argparse
from collections import Counter
from pathlib import Path

from labelled import DATA, FITTED, action_of, examples_for, indexed, read_jsonl, reminder_figures, tally
from real import projects_in, real_figures
from regression import as_source, fit

from scars.index import lesson_index
from scars.match import weights as shipped

KINDS = ("prompt", "tool", "exec", "write")
AGAINST = """asks question other_action other_topic product_talk prose_file
subcommand_absent flags_absent only_reads other_use in_checklist long_lesson"""
SHRINKAGE = 1.5  # of the weights that all kinds share, towards their prior
KIND_SHRINKAGE = 1.5  # of each kind's, towards those
FOLDS = 5


class WrittenSet:
    def __init__(self, name):
        self.name = name
        self.cases = read_jsonl(DATA / name / "reminders.jsonl")
        self.db = indexed(DATA / name / "lessons")
        self.pausing = {name for (name,) in self.db.execute("SELECT id FROM pausing")}
        library = lesson_index.Library(self.db)
        self.examples = []
        for case in self.cases:
            self.examples += examples_for(action_of(case), library, case["expect"], case["allow"])

    def tallies(self):
        match = lesson_index.matcher(self.db)
        return [(case, tally(case, match(action_of(case)), self.pausing)) for case in self.cases]


def sign(feature):
    if feature.startswith("is_"):
        return 0
    return -1 if feature in AGAINST.split() else 1


def fit_all(sources):
    examples = [example for source in sources for example in source.examples]
    # Evidence that the data seldom shows keeps a modest weight, in its own direction.
    prior = {name: 0.7 * sign(name) for example in examples for name in example.features}
    marked = [example._replace(features=example.features | {f"is_{example.kind}": 1}) for example in examples]
    shared = fit(marked, prior, SHRINKAGE, sign)
    weights = {}
    for kind in KINDS:
        own = [example for example in examples if example.kind == kind]
        # The written sets have no call of another tool, so without real projects it is weighed as a prompt.
        weights[kind] = fit(own, shared, KIND_SHRINKAGE, sign) if own else weights["prompt"]
    return weights


def cross_validate(sets, projects):
    """Each fold leaves out one written set and a fifth of the projects."""
    written, real = [], Counter()
    projects = sorted(projects, key=lambda project: -len(project.labels))
    for fold, left_out in enumerate(sets):
        unseen = projects[fold::FOLDS]
        shipped.WEIGHTS.update(
            fit_all([each for each in sets + projects if each is not left_out and each not in unseen])
        )
        tallies = left_out.tallies()
        written += tallies
        print(f"{left_out.name:8}", reminder_figures(tallies))
        for project in unseen:
            count = project.tally()
            real += count
            if project.actions:
                print(f"{project.name:32}", real_figures(count))
    print(f"{'written':8}", reminder_figures(written))
    if projects:
        print(f"{'real':32}", real_figures(real))


def parsed_options(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--real", type=Path, metavar="FOLDER")
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    options = parser.parse_args()
    if options.write and not options.real:
        parser.error("--write needs --real: weights fitted on the written sets alone match far too many real actions")
    return options


def main():
    options = parsed_options(__doc__)
    sets = [WrittenSet(name) for name in FITTED]
    projects = projects_in(options.real) if options.real else []
    cross_validate(sets, projects)
    if options.write:
        Path(shipped.__file__).write_text(as_source(fit_all(sets + projects), "fit_matcher.py"))


if __name__ == "__main__":
    main()
