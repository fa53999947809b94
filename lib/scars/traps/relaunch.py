"""Whether two commands are the same but for how they are started: by another path, program or wrapper."""

from __future__ import annotations

from scars.rules.shell.looking import is_plain_looker
from scars.rules.shell.programs import rivals
from scars.rules.shell.wrappers import program, wrapped
from scars.traps.calls import WRAPPERS

MAX_LAUNCHER_WORDS = 2  # of one that is dropped or exchanged
_SAME_VERB = {"add": "install", "i": "install", "ci": "install"}
# These start a script or a package's program by its bare name, or after one of the words below.
_RUNNERS = ("npm", "pnpm", "yarn", "bun", "corepack", "bash", "sh", "node", "python", "go", "mise")
_RUNNING_WORDS = ("run", "exec", "x", "tool", "pnpm", "yarn")
_ELSEWHERE = ("ssh", "docker", "podman", "kubectl")


def is_relaunch(failed: list[str], worked: list[str]) -> bool:
    if worked[0] in WRAPPERS or "env" in worked or is_plain_looker(worked) != is_plain_looker(failed):
        return False
    old, new = _spelled_alike(failed), _spelled_alike(worked)
    shared = _shared_ending(old, new)
    dropped, put = old[: len(old) - shared], new[: len(new) - shared]
    if not dropped and not put:  # only the program's path or version differs
        return failed[0] != worked[0]
    if not put:
        return len(dropped) <= MAX_LAUNCHER_WORDS
    if not dropped or dropped == ["python", "-m"]:
        return _only_launch(put, new)
    return len(dropped) == 1 and _stands_in(dropped[0], put, new, shared)


def _shared_ending(old: list[str], new: list[str]) -> int:
    length = 0
    while length < min(len(old), len(new)) and old[-1 - length] == new[-1 - length]:
        length += 1
    return length


def _stands_in(name: str, put: list[str], words: list[str], shared: int) -> bool:
    """`pnpm` for `npm`, `gtimeout` for `timeout`, `npx markdownlint-cli` for `markdownlint`."""
    if shared and put[0] in rivals(name) and len(put) <= MAX_LAUNCHER_WORDS:
        return True
    is_kin = name in put[-1] and "/" not in put[-1]
    return is_kin and (len(put) == 1 or _only_launch(put[:-1], words))


def _only_launch(opening: list[str], words: list[str]) -> bool:
    """Whether the opening of the words does nothing but start the rest, on this machine."""
    if opening[0] in _ELSEWHERE:
        return False
    if opening[0] in _RUNNERS and all(word in _RUNNING_WORDS for word in opening[1:]):
        return True
    inner = wrapped(words)
    return inner is not None and len(inner[0]) == len(opening)


def _spelled_alike(words: list[str]) -> list[str]:
    name = program(words[0])
    arguments = [_SAME_VERB.get(word, word.removeprefix("./")) for word in words[1:]]
    return ["docker", "compose", *arguments] if name == "docker-compose" else [name, *arguments]
