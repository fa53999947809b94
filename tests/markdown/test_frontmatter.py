import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from scars.markdown.frontmatter import read_front_matter

KEYS = st.text("abk_", min_size=1, max_size=4)
TEXT = st.text(list("ab 1#:-'\"\\\n\t[]{},|>*&%@`é配😀"), max_size=30)
VALUES = st.recursive(TEXT, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3))


def fields(front):
    return read_front_matter(f"---\n{front}---\n")[0]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.dictionaries(KEYS, VALUES, min_size=1, max_size=3),
    st.sampled_from([None, "'", '"', "|", ">"]),
    st.sampled_from([False, None]),
    st.sampled_from([12, 80]),
    st.sampled_from([2, 4]),
)
def test_reads_what_pyyaml_writes(data, style, flow, width, indent):
    class Dumper(yaml.SafeDumper):
        def ignore_aliases(self, data):
            return True

    options = {"default_style": style, "default_flow_style": flow, "width": width, "indent": indent}
    front = yaml.dump({"outer": data, "last": ["x"]}, Dumper=Dumper, allow_unicode=width == 80, **options)
    assert fields(front) == yaml.load(front, yaml.BaseLoader)


def test_reads_what_people_write_as_pyyaml_does():
    front = """\
# a comment
title: >-
  folded
  text

  second
note: |  # why
  # not a comment
    deeper
tags: [
  one,  # first
  "two, three",
]
wrapped: a long
  sentence # remark
url:
  https://example.org/a#b
list:
- name: a
  more: {x: 1, y: [2]}

# between items
- - nested
-
  late: value
"""
    assert fields(front) == yaml.load(front, yaml.BaseLoader)


@pytest.mark.parametrize(
    "value",
    ["no", "12:30", "Ticket #41", "a: b", "*.sql", "{a,b}.ts", "[abc]+x", '"quoted" and more', "'tis", "`x`: y", "@me"],
)
def test_unquoted_text_is_kept(value):
    assert fields(f"key: {value}\nlist:\n  - {value}\n")["key"] == value


@pytest.mark.parametrize("pattern", [r"\bword\b", r"\.ledger$", r"rm\s+-rf\n", r"C:\users"])
def test_a_pattern_in_double_quotes_keeps_its_backslashes(pattern):
    assert fields(f'key: "{pattern}"\n') == {"key": pattern}


def test_slips_of_the_keyboard():
    front = "a:1\nb：2\nc: [*.{js,ts}, x]\nd: [x, y\na: 3\n"
    read, _, warnings = read_front_matter(f"\ufeff\n--- \n{front}---\n")
    assert read == {"a": "1", "b": "2", "c": ["*.{js,ts}", "x"], "d": ["x", "y"]}
    assert len(warnings) == 2


@pytest.mark.parametrize("text", ["---\nJust prose.\n---\nMore.", "---\na: 1\n", "# Title\n---\na: 1\n---\n"])
def test_what_is_not_front_matter_stays_in_the_body(text):
    assert read_front_matter(text)[:2] == ({}, text)


@pytest.mark.parametrize("value", ["[" * 50_000, "\n" + "- " * 50_000, '"' + "\\" * 50_001], ids=["flow", "list", "\\"])
def test_depth_cannot_exhaust_the_stack(value):
    assert fields(f"deep: {value}\nnext: read\n")["next"] == "read"
