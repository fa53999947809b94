"""Plain text that any match of a regex must hold, so that most regexes never have to be compiled."""

from __future__ import annotations

import re

MAX_PATTERN_CHARS = 2000
# An escape, a class, a count, or one character.
_TOKEN = r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\{[\d,]*\}|."
# With these, the pattern's characters are not the text's.
_OPAQUE = r"\(\?[a-zA-Z]*x|\\[xuUN0-7]|\(\?#"


def needles(pattern: str) -> list[str]:
    """In lower case. A match holds at least one of them; "" when there is no telling."""
    if len(pattern) > MAX_PATTERN_CHARS or re.search(_OPAQUE, pattern):
        return [""]
    branches = [[""]]  # for each alternative, its runs of plain characters
    depth = 0
    for token in re.findall(_TOKEN, pattern, re.DOTALL):
        runs = branches[-1]
        depth += (token == "(") - (token == ")")
        if token == "|" and not depth:
            branches.append([""])
        elif _is_plain(token) and not depth:
            runs[-1] += token[-1]
        else:
            if token[0] in "*?{":  # the character before it may be absent
                runs[-1] = runs[-1][:-1]
            runs.append("")
    return [max(runs, key=len).lower() for runs in branches]


def _is_plain(token: str) -> bool:
    if token.startswith("\\"):
        return not token[-1].isalnum()
    return len(token) == 1 and token not in ".^$*+?(){"
