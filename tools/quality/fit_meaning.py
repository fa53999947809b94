"""Fit how meaning is joined with words in `scan`: `python tools/quality/fit_meaning.py [--real FOLDER] [--write]`.

Needs the `semantic` extra. Prints each set's figures with both the matcher's weights and these fitted on the other
sets alone, so that words get no more trust here than they deserve on lessons that they never saw.
"""

import os
import shutil
import tempfile
from pathlib import Path

import fit_matcher
from labelled import DATA, FITTED, action_of, reminder_figures, tally
from real import projects_in
from regression import Example, as_source, fit

from scars.index.lesson_index import matcher
from scars.match import weights as word_weights
from scars.search.fusion import reminders
from scars.search.fusion import weights as shipped
from scars.search.semantic.loading import open_meaning
from scars.workspace.workspace import Workspace

SHRINKAGE = 0.1
KINDS = ("prompt", "tool")


def weighed_cases(name, cases, scratch):
    """Each case, with its matches by words and its candidates."""
    shutil.copytree(DATA / name / "lessons", Path(scratch, name, "memory/lessons"))
    meaning = open_meaning(Workspace(os.path.join(scratch, name)), announce_download=print)
    for case in cases:
        by_words = matcher(meaning.db)(action_of(case))
        yield case, by_words, list(meaning.lessons.candidates(action_of(case), by_words))


def fit_all(rows):
    def examples(kind):
        for case, _, candidates in rows:
            for each in candidates if case["kind"] == kind else ():
                if each.lesson not in case["allow"]:
                    yield Example(kind, each.features, each.lesson in case["expect"])

    return {kind: fit(list(examples(kind)), {}, SHRINKAGE) for kind in KINDS}


def gathered(sets, projects, scratch):
    rows = {}
    for name, left_out in sets.items():
        others = [each for each in sets.values() if each is not left_out]
        word_weights.WEIGHTS.update(fit_matcher.fit_all(others + projects))
        rows[name] = list(weighed_cases(name, left_out.cases, scratch))
    return rows


def main():
    options = fit_matcher.parsed_options(__doc__)
    sets = {name: fit_matcher.WrittenSet(name) for name in FITTED}
    projects = projects_in(options.real) if options.real else []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(XDG_CONFIG_HOME=scratch, XDG_DATA_HOME=scratch)
        rows = gathered(sets, projects, scratch)
    every = []
    for name, left_out in sets.items():
        shipped.WEIGHTS.update(fit_all([row for other in rows if other != name for row in rows[other]]))
        shown = [(case, reminders.fused(case["kind"], *rest)) for case, *rest in rows[name]]
        every += (tallies := [(case, tally(case, matches, left_out.pausing)) for case, matches in shown])
        print(f"{name:8}", reminder_figures(tallies))
    print(f"{'all':8}", reminder_figures(every))
    if options.write:
        source = as_source(fit_all([row for each in rows.values() for row in each]), "fit_meaning.py")
        Path(shipped.__file__).write_text(source)


if __name__ == "__main__":
    main()
