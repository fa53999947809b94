"""Typed records, the clock, ids and files: what every feature rests on."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import cast as cast
else:

    def cast(kind, value):
        """`typing.cast`, for the hook's path: `typing` takes 4 ms to import."""
        return value


class ScarsError(Exception):
    """Its message names the cause and what to do next; it is printed without a traceback."""
