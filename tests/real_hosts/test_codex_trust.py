import json
import subprocess

from scars.hosts.codex.trust import untrusted_hooks


def listed_hooks(user):
    requests = [
        {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "tests", "version": "1"}}},
        {"method": "initialized"},
        {"id": 2, "method": "hooks/list", "params": {"cwds": [str(user.project)]}},
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["codex", "app-server"], cwd=user.project, env=user.env, **pipes) as server:
        server.stdin.writelines(json.dumps(request) + "\n" for request in requests)
        server.stdin.flush()
        answer = next(row for row in map(json.loads, server.stdout) if row.get("id") == 2)
        server.stdin.close()
    (listing,) = answer["result"]["data"]
    assert not listing["warnings"] and not listing["errors"]
    return listing["hooks"]


def test_we_and_codex_agree_on_which_hooks_await_trust(user, monkeypatch):
    monkeypatch.setenv("HOME", str(user.home))
    user.scars("install-snippet", "--provider", "codex", "--out", user.home / ".codex/hooks.json")
    hooks = listed_hooks(user)
    assert len(untrusted_hooks(str(user.project))) == len(hooks) > 0

    states = (f"[hooks.state.{json.dumps(hook['key'])}]\ntrusted_hash = {hook['currentHash']!r}\n" for hook in hooks)
    user.write(".codex/config.toml", "".join(states))
    assert {hook["trustStatus"] for hook in listed_hooks(user)} == {"trusted"}
    assert untrusted_hooks(str(user.project)) == []
