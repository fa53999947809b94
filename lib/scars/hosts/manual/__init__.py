"""Plain text, for any other agent or script."""

TITLE = "any other agent or script"
VARIABLES: tuple[str, ...] = ()


def home() -> str:
    return ""


def is_present() -> bool:
    return True
