"""Recall of `scars search` on conversations in the LoCoMo format: python tools/quality/locomo.py FILE [OPTION...]

The data is from Maharana et al., "Evaluating Very Long-Term Conversational Memory of LLM Agents" (ACL 2024), under
CC BY-NC 4.0, and is not part of this repository. Each conversation becomes a workspace with a daily log per day.
Options are passed on to `scars search`.
"""

import json
import os
import subprocess
import sys
import tempfile
from datetime import datetime
from pathlib import Path

UNANSWERABLE = 5  # the category of questions with no evidence
HITS, QUOTED_WORDS = 3, 6


def write_logs(conversation, memory):
    """Returns each turn's file name and words, by its id."""
    turns = {}
    for name, session in conversation.items():
        if not isinstance(session, list):
            continue
        day = datetime.strptime(conversation[f"{name}_date_time"].partition(" on ")[2], "%d %B, %Y")
        said = {turn["dia_id"]: f"{turn['speaker']}: {turn['text']}".split() for turn in session}
        with open(memory / f"{day.date()}.md", "a", encoding="utf-8") as log:
            log.writelines(f"- {' '.join(words)}\n" for words in said.values())
        turns |= {key: (f"{day.date()}.md", words) for key, words in said.items()}
    return turns


def phrases(words, length):
    return set(zip(*(words[start:] for start in range(length)), strict=False))


def is_quoted(words, hits):
    length = min(QUOTED_WORDS, len(words))
    return any(phrases(words, length) & phrases(hit["text"].split(), length) for hit in hits)


def outcomes(sample, root, options):
    """For each question: whether its evidence was quoted, and whether the first hit is in a file with evidence."""
    env = {name: value for name, value in os.environ.items() if not name.startswith(("SCARS_", "XDG_"))}
    env |= {"HOME": str(root), "HF_HOME": env.get("HF_HOME", str(Path.home() / ".cache/huggingface"))}

    def scars(*arguments, stdin=""):
        argv = [Path(sys.executable).parent / "scars", *arguments]
        return subprocess.run(
            argv, input=stdin.encode(), cwd=root / "project", env=env, check=True, stdout=subprocess.PIPE
        ).stdout

    (root / "project").mkdir()
    scars("init")
    turns = write_logs(sample["conversation"], root / "project/memory")
    asked = [qa for qa in sample["qa"] if qa["category"] != UNANSWERABLE and turns.keys() & qa["evidence"]]
    questions = "".join(json.dumps({"text": qa["question"]}) + "\n" for qa in asked)
    for qa, line in zip(asked, scars("search", *options, stdin=questions).splitlines(), strict=True):
        hits, evidence = json.loads(line)["hits"][:HITS], [turns[key] for key in qa["evidence"] if key in turns]
        first = Path(hits[0]["path"]).name if hits else None
        yield any(is_quoted(words, hits) for _, words in evidence), first in {name for name, _ in evidence}


def report(name, results):
    quoted, first = (sum(column) / len(results) for column in zip(*results, strict=True))
    print(f"{name:16} {len(results):4} questions  evidence in top three {quoted:.3f}  right file first {first:.3f}")


def main(path, *options):
    everything = []
    for number, sample in enumerate(json.loads(Path(path).read_bytes()), 1):
        with tempfile.TemporaryDirectory() as root:
            results = list(outcomes(sample, Path(root), options))
        report(f"conversation {number}", results)
        everything += results
    report("LoCoMo", everything)


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
