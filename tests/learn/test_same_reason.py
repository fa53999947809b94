import pytest

from scars.learn.same_reason import is_other_reason
from scars.lessons.reading import parse_lesson

LESSONS = {
    "terraform apply": "# Plan before you apply\nAn apply once destroyed the database.\n\n- [ ] Read the plan",
    "git push -f origin main": "# Use --force-with-lease\n- [ ] Fetch first",
    "pip install httpx": "# Use uv here\n- [ ] Run `uv add`",
    "redis-cli flushall": "# Be careful\n- [ ] Think first",
    "rm -r data": "# Never rm a folder unasked\n- [ ] List it first",
    "kubectl apply -f web.yaml": "# Check the context\n- [ ] Run `kubectl config current-context`",
}


def is_other(command, words):
    return is_other_reason(
        {"kind": "correction", "command": command, "text": words}, parse_lesson(LESSONS[command], "a.md")
    )


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("terraform apply", "no, stop"),
        ("terraform apply", "No, don't run terraform apply like that"),
        ("terraform apply", "no, you skipped the plan"),
        ("terraform apply", "stop, that wipes the db"),
        ("terraform apply", "no, I told you how we ship infrastructure"),
        ("terraform apply", "不对，要先看一遍变更"),
        ("git push -f origin main", "don't force push, Bob has commits there"),
        ("pip install httpx", "no pip please, it breaks the lockfile"),
        ("rm -r data", "why did you delete that, those were my measurements"),
        ("kubectl apply -f web.yaml", "no, wrong context"),
        ("redis-cli flushall", "never run flushall, that server is shared with QA"),
    ],
)
def test_the_same_reason_or_none(command, words):
    assert not is_other(command, words)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("terraform apply", "no, don't run terraform apply on Fridays, we have a change freeze"),
        ("terraform apply", "no, only the CI pipeline may do that"),
        ("git push -f origin main", "no, the customer demo is running on that build"),
        ("pip install httpx", "no, we use aiohttp in this project"),
        ("kubectl apply -f web.yaml", "no, never apply by hand, ArgoCD syncs the manifests"),
    ],
)
def test_another_reason(command, words):
    assert is_other(command, words)
