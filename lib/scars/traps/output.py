"""A first look at a tool's output. Every finished call gets one, so it loads little."""

from __future__ import annotations

import re

from scars.language import word_list

_COLOURS = r"\x1b(?:\[[0-9;]*[A-Za-z]|\(B)"
_AS_IN_ENGLISH = {ord("："): ": ", **dict.fromkeys(map(ord, "»«„"), '"')}


def says(text: str, name: str) -> bool:
    """Whether the text has a phrase of that list in language/*/errors.txt."""
    lowered = text.lower()
    return any(map(lowered.__contains__, word_list("errors", name)))


def output_lines(output: str) -> list[str]:
    """Without colours, frames, the host's own wrapping and empty lines, and with English punctuation."""
    if "\x1b" in output:
        output = re.sub(_COLOURS, "", output)
    output = output.replace("<tool_use_error>", "").replace("</tool_use_error>", "")
    if not output.isascii():
        output = output.translate(_AS_IN_ENGLISH)
    lines = (line.strip(" \t\r│") for line in output.split("\n"))
    return [line for line in lines if line and not line.startswith(("Exit code", "Process exited"))]
