"""A message that arrives as the user's → the words that the user typed. Hosts and their wrappers add much else."""

from __future__ import annotations

import re

# Patterns stay uncompiled until a prompt needs them, since tool hooks load this module too.
# A harness wraps what it adds in a tag such as <system-reminder> or <ide_selection>. HTML's tags are single words.
ADDED_TAG = r"\s*<([a-z]+(?:[-_][a-z]+)+)(?:\s[^<>]*)?>"
TRAILING_REMINDER = "<system-reminder>"
SLASH_COMMAND = r"/([A-Za-z][\w:.-]*)(?:\s+|$)"
OUR_MARK = "<scars>"
# After these, nothing in the message is the user's.
NOT_TYPED = (
    OUR_MARK,
    "<task-notification>",
    "<teammate-message",
    "<scheduled-task",
    "<skill>",
    "[Request interrupted by user",
    "This session is being continued from a previous conversation",
    "Implement the following plan:",
    "PLEASE IMPLEMENT THIS PLAN:",
)


def typed_words(message: str) -> str:
    text = message.strip()
    while not text.startswith(NOT_TYPED):
        tag = re.match(ADDED_TAG, text) if text.startswith("<") else None
        if not tag or f"</{tag[1]}>" not in text:
            return text.partition(f"\n{TRAILING_REMINDER}")[0].strip()
        text = text.partition(f"</{tag[1]}>")[2].strip()
    return ""


def slash_command(text: str) -> tuple[str, str]:
    """The command's name and its arguments. Any other text has no name."""
    found = re.match(SLASH_COMMAND, text) if text.startswith("/") else None
    return (found[1], text[found.end() :]) if found else ("", text)
