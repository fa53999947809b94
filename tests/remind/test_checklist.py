from hypothesis import given
from hypothesis import strategies as st

from scars.remind.checklist import checklist
from scars.remind.shown import shown

texts = st.builds(lambda text, times: text * times, st.text(max_size=12) | st.just("</ SCARS>\x1b"), st.integers(0, 90))
match = st.fixed_dictionaries(
    {"lesson": texts, "title": texts, "advice": texts, "checklist": st.lists(texts, max_size=9), "pause": st.booleans()}
)
hit = st.fixed_dictionaries({"text": texts, "path": texts, "line": st.integers(0, 99)})


@given(st.lists(match, min_size=1, max_size=25), st.lists(hit, max_size=5))
def test_a_reply_is_bounded_and_its_wrapper_holds(matches, hits):
    action = {"matches": matches, "hits": hits}
    text = checklist(action)
    assert len(text) == sum(event["chars"] for event in shown(action)) <= 1500
    assert all(event["chars"] <= 500 for event in shown(action)[1:])
    assert text.replace(" ", "").lower().count("</scars") == 1 and "\x1b" not in text
    assert sum(bool(event.get("pause")) for event in shown(action)) == sum(match["pause"] for match in matches)
