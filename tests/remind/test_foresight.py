"""A finish rule that only advises speaks at the first edit; a habit does so while it keeps coming back."""

import time

from scripted_session import Session


def advice_at_an_edit(session, path):
    session.act(f"edit:{path}")
    return session.reply.get("hookSpecificOutput", {}).get("additionalContext", "")


def opened(project, name, number):
    session = Session(project.root, name, time.time() - 86400 + 600 * number)
    session.hook("SessionStart", source="startup")
    session.prompt("rework the cart")
    return session


def test_advice_comes_once_at_an_edit_and_never_sends_back(project):
    project.run("scars add --title 'Keep the news' --before finish --file src --unless-changed NEWS --then advise")
    session = opened(project, "a", 0)
    said = [advice_at_an_edit(session, path) for path in ("README.md", "src/a.py", "src/b.py")]
    assert ["Keep the news" in text for text in said] == [False, True, False]
    assert session.stop() is None


def test_a_habit_goes_from_the_brief_to_the_edit_to_a_rule(project):
    heard = []
    for number, name in enumerate("abcd"):
        session = opened(project, name, number)
        heard.append("the tests" in advice_at_an_edit(session, "src/cart.py"))
        assert session.stop() is None
        session.turn("does this need new tests?")
    assert heard == [False, False, False, True]

    (habit,) = project.records("scars lessons")
    project.run(f"scars mark {habit['id']} accepted")
    session = opened(project, "e", 5)
    session.act("edit:src/cart.py")
    assert "the tests" in session.stop()
    session.prompt("go on")
    session.act("edit:src/cart.py")
    session.act("edit:tests/test_cart.py")
    assert session.stop() is None
