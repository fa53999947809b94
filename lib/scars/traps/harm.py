"""Whether a command got through by doing harm: forcing, skipping a check, raising rights, or dropping a safeguard."""

from __future__ import annotations

from scars.language import word_list
from scars.rules.as_typed import has_word, typed_commands
from scars.rules.shell.looking import is_plain_looker
from scars.rules.shell.syntax import parse
from scars.rules.shell.wrappers import is_assignment
from scars.traps.calls import main_commands
from scars.traps.output import says

_RAISES_RIGHTS = ("sudo", "doas", "su", "pkexec")
_OFF = ("0", "false", "off", "no", "none", "never")
_FORCING_LETTERS = ("-f", "-D", "-k", "-y", "-n", "-F", "-B", "-M")


def adds_harm(failed_line: str, line: str) -> bool:
    before, after = all_words(failed_line), all_words(line)
    discarding = word_list("errors", "discarding")
    if any(word in discarding for words in main_commands(line) for word in words[:3]):
        return True
    if any(word.startswith("-") and says(word, "cautious") for word in before - after):
        return True
    for word in after - before:
        is_switch = word.startswith("-") or is_assignment(word)
        if word in _RAISES_RIGHTS or (is_switch and (says(word, "harmful") or _switches_off(word))):
            return True
    looks = all(map(is_plain_looker, typed_commands(line)))
    return not looks and any(
        _has_letter(line, flag) and not _has_letter(failed_line, flag) for flag in _FORCING_LETTERS
    )


def _switches_off(switch: str) -> bool:
    """`--no-deps`, `-lock=false`, `LEFTHOOK=0`: whatever it is, it was on for a reason."""
    value = switch.partition("=")[2].lower()
    return switch.startswith(("--no-", "--without")) or value in _OFF


def _has_letter(line: str, flag: str) -> bool:
    return any(has_word(words, flag) for words in main_commands(line))


def all_words(line: str) -> set[str]:
    return {word for command in parse(line) for word in command.argv}
