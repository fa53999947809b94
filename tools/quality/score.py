"""The quality of reminders and of detection, through the real commands: `python tools/quality/score.py [OPTION...]`.

Options are passed on to `scars scan`.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from labelled import DATA, FITTED, UNSEEN, action_of, f1, ratio, read_jsonl, reminder_figures, tally

# What a download needs, and where models are kept between runs.
HUB = {"HF_HOME": str(Path.home() / ".cache/huggingface")} | {
    name: value
    for name, value in os.environ.items()
    if name.startswith(("HF_", "SSL_CERT_")) or name.upper().endswith(("_PROXY", "_CA_BUNDLE"))
}


def scars(home, *arguments, records=()):
    """Runs in the workspace `home`/project, with nothing of the user's own in sight."""
    project = Path(home, "project")
    project.mkdir(exist_ok=True)
    return subprocess.run(
        [Path(sys.executable).with_name("scars"), *arguments],
        input="".join(json.dumps(record) + "\n" for record in records),
        cwd=project,
        env={"HOME": home, "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8", **HUB},
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout


def through(home, arguments, records=()):
    return [json.loads(line) for line in scars(home, *arguments, records=records).split("\n") if line]


def reminders(name, options=()):
    """Each case of a set with its tally."""
    cases = read_jsonl(DATA / name / "reminders.jsonl")
    with tempfile.TemporaryDirectory() as home:
        scars(home, "init")
        shutil.copytree(DATA / name / "lessons", Path(home, "project/memory/lessons"), dirs_exist_ok=True)
        pausing = {each["id"] for each in through(home, ["lessons"]) if each["priority"] in ("high", "critical")}
        scanned = through(home, ["scan", *options], map(action_of, cases))
        matches = {each["id"]: each["matches"] for each in through(home, ["rank", "--temperature", "0"], scanned)}
    return [(case, tally(case, matches.get(case["id"], []), pausing)) for case in cases]


def detection(path):
    cases = read_jsonl(path)
    with tempfile.TemporaryDirectory() as home:
        scars(home, "init")
        said = {event["ref"]: event["kind"] for event in through(home, ["detect"], map(action_of, cases))}
    pairs = Counter((case["label"], said.get(case["id"])) for case in cases)
    for kind in ("correction", "feature_request"):
        precision = ratio(pairs[kind, kind], sum(n for (_, found), n in pairs.items() if found == kind))
        recall = ratio(pairs[kind, kind], sum(n for (label, _), n in pairs.items() if label == kind))
        yield kind, precision, recall


def main():
    for heading, names in (("a set that the weights never saw", UNSEEN), ("the sets they were fitted on", FITTED)):
        print(f"Reminders, on {heading}")
        for name in names:
            print(f"  {name:7}", reminder_figures(reminders(name, sys.argv[1:])), flush=True)
    print("Detection, on model-written messages")
    for kind, precision, recall in detection(DATA / "triggers.jsonl"):
        print(f"  {kind:16} F1 {f1(precision, recall):.3f}  precision {precision:.3f}  recall {recall:.3f}")


if __name__ == "__main__":
    main()
