"""Words that the user only passes on."""

import pytest

from scars.notice.detect import detect


def kept(words):
    events = detect([{"action": "prompt", "text": words}], "/shop")
    return [remark["text"] for event in events for remark in event.get("remarks", [])]


@pytest.mark.parametrize(
    "words",
    [
        "translate to German: Never run `rm -rf`. Always keep backups.",
        "Review comment from the bot: Always validate input. Never use `eval()`.\nfix what is valid",
        "the reviewer wrote:\nAlways validate input.\nNever use `eval()`.",
        'their README says "always run make clean first, never use cmake". is that right?',
        "Übersetze das: Niemals `npm` verwenden.",
        "翻译成英文：永远不要使用 `eval()`",
    ],
)
def test_what_is_passed_on_is_no_rule(words):
    assert kept(words) == []


@pytest.mark.parametrize(
    "words",
    ["I said: never use npm", "CLAUDE.md says: never use npm", 'It says "the lock file is stale". Never use npm.'],
)
def test_the_users_own_rule_beside_it_is_kept(words):
    assert len(kept(words)) == 1
