"""A project's own programs are in no list of ours."""

import pytest

from scars.learn.instructions.lines import lines


@pytest.mark.parametrize(
    ("line", "commands"),
    [
        ("Never run `shipit wipe`.", ["shipit wipe"]),
        ("Never run `shipit`.", ["shipit"]),
        ("Do not run `shipit wipe` or `ovenctl reset all`.", ["shipit wipe", "ovenctl reset all"]),
        ("Niemals `shipit wipe` ausführen.", ["shipit wipe"]),
        ("不要运行 `shipit wipe`。", ["shipit wipe"]),
    ],
)
def test_what_is_run_is_a_command(line, commands):
    assert [found.rule for found in lines(f"- {line}\n", "CLAUDE.md")] == [{"before": "run", "commands": commands}]
