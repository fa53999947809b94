from hypothesis import given
from hypothesis import strategies as st

from scars.search.fusion.recall import RERANKED, Candidate, features, fused


def candidate(text, words=0.3, closeness=1.0, path="a.md", layer="daily"):
    return Candidate({"text": text, "path": path, "layer": layer}, text, features(words, closeness))


def test_the_reranker_decides_between_equals():
    hits = fused([candidate("one"), candidate("two")], lambda texts: [5.0 * (text == "two") for text in texts])
    assert [hit["text"] for hit in hits] == ["two", "one"]


def test_a_text_counts_once_and_so_does_a_lesson():
    lesson = [candidate(text, closeness=close, layer="lessons") for text, close in (("far", 0), ("near", 2))]
    hits = fused([*lesson, candidate("same"), candidate("same", path="b.md")], None)
    assert [hit["text"] for hit in hits] == ["near", "same"]


@given(st.lists(st.tuples(st.floats(0, 1), st.floats(-5, 5)), max_size=30), st.floats(-15, 15))
def test_ranks_are_shares_in_order_and_the_reranked_come_first(pairs, opinion):
    candidates = [candidate(str(number), *pair) for number, pair in enumerate(pairs)]
    asked = []
    hits = fused(candidates, lambda texts: asked.extend(texts) or [opinion] * len(texts))
    ranks = [hit["rank"] for hit in hits]
    assert ranks == sorted(ranks, reverse=True) and all(0 <= rank <= 1 for rank in ranks) and len(hits) == len(pairs)
    assert {hit["text"] for hit in hits[:RERANKED]} == set(asked)
