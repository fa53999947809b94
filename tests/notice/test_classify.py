from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scars.notice.classify import classify


@pytest.mark.parametrize(
    "text",
    [
        "No, this repo uses uv, not pip",
        "no, use pnpm here",
        "don't force push",
        "Don’t force push",
        "never edit generated files",
        "No, redo the nightly digest",
        "why did you drop the index??",
        "\ufeffNO, USE PNPM HERE\r\n",
        "不对，这里要用 pnpm",
        "Nein, wir nutzen hier Poetry",
        "Traceback (most recent call last):\n  File \"a.py\", line 1\nKeyError: 'id'\n\nyou renamed the wrong field",
    ],
)
def test_sure_corrections(text):
    kind, _, sure = classify(text)
    assert (kind, sure) == ("correction", True)


@pytest.mark.parametrize("text", ["I wish you could read my calendar", "要是你能自己看监控就好了"])
def test_feature_requests(text):
    kind, _, sure = classify(text)
    assert (kind, sure) == ("feature_request", True)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "No, that covers it, cheers",
        "add a wrong-password message to the login form",
        "the export still doesn't work",
        "好的，没问题",
        "nein danke, das reicht",
        "> no, use pnpm here",
        "```\nno, use pnpm here\n```",
        "```\nno, use pnpm here",
        "<scars>\nnever edit generated files\n</scars>\ngo on",
        "<log>\nyou used the wrong account\n</log>\nwhat does this mean?",
        "error: you should not run this as root",
        'translate "you did it wrong" into French',
    ],
)
def test_everything_else(text):
    assert classify(text)[0] is None


def test_words_between_two_reminders_are_the_users():
    assert classify("<scars>a</scars>no, use pnpm here<scars>b</scars>")[2]


@pytest.mark.parametrize("filler", ["x", "\n", "<a>\n", "```", "错", "[info] ok\n"])
def test_a_huge_paste_is_no_correction(filler):
    assert classify(filler * 200_000)[0] is None


@given(st.text(st.characters(exclude_categories=())))
def test_any_text_gets_a_probability(text):
    kind, probability, sure = classify(text)
    assert 0 <= probability <= 1
    assert kind or not sure


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parents[2].glob("tools/training/messages/*.txt")), ids=lambda p: p.stem
)
def test_the_weights_belong_to_the_features_and_the_training_text(path):
    kinds = [str(classify(line.replace("\\n", "\n"))[0]).lower() for line in path.read_text("utf-8").splitlines()]
    assert kinds.count(path.name.split(".")[0]) > 0.8 * len(kinds)
