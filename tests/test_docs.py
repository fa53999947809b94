"""Links in the manual lead somewhere, and its examples run. `bash` blocks install things or need a host."""

import json
import re
import shutil
from pathlib import Path

import pytest

from scars.log.append import prepare
from scars.log.schemas import schema_files

REPO = Path(__file__).parent.parent
PAGES = sorted([*REPO.glob("README*.md"), *REPO.glob("docs/*.md")])
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [x for x in PAGES if blocks(x, "(?:sh|python|make)")], ids=lambda page: page.name)
@pytest.mark.skipif(not shutil.which("jq"), reason="the examples use jq")
def test_examples_run(page, project):
    project.run("git init -q")
    project.run("scars append", (REPO / "events/example.jsonl").read_text("utf-8"))
    project.write("memory/MEMORY.md", "- [P1][2020-01-01] New proofing cabinet\n")
    project.write(".learnings/LEARNINGS.md", "## [LRN-20260101-001] correction\nRound once, at the end.\n")
    project.run("scars apply")
    for script in blocks(page, "sh"):
        assert not re.search(r"crontab|pipx? install|--semantic", script), "this reaches past the scratch HOME"
        project.run(f"set -e\n{script}")
    for script in blocks(page, "python"):
        assert project.run("python -", script).stdout
    for rules in blocks(page, "make"):
        project.run("make -f -", rules)


@pages
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]


def test_every_event_type_is_documented_and_the_example_log_is_valid():
    page = (REPO / "docs/events.md").read_text("utf-8")
    assert [name for name in schema_files() if f"`{name}`" not in page] == ["envelope"]
    events = [json.loads(line) for line in (REPO / "events/example.jsonl").read_text("utf-8").splitlines()]
    assert [prepare(event, "") for event in events] == events
