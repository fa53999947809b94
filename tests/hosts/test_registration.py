"""Adding our entries to a host's settings, and taking them out again."""

import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scars import hosts
from scars.base import ScarsError
from scars.hosts.launch import Launch, options_of
from scars.workspace.defaults import DEFAULTS

THEIRS = {"matcher": "Bash", "hooks": [{"type": "command", "command": "guard --strict"}]}
OLD = {"hooks": [{"type": "command", "command": "'/my tools/scars-hook' claude --config '/a b.toml'"}]}
KIMI = '# mine\nmodel = "k"\n\n[[hooks]]\nevent = "Stop"\ncommand = "beep"\n\n# the provider\n[providers.k]\nkey = 1\n'


def part_of(host):
    return hosts.setup_of(host, Launch(), DEFAULTS).parts[0]


@pytest.mark.parametrize("host", hosts.AGENTS)
def test_adding_is_safe_to_repeat_and_removing_leaves_nothing(host):
    for part in hosts.setup_of(host, Launch(), DEFAULTS).parts:
        text = part.added_to("")
        assert part.is_in(text) and not part.is_in("")
        assert part.missing_from("") and not part.missing_from(text)
        assert part.added_to(text) == text
        assert part.removed_from(text) == ""


@pytest.mark.parametrize("style", [{"indent": 2}, {"indent": "\t"}])
@pytest.mark.parametrize(("start", "end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_removing_gives_the_settings_back(style, start, end):
    settings = {"model": "é", "hooks": {"PreToolUse": [THEIRS], "Notification": []}, "env": {}}
    text = start + (json.dumps(settings, ensure_ascii=False, **style) + "\n").replace("\n", end)
    part = part_of("claude")
    assert part.removed_from(part.added_to(text)) == text


def test_older_entries_are_replaced_in_their_places():
    shared = {"hooks": [*OLD["hooks"], *THEIRS["hooks"]]}
    text = json.dumps({"hooks": {"PreToolUse": [OLD, THEIRS], "PostToolUse": [OLD], "Stop": [shared]}})
    part = part_of("claude")
    assert "SessionStart" in part.missing_from(text) and "PreToolUse" not in part.missing_from(text)
    assert options_of(part.commands_in(text)[0]) == ["--config", "/a b.toml"]
    hooks = json.loads(part.added_to(text))["hooks"]
    assert hooks["PreToolUse"] == [*part.events["PreToolUse"], THEIRS]
    assert hooks["Stop"] == [{"hooks": THEIRS["hooks"]}, *part.events["Stop"]]
    assert "PostToolUse" not in hooks


@given(st.lists(st.sampled_from([THEIRS, OLD]), max_size=5))
def test_codex_hooks_of_others_keep_the_places_by_which_they_are_trusted(groups):
    def places(text):
        found = json.loads(text or "{}").get("hooks", {}).get("SessionStart", [])
        return [place for place, group in enumerate(found) if group == THEIRS]

    part, text = part_of("codex"), json.dumps({"hooks": {"SessionStart": groups}})
    added = part.added_to(text)
    assert places(text) == places(added) == places(part.removed_from(added))
    assert part.added_to(added) == added and not part.is_in(part.removed_from(added))


@pytest.mark.parametrize(
    ("host", "text"),
    [
        ("claude", "{ // a comment\n}"),
        ("claude", "[]"),
        ("claude", '{"hooks": []}'),
        ("claude", '{"hooks": {"Stop": {}}}'),
        ("kimi", "model = "),
        ("kimi", "hooks = []\n"),
        ("opencode", "export default {}"),
    ],
)
def test_a_file_that_cannot_be_edited_safely_is_refused(host, text):
    with pytest.raises(ScarsError, match=part_of(host).path):
        part_of(host).added_to(text)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_kimi_tables_come_and_go_without_touching_the_rest(end):
    part, text = part_of("kimi"), KIMI.replace("\n", end)
    old = '\n[[hooks]]  # scars\nevent = "Stop"\ncommand = "/bin/scars-hook kimi"\n'.replace("\n", end)
    with_old = text.replace(f"{end}# the provider", f"{old}{end}# the provider")
    assert part.added_to(with_old) == part.added_to(text)
    assert tomllib.loads(part.added_to(text))["hooks"][1:] == part.hooks
    assert part.removed_from(part.added_to(text)) == part.removed_from(with_old) == text
