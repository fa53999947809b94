from hypothesis import given
from hypothesis import strategies as st

from scars.markdown.blocks import get_block, markers, set_block

BEGIN, END = markers("x")
texts = st.lists(st.sampled_from(["mine", "\n", "\r\n", "\udcff", BEGIN + "\n"])).map("".join)


@given(texts, st.sampled_from(["a", "a\nb", f"{END}\nescaped"]))
def test_only_the_block_changes(text, content):
    first = set_block(text, "x", content)
    assert first.startswith(text) and set_block(first, "x", content) == first
    second = set_block(first + "after", "x", "new")
    assert get_block(second, "x") == "new" and second.startswith(text) and second.endswith("after")
    assert "escaped" not in second
