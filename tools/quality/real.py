"""Real projects' lessons and actions, which are other people's text and so lie outside this repository.

A folder for each project holds `lessons/*.md`, `actions.jsonl`, or both. Its `labels.jsonl` has lines of
{"id": ACTION, "lesson": ID, "label": "wanted" | "topical" | "wrong"}. A pair without a label counts as not wanted.
"""

import random
from collections import Counter

from labelled import examples_for, indexed, ratio, read_jsonl

from scars.index import lesson_index

STRANGERS = 400  # the actions of other projects against which each project's lessons are tried
# Real actions come in runs that are nearly alike, and some of those without a label do want their lesson.
UNWANTED_WEIGHT = 0.15


class Project:
    def __init__(self, folder):
        self.name = folder.name
        self.db = indexed(folder / "lessons")
        self.actions, labels = (
            read_jsonl(path) if path.exists() else [] for path in (folder / "actions.jsonl", folder / "labels.jsonl")
        )
        self.labels = {(label["id"], label["lesson"]): label["label"] for label in labels}
        self.examples = []
        self.strangers = []

    def gather(self, strangers):
        self.strangers = strangers
        library = lesson_index.Library(self.db)
        for action in self.actions:
            own = {lesson: label for (name, lesson), label in self.labels.items() if name == action["id"]}
            wanted = [lesson for lesson, label in own.items() if label == "wanted"]
            topical = [lesson for lesson, label in own.items() if label == "topical"]
            self.examples += examples_for(action, library, wanted, topical)
        for action in strangers:
            self.examples += examples_for(action, library, [], [])
        self.examples = [each if each.wanted else each._replace(weight=UNWANTED_WEIGHT) for each in self.examples]

    def tally(self):
        match = lesson_index.matcher(self.db)
        labelled = {label: {name for (name, _), own in self.labels.items() if own == label} for label in LABELS}
        labelled["wrong"] -= labelled["wanted"]
        matched = {action["id"] for action in self.actions if match(action)}
        count = Counter(actions=len(self.actions), actions_matched=len(matched), strangers=len(self.strangers))
        count["strangers_matched"] = sum(bool(match(action)) for action in self.strangers)
        for label, names in labelled.items():
            count.update({label: len(names), f"{label}_matched": len(names & matched)})
        return count


LABELS = ("wanted", "wrong")


def projects_in(folder):
    """Those that have lessons, each with its examples."""
    every = [Project(path) for path in sorted(folder.iterdir()) if path.is_dir()]
    found = [project for project in every if (folder / project.name / "lessons").is_dir()]
    for project in found:
        others = [action for other in every if other is not project for action in other.actions]
        project.gather(random.Random(project.name).sample(others, min(STRANGERS, len(others))))
    return found


def real_figures(count):
    shares = (
        f"{name} {count[f'{name}_matched']}/{count[name]} ({ratio(count[f'{name}_matched'], count[name]):.1%})"
        for name in (*LABELS, "actions", "strangers")
        if count[name]
    )
    return "matched: " + "  ".join(shares)
