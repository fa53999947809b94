"""The labelled sets under data/, and the figures that their labels give."""

import json
import sqlite3
from collections import Counter
from pathlib import Path

from regression import Example

from scars.index import lesson_index
from scars.lessons.reading import parse_lesson
from scars.match.evidence import evidence
from scars.match.match import candidates, situations
from scars.match.score import model_for

DATA = Path(__file__).parent / "data"
FITTED = ("web", "cloud", "apps", "lab", "office")
UNSEEN = ("tooling",)  # nothing is fitted or tuned on these
SHOWN_AT_MOST = 3


def read_jsonl(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]


def action_of(case):
    target = {"target": case["target"]} if "target" in case else {}
    return {
        "id": case["id"],
        "session": case["id"],
        "action": case.get("action", "prompt"),
        "text": case["text"],
    } | target


def indexed(folder):
    """The folder's lessons in an index of their own. Its table `pausing` lists those of high or critical priority."""
    db = sqlite3.connect(":memory:")
    db.executescript(f"{lesson_index.SCHEMA}; CREATE TABLE pausing (id TEXT)")
    for number, path in enumerate(sorted(folder.glob("*.md"))):
        lesson = parse_lesson(path.read_text("utf-8", "replace"), f"memory/lessons/{path.name}")
        lesson_index.put(db, number, lesson)
        if lesson["priority"] in ("high", "critical"):
            db.execute("INSERT INTO pausing VALUES (?)", (lesson["id"],))
    return db


def examples_for(action, library, wanted, neutral):
    """One for each candidate. Of a line that does several things, the telling one stands for a wanted lesson."""
    examples, best = [], {}
    for situation, profile in candidates(situations(action), library):
        found = evidence(situation, profile)
        if not found or profile["id"] in neutral:
            continue
        example = Example(model_for(situation.kind), found.features, profile["id"] in wanted)
        if example.wanted:
            best.setdefault(profile["id"], []).append(example)
        else:
            examples.append(example)
    return examples + [max(own, key=lambda each: each.features.get("further_words", 0)) for own in best.values()]


def ratio(part, whole):
    return part / whole if whole else 0.0


def f1(precision, recall):
    return ratio(2 * precision * recall, precision + recall)


def tally(case, matches, pausing):
    """`pausing` holds the ids of the lessons of high or critical priority."""
    welcome = {*case["expect"], *case["allow"]}
    shown = [match["lesson"] for match in matches[:SHOWN_AT_MOST]]
    paused = [m["lesson"] for m in matches if m["sure"] and m["lesson"] in pausing and case["kind"] == "tool"]
    return Counter(
        shown=len(shown),
        welcome=sum(lesson in welcome for lesson in shown),
        due=int(bool(case["expect"])),
        found=int(not set(shown).isdisjoint(case["expect"])),
        quiet=int(not case["expect"]),
        alarms=int(not case["expect"] and not welcome.issuperset(shown)),
        pauses=len(paused),
        deserved=sum(lesson in welcome for lesson in paused),
    )


def reminder_rates(tallies):
    """From pairs of a case and its tally."""
    tool, prompt = (sum((n for case, n in tallies if case["kind"] == kind), Counter()) for kind in ("tool", "prompt"))
    both = tool + prompt

    def f1_of(n):
        return f1(ratio(n["welcome"], n["shown"]), ratio(n["found"], n["due"]))

    return {
        "f1": f1_of(both),
        "precision": ratio(both["welcome"], both["shown"]),
        "recall": ratio(both["found"], both["due"]),
        "tool_f1": f1_of(tool),
        "prompt_f1": f1_of(prompt),
        "false_alarms": ratio(both["alarms"], both["quiet"]),
        "deserved": both["deserved"],
        "pauses": both["pauses"],
    }


def reminder_figures(tallies):
    return (
        "F1 {f1:.3f}  precision {precision:.3f}  recall {recall:.3f}  tool calls {tool_f1:.3f}  prompts {prompt_f1:.3f}"
        "  false alarms {false_alarms:.1%}  deserved pauses {deserved}/{pauses}"
    ).format(**reminder_rates(tallies))
