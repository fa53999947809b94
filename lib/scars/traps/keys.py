"""The `pattern_key` of a trap: the prefix, its kind, and after a colon what it is about."""

KEY_PREFIX = "trap:"


def kind_in(key: str) -> str:
    return key.removeprefix(KEY_PREFIX).partition(":")[0]
