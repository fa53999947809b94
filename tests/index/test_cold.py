"""A hook that finds more new lessons than it has time for."""

import time

from scars.index.index import open_index
from scars.index.lookup import lessons_where
from scars.workspace.workspace import Workspace

PAUSING = {
    "zz-grave": "---\npriority: critical\ntrigger:\n  keywords: [git push --force]\n---\n# Never force push\n",
    "zz-rule": "---\nrule: {before: run, commands: [npm]}\n---\n# Use pnpm\n",
    "team/zz-deep": "---\nrule: {before: edit, files: [gen]}\n---\n# Leave gen alone\n",
}


def test_it_reads_those_that_can_pause_and_leaves_the_rest_to_later_calls(project):
    for number in range(100):
        project.write(f"memory/lessons/note-{number}.md", f"---\npriority: low\n---\n# Widget {number} is slow\n")
    for name, text in PAUSING.items():
        project.write(f"memory/lessons/{name}.md", text)
    ws = Workspace(str(project.root))
    ws.deadline = time.monotonic()
    assert [lesson["id"] for lesson in lessons_where(open_index(ws))] == ["zz-deep", "zz-grave", "zz-rule"]
    ws.deadline += 600
    assert len(lessons_where(open_index(ws))) == 103
