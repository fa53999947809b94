"""A hook that finds more new lessons than it has time for."""

import time

from scars.index.index import open_index
from scars.index.lookup import lessons_where
from scars.index.passage_index import layer_sizes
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


def test_lessons_that_came_in_bulk_are_split_into_passages_for_the_first_search(project):
    for number in range(120):
        rule = f"rule: {{before: run, commands: [tool{number}]}}"
        project.write(f"memory/lessons/{number}.md", f"---\n{rule}\n---\n# Keep sourdough{number} cold\n")
    ws = Workspace(str(project.root))
    ws.deadline = time.monotonic()
    db = open_index(ws)
    assert len(lessons_where(db)) == 120
    assert not layer_sizes(db, ["lessons"])

    (project.root / "memory/lessons/8.md").unlink()
    assert [hit["path"] for hit in project.records("scars search sourdough7")[0]["hits"][:1]] == ["memory/lessons/7.md"]
    assert "lessons/8.md" not in project.run("scars search sourdough8").stdout
