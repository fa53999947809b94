"""Is the value in a secret's place a secret, or a reference, a placeholder or an ordinary word?

Every judge takes the text that led up to the value, and the value.
"""

from __future__ import annotations

MARK = "[REDACTED]"

_NOT_VALUES = """
    true false yes no on off none null nil undefined empty required optional missing invalid expired incorrect wrong
    unset set ok string str bytes int bool any text secretstr prompt ask stdin env inherit read write include omit
    same-origin password passwd pass pwd pw secret token key apikey api_key api-key bearer basic value todo tbd redacted
    hidden masked filtered passwort kennwort geheim
"""
_PLACEHOLDER_PARTS = ("your_", "your-", "yourpass", "yourtoken", "_here", "-here", "xxxx", "***", "placeholder")
_CODE = ("os.", "process.env", "import.meta", "self.", "this.", "env.", "env[", "env:", "var.", "secrets.", "config.")
_PATHS = ("./", "../", "~/", "http://", "https://", "file:", "op://", "vault:", "arn:")
_FILE_ENDINGS = (".pem", ".key", ".json", ".txt", ".env", ".yml", ".yaml", ".toml", ".md", ".py", ".js", ".ts")
_PASSWORD_WORDS = ("pass", "pw", "kennwort")


def is_literal(lead: str, value: str) -> bool:
    """For places that hold nothing but secrets: anything that does not stand for something else."""
    lowered = value.lower()
    if not any(map(str.isalnum, value)) or value.startswith(MARK[:-1]):
        return False
    if lowered in _NOT_VALUES.split() or not lowered.strip("x.") or any(p in lowered for p in _PLACEHOLDER_PARTS):
        return False
    return not (_is_reference(value, quoted=lead.endswith("'")) or _is_path(value) or lowered.startswith(_CODE))


def _is_reference(value: str, quoted: bool) -> bool:
    if value.startswith(("${", "$(", "{{", "#{", "%(", "$env:", "`")) or value in ("%s", "!vault", "!secret"):
        return True
    if value[0] == "$":
        name = value[1:].partition("/")[0].partition(":")[0]
        return name.isdecimal() or (name.isidentifier() and (name.isupper() or name.islower() or name.isalpha()))
    return value[0] + value[-1] in ("<>", "{}", "[]", "%%") or (value[0] in "<{[" and _is_words(value[1:]))


def _is_path(value: str) -> bool:
    # Base64 can begin with a slash too, but its parts are not words.
    rooted = value[0] == "/" and value[1:].partition("/")[0].isalpha() and not _is_jumbled(value)
    return rooted or value.startswith(_PATHS) or value.endswith(_FILE_ENDINGS)


def _is_words(value: str) -> bool:
    return all(character.isalpha() or character in "_-. /" for character in value) and not _is_jumbled(value)


def _is_jumbled(value: str) -> bool:
    """Its case changes more often than that of any name."""
    sample = value[:64]
    humps = sum(a.islower() and b.isupper() for a, b in zip(sample, sample[1:], strict=False))  # noqa: RUF007
    return humps >= 3 and humps * 6 >= len(sample)


def is_unlike_a_word(lead: str, value: str) -> bool:
    """For places where prose or a name may stand as well."""
    if len(value) < 4 or not is_literal(lead, value) or _is_words(value):
        return False
    name, bracket, _ = value.replace("[", "(").replace("<", "(").partition("(")
    if bracket and _is_words(name):  # a call, an index or a generic type
        return False
    number, dash, unit = value.partition("-")
    return not (dash and number.isdecimal() and unit.isalpha())  # 12-character


def is_random(lead: str, value: str) -> bool:
    return len(value) >= 8 and is_unlike_a_word(lead, value) and not _is_slug(value)


def _is_slug(value: str) -> bool:
    """Words and small numbers, such as `db-credentials-v2`."""
    parts = value.replace("_", "-").replace(".", "-").replace("/", "-").split("-")
    return len(parts) > 1 and len(value) < 80 and all(_is_words(p.rstrip("0123456789")) and len(p) < 14 for p in parts)


def is_token(lead: str, value: str) -> bool:
    return "xxxxxxxx" not in value.lower() and not (value.startswith("sk-") and _is_slug(value))


def is_assigned(lead: str, value: str) -> bool:
    """After `name =` or `name:`. The more surely the form is data, the less the value has to look like a secret."""
    password = any(word in lead.lower() for word in _PASSWORD_WORDS)
    quoted = lead[-1] in "'\""
    if lead.endswith("=") and lead[:-1].isupper() or (quoted and (password or lead.isupper())):
        return is_literal(lead, value) and (password or len(value) >= 6)
    if password and lead.endswith("=") and value.isalpha():
        return is_literal(lead, value)
    return is_unlike_a_word(lead, value) if password else is_random(lead, value) and " " not in value


def is_option_value(lead: str, value: str) -> bool:
    """After `--password `: prose about the option goes on with a small word."""
    prose = "flag option argument switch parameter and or on in is to for with from as the a an instead when if was it"
    return value[0] != "-" and value.rstrip(".") not in prose.split() and is_literal(lead, value)


def is_told(lead: str, value: str) -> bool:
    """After "the password is"."""
    password = any(word in lead.lower() for word in (*_PASSWORD_WORDS, "密码", "密碼", "口令", "pin"))
    if lead[-1] in "'\"“„「‘" and password:
        return is_literal(lead, value)
    return is_unlike_a_word(lead, value) if password else is_random(lead, value)
