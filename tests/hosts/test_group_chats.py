"""On OpenClaw others may write to the agent too."""

import pytest
from hosts import sessions

from scars.hosts.transcripts import file_actions


@pytest.mark.parametrize(
    ("key", "heard"),
    [
        ("agent:main:telegram:group:-42", ["owner"]),
        ("agent:main:discord:channel:7", ["owner"]),
        ("agent:main:main", ["guest", "unmarked", "owner"]),
    ],
)
def test_in_a_group_chat_only_the_owner_is_the_user(home, shop, key, heard):
    marks = {"guest": {"senderIsOwner": False}, "unmarked": {}, "owner": {"senderIsOwner": True}}
    steps = [{"role": "user", "content": who, "__openclaw": mark} for who, mark in marks.items()]
    stored = sessions.openclaw(home, shop, "s1", steps, key)
    assert [action["text"] for action in file_actions(str(stored))] == heard


def test_in_a_group_chat_the_agent_is_not_asked_to_save_a_remark(project):
    def reply(key):
        context = {"sessionId": key, "sessionKey": key, "workspaceDir": str(project.root)}
        payload = {"event": {"prompt": "From now on, always answer in French"}, "ctx": context}
        return project.run("scars-hook openclaw before_prompt_build", [payload]).stdout

    assert "scars add" in reply("agent:main:main")
    assert "scars add" not in reply("agent:main:telegram:group:-42")
