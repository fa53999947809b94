"""Is the value in a secret's place a secret, or a reference, a placeholder, a name or an ordinary word?

A judge takes the text that led up to the value, the value, and the two characters after it.
"""

from __future__ import annotations

from itertools import pairwise

from scars.language import word_list
from scars.privacy import MARK

QUOTES = tuple("'\"“„「‘")

_NOT_VALUES = frozenset(word_list("secrets", "not_a_value"))
_PROSE = frozenset(word_list("secrets", "prose"))
_ALGORITHMS = (
    "sha1",
    "sha256",
    "sha512",
    "sha-",
    "md5",
    "argon2",
    "pbkdf2",
    "base64",
    "bcrypt",
    "utf",
    "aes",
    "oauth",
    "1password",
)
_PLACEHOLDERS = ("your_", "your-", "yourpass", "yourtoken", "_here", "-here", "xxxx", "***", "placeholder")
_CODE = ("os.", "process.env", "import.meta", "self.", "this.", "env.", "env[", "env:", "var.", "secrets.", "config.")
_PATHS = ("./", "../", "~/", "http://", "https://", "file:", "op://", "vault:", "arn:", "id=", "type=")
_FILES = (".pem", ".key", ".json", ".txt", ".env", ".yml", ".yaml", ".toml", ".md", ".py", ".png")
_PASSWORD_WORDS = ("pass", "pw", "kennwort", "密码", "密碼", "口令")


def is_literal(lead: str, value: str, after: str) -> bool:
    """For places that hold nothing but secrets: anything that does not stand for something else."""
    lowered = value.lower()
    if lowered in _NOT_VALUES or value.startswith(MARK[:-1]) or not any(map(str.isalnum, lowered.strip("x"))):
        return False
    elided = value.endswith(("-", "_")) and after == ".."
    if elided or any(part in lowered for part in _PLACEHOLDERS) or lowered.startswith(_CODE):
        return False
    return not (_is_reference(value) or _is_path(value))


def is_unlike_a_word(lead: str, value: str, after: str) -> bool:
    """For places where prose or code may stand as well."""
    if len(value) < 4 or _is_words(value) or not is_literal(lead, value, after):
        return False
    name, bracket, _ = value.replace("[", "(").replace("<", "(").partition("(")
    number, dash, unit = value.partition("-")
    call = bracket and (_is_words(name) or ("." in name and name.replace(".", "").isidentifier()))
    measure = dash and number.isdecimal() and unit.isalpha()
    return not (call or measure or (len(value) < 16 and value.lower().startswith(_ALGORITHMS)))


def is_random(lead: str, value: str, after: str) -> bool:
    return len(value) >= 8 and " " not in value[:8] and is_unlike_a_word(lead, value, after) and not _is_slug(value)


def is_cookie(lead: str, value: str, after: str) -> bool:
    """`value` runs to the last cookie, and any one of them may be the session's."""
    first = lead.split()[-1].removeprefix("--cookie=")
    for name, _, own in (cookie.partition("=") for cookie in (first + value).split(";")):
        logs_in = any(part in name.lower() for part in ("sess", "sid", "auth", "token", "jwt"))
        if len(own) >= 4 and (is_literal if logs_in else is_random)(lead, own, after):
            return True
    return False


def is_token(lead: str, value: str, after: str) -> bool:
    return "xxxxxxxx" not in value.lower() and not (value.startswith("sk-") and _is_slug(value))


def is_assigned(lead: str, value: str, after: str) -> bool:
    """After `name =` or `name:`. The more surely the form is data, the less the value has to look like a secret."""
    strong = _names_a_password(lead) or "key" in lead.lower()
    quoted = lead.endswith(QUOTES)
    if lead == f"{value}=":  # a keyword argument that is passed on
        return False
    if lead.endswith(":") and value[0] in "-?+":  # the shell's ${NAME:-default}, which has a rule of its own
        return False
    if lead.isupper() and (quoted or lead.endswith("=")):  # an environment variable or a constant
        return is_literal(lead, value, after) and (
            strong or (len(value) >= 6 and not (value.isdecimal() and "TOKEN" in lead))
        )
    if strong and (quoted or (lead.endswith("=") and value.isalpha())):
        return is_literal(lead, value, after) and value == value.strip()
    surely_data = strong or (lead.endswith("=") and not value.isdecimal())
    return (is_unlike_a_word if surely_data else is_random)(lead, value, after)


def is_option_value(lead: str, value: str, after: str) -> bool:
    metavariable = value.isupper() and _is_words(value)
    return value[0] != "-" and value not in _PROSE and not metavariable and is_literal(lead, value, after)


def is_operand(lead: str, value: str, after: str) -> bool:
    """Known only by its position after a program's name, where a sentence about the program has words too."""
    ends_command = after[:1] in "\r\n" or after.lstrip()[:1] in tuple("|;&>)`\"'-/")
    typed = ends_command or "/" in lead or " ." in lead
    return is_option_value(lead, value, after) and (
        is_unlike_a_word(lead, value, after)
        or lead.endswith(QUOTES)
        or (typed and is_plain_password(lead, value, after))
    )


def is_plain_password(lead: str, value: str, after: str) -> bool:
    from scars.privacy.plain_passwords import is_remark

    return value.lower() not in _PROSE and is_literal(lead, value, after) and not is_remark(value)


def is_loose_words(lead: str, value: str, after: str) -> bool:
    """A passphrase, as opposed to a sentence about one, which would have some of the words that hold it together."""
    words = value.lower().split()
    return _PROSE.isdisjoint(words) and is_plain_password(lead, words[0], after)


def is_card_number(lead: str, value: str, after: str) -> bool:
    """By Luhn's check digit."""
    digits = [int(character) for character in reversed(value) if character.isdecimal()]
    doubled = [sum(divmod(2 * digit, 10)) for digit in digits[1::2]]
    return (sum(digits[::2]) + sum(doubled)) % 10 == 0


def is_block(lead: str, value: str, after: str) -> bool:
    """The lines of a YAML block, unless they are sentences or a template. A private key has its own rule."""
    lines = [line for line in map(str.strip, value.splitlines()) if line]
    return not value.startswith("-----") and any(line.count(" ") < 5 and is_literal(lead, line, "") for line in lines)


def is_generated(lead: str, value: str, after: str) -> bool:
    """Where names stand as often as secrets do: a long run of letters and digits."""
    longest = max(value[:200].replace("_", "-").split("-"), key=len)
    if value.isupper() or ":" in value:  # a fingerprint
        return False
    mixed = len(longest) >= 16 and (_is_jumbled(longest) or sum(map(str.isdecimal, longest)) > 3)
    return mixed and is_random(lead, value, after)


def is_stated(lead: str, value: str, after: str) -> bool:
    """After "the password is". A plain word counts where it ends the clause and is not a remark on the password."""
    if value.lstrip("v")[:1].isdecimal() and sum(map(value.count, ".-:")) >= 2:  # a date, a version or an address
        return len(value) > 30
    if not _names_a_password(lead):
        if lead.lower() == "secret " and "-" in value:  # as in `kubectl get secret NAME`
            return False
        return is_random(lead, value, after)
    stated = lead.rstrip(" :`" + "".join(QUOTES)).endswith(("is", "ist", "lautet", "是", "：", "成", "为"))
    ends_clause = after[:1] in ".,;!`\r\n，。" or (after[0] == " " and after[-1] > "\u2e80")
    if lead.endswith(QUOTES) and (stated or len(value) >= 8):
        return is_literal(lead, value, after) and value == value.strip()
    if stated and ends_clause and len(value) >= 6 and _is_words(value):
        return is_plain_password(lead, value, after)
    return is_unlike_a_word(lead, value, after)


def _names_a_password(lead: str) -> bool:
    return any(word in lead.lower() for word in _PASSWORD_WORDS)


def _is_reference(value: str) -> bool:
    if value.startswith(("${", "$(", "{{", "#{", "%(", "$env:", "`")):
        return True
    if value[0] == "$":
        name = value[1:].partition("/")[0].partition(":")[0]
        return name.isdecimal() or (name.isidentifier() and (name.isupper() or name.islower() or name.isalpha()))
    return value[0] + value[-1] in ("<>", "{}", "[]", "%%") or (value[0] in "<{[" and _is_words(value[1:]))


def _is_path(value: str) -> bool:
    # Base64 can begin with a slash too, but its parts are not words.
    rooted = value[0] == "/" and (value[1:].partition("/")[0].islower() or _is_slug(value[1:]))
    return rooted or value.startswith(_PATHS) or value.endswith(_FILES)


def _is_words(value: str) -> bool:
    if len(value) >= 16 and value.isascii() and value.isalpha() and value.islower():
        return value.endswith(("ed", "ing", "ly", "able", "tion", "ive", "nt", "ig", "ch"))
    return all(character.isalpha() or character in "_-. /" for character in value) and not _is_jumbled(value)


def _is_slug(value: str) -> bool:
    """Words and small numbers, such as `db-credentials-v2`."""
    parts = value[:80].replace("_", "-").replace(".", "-").replace("/", "-").split("-")
    return len(parts) > 1 and all(len(part) < 14 and _is_words(part.rstrip("0123456789")) for part in parts)


def _is_jumbled(value: str) -> bool:
    """Its case changes more often than that of a name in camel case."""
    sample = value[:64]
    humps = sum(first.islower() and second.isupper() for first, second in pairwise(sample))
    return humps >= 3 and humps * 6 >= len(sample)
