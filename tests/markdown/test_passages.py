import pytest
from hypothesis import given
from hypothesis import strategies as st

from scars.markdown.passages import MAX_CHARS, split_passages


def found(markdown):
    return [(line, text) for line, text, _ in split_passages(markdown)]


def test_items_rows_and_paragraphs_keep_their_lines():
    markdown = "# Kiln\n\nIt cools\nslowly.\n\n- [x] one\n  goes on\n2. two\n\n| a | b |\n|---|---|\n> quoted\n"
    assert found(markdown)[:3] == [(3, "It cools slowly."), (6, "one goes on"), (8, "two")]
    assert "| a | b |" in found(markdown)[3][1]


def test_a_short_heading_is_context_and_a_long_one_is_a_passage():
    assert next(split_passages("## Glaze\n- in the shed\n"))[2].strip() == "Glaze"
    assert found("# Open it cold\n## Cause\nHaste\n") == [(1, "Open it cold"), (3, "Haste")]
    assert found("# Memory\n") == []


def test_front_matter_gives_only_what_it_says():
    markdown = '---\nid: L-1\ntrigger:\n  keywords: [raku]\nchecklist:\n  - [ ] Wear gloves\ntitle: "Hot"\n---\nBody\n'
    assert found(markdown) == [(6, "Wear gloves"), (7, "Hot"), (9, "Body")]
    assert "raku" in list(split_passages(markdown))[-1][2]
    assert found("---\nonly prose\n---\n") == [(2, "only prose")]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("a <!-- b --> c\n", [(1, "a c")]),
        ("<!-- b\nb\n--> c\n", [(3, "c")]),
        ("a\n<!-- scars:begin x -->\n- b\n<!-- scars:end x -->\nc\n", [(1, "a"), (5, "c")]),
        ("<!-- scars:begin x -->\n- mine\n", [(2, "mine")]),
        ("<!-- scars:begin x -->\nmine\n<!-- scars:begin x -->\nb\n<!-- scars:end x -->\n", [(2, "mine")]),
        ("open <!-- for ever\n\nc\n", [(1, "open <!-- for ever"), (3, "c")]),
        ("type `<!--`\n\nthen -->\n", [(1, "type `<!--`"), (3, "then -->")]),
        ("```\n# a <!-- b -->\n```\n", [(2, "# a <!-- b -->")]),
    ],
)
def test_comments_and_our_blocks_are_left_out(markdown, expected):
    assert found(markdown) == expected


def test_a_long_paragraph_is_cut_between_sentences():
    passages = found("".join(f"Sentence number {n} goes on for a little while.\n" for n in range(1, 21)))
    assert len(passages) > 2
    assert all(text.startswith(f"Sentence number {line} ") and text.endswith(".") for line, text in passages)


def test_bom_and_crlf_change_nothing():
    markdown = "---\ntitle: Hot\n---\n## Glaze\n- one\n\ntwo\n"
    assert list(split_passages("\ufeff" + markdown.replace("\n", "\r\n"))) == list(split_passages(markdown))


PARTS = ["\n", "\n\n", "- ", "# ", "---\n", "```", "<!--", "-->", "title: ", "word ", "字" * 200, "x" * 330, ". ", "|"]


@given(st.lists(st.sampled_from(PARTS), max_size=30).map("".join))
def test_any_text_gives_short_passages_in_order(markdown):
    passages = found(markdown)
    assert all(0 < len(text) <= MAX_CHARS and 1 <= line <= markdown.count("\n") + 1 for line, text in passages)


@given(st.lists(st.sampled_from(["word ", "字" * 150, "x" * 330, ". ", "end\n"]), max_size=20).map("".join))
def test_no_letter_of_a_paragraph_is_lost(text):
    assert [c for _, part in found(text) for c in part if c.isalnum()] == [c for c in text if c.isalnum()]


@pytest.mark.parametrize(
    ("markdown", "passage"),
    [
        ("- Do NOT do any of these:\n  - fire it wet\n", "Do NOT do any of these: fire it wet"),
        ("À ne jamais faire :\n\n1. ouvrir le four\n", "À ne jamais faire: ouvrir le four"),
        ("## Rejected\n### Kiln\n- fire it wet\n", "Rejected: fire it wet"),
        ("* Never\n\t* on Fridays\n\t\t* fire it\n", "Never: on Fridays: fire it"),
        ("Never run this:\n\n```\nkiln --max\n```\n", "Never run this: kiln --max"),
        ("Avoid:\n- haste\n\nFire it dry.\n", "Fire it dry."),
    ],
)
def test_a_passage_keeps_the_words_above_it_that_give_it_its_meaning(markdown, passage):
    assert found(markdown)[-1][1] == passage


def test_the_rest_of_a_long_prohibition_stays_one():
    passages = found("Never " + "open the kiln while it is hot; " * 30 + "fire it wet.")
    assert all(text.startswith("Never ") and len(text) <= MAX_CHARS for _, text in passages)
    assert passages[-1][1].endswith("fire it wet.")
