"""The `pattern_key` of a lesson from the agent's own memory, which names the line that it was made from."""

from scars.base.ids import fingerprint

KEY_PREFIX = "memory:"


def key_of_line(line: str) -> str:
    return KEY_PREFIX + fingerprint(*line.split())
