import difflib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scars.base import ScarsError
from scars.hosts.diffs import diff_actions

LINES = st.lists(st.sampled_from(["a", "b", "", "-- x", "++ y", "@@ -1 +1 @@", "diff --git a b", "\\"]), max_size=12)


@given(LINES, LINES, st.sampled_from(["\n", "\r\n"]), st.integers(0, 3))
def test_each_added_line_has_its_number(old, new, end, context):
    diff = "".join(line + end for line in difflib.unified_diff(old, new, "a/f", "b/f", lineterm="", n=context))
    *writes, finish = diff_actions(diff, "/work")
    assert finish["finish"]
    assert [write["target"] for write in writes] == ["f"] * (old != new)
    for write in writes:
        assert "\n".join(new[number - 1] for number in write.get("lines", [])) == write["text"]


@pytest.mark.parametrize("options", ["", "--no-prefix", "--color=always", "--binary", "-U0"])
def test_what_git_prints(make_project, options):
    project = make_project("shop")
    for name, content in {"old name": "1\n2\n3\n4\n", "gone": "x\n", 'a/é "q"': "1", "pic": b"\0a", "run": "r"}.items():
        project.write(name, content)
    project.run("git init -q && git add . && git -c user.name=t -c user.email=t@example.invalid commit -qm start")
    for name, content in {'a/é "q"': "1\r\n2\r\n", "pic": b"\0b", "empty": "", "b/new": "n\n"}.items():
        project.write(name, content)
    project.run("git mv 'old name' 'new name' && rm gone && chmod +x run && git add .")
    *writes, _ = project.records(f"git diff --cached {options} | scars edits")
    assert {w["target"]: (w["text"], w["created"], w.get("deleted", False)) for w in writes} == {
        'a/é "q"': ("1\n2", False, False),
        "b/new": ("n", True, False),
        "empty": ("", True, False),
        "gone": ("", False, True),
        "old name": ("", False, True),
        "new name": ("", True, False),
        "pic": ("", False, False),
        "run": ("", False, False),
    }


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (" a.py | 2 +-\n", "no unified diff"),
        ("--- a/f\n+++ b/f\n@@ -1,3 +1,3 @@\n a\n", "cut short"),
        ("diff --cc f\n", "combined diff"),
    ],
)
def test_what_is_no_whole_diff_is_refused(text, named):
    with pytest.raises(ScarsError, match=named):
        diff_actions(text, "/work")
