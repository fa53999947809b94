import re

from hypothesis import given
from hypothesis import strategies as st

from scars.match.cues import required_text

PIECES = ["a", "b", "ab", "?", "*", "+", "|", "(a|b)", "(?:ab)", "[ab]", "[|]", r"\.", r"\s", "{0,2}", ".", r"\x61"]


def test_required_text_is_the_longest_plain_piece_of_each_branch():
    assert required_text(r"kilnctl\s+set\s+--max\b|\.ledgers?$") == ["kilnctl", ".ledger"]


@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), st.text("ab. |", max_size=6))
def test_no_match_lacks_the_required_text(pattern, text):
    try:
        matched = re.search(pattern, text)
    except re.error:
        matched = None
    assert not matched or any(piece in text for piece in required_text(pattern))
