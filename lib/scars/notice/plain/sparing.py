"""What the words around a ban allow or advise is never paused by it."""

from __future__ import annotations

import re

from scars.language import listed
from scars.notice.plain import practices, things
from scars.notice.plain.tokens import Token, tokens
from scars.rules.command_patterns import runs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Rule

# Each of these starts other programs, so "use uv, not python" leaves `uv run python` alone.
_LAUNCHERS = ("uv", "uvx", "poetry", "pdm", "pipenv", "hatch", "pnpm", "yarn", "bun", "bunx", "mise", "bundle", "nix")
_PART = r"(?:`[^`]*`|\.(?=\S)|[^.;,()。；，（）])+"


def exempt_files(text: str) -> list[str]:
    """Those of "tests are exempt" and "(allowed in `scripts/`)"."""
    if not listed.has(listed.searchable(text), "rules", "exempts"):
        return []
    globs: list[str] = []
    for part in re.findall(_PART, text):
        said = listed.searchable(part)
        if not listed.has(said, "rules", "exempts") or listed.has(said, "common", "negations"):
            continue
        for token in tokens(part, {}):
            if token.role == "path":
                globs += things.as_globs(token.text)
            elif token == Token("practice", "tests"):
                globs += practices.TESTS
    return globs


def bans_its_cure(rule: Rule, advised: list[Token]) -> bool:
    """No regex of ours tells the two of "use `now(UTC)`, not `now()`" apart."""
    return "adds" in rule and any(token.role == "code" and re.search(rule["adds"], token.text) for token in advised)


def narrowed(rule: Rule, advised: list[Token], exempt: list[str]) -> Rule:
    if rule["before"] != "edit":
        return _sparing(rule, advised)
    known = [*rule.get("files", []), *rule.get("except", [])]
    return rule | {"except": rule.get("except", []) + [glob for glob in exempt if glob not in known]}


def _sparing(rule: Rule, advised: list[Token]) -> Rule:
    """What the text says to run is never paused: `uv run pytest`, beside "never `pytest`"."""
    if rule["before"] != "run" or rule.keys() & {"unless_ran", "files"}:
        return rule
    commands = [things.as_command(token.text) for token in advised if token.role == "command"]
    spared = [command.removesuffix(" run") for command in commands if command and _is_spared(command, rule["commands"])]
    return rule | {"except": rule.get("except", []) + spared}


def _is_spared(command: str, banned: list[str]) -> bool:
    if command.removesuffix(" run") in _LAUNCHERS:
        return not any(pattern.split()[0] in ("npm", "npx", command.split()[0]) for pattern in banned)
    is_a_special_case = any(runs(pattern, command) for pattern in banned)
    return is_a_special_case and not any(runs(command, pattern) for pattern in banned)
