"""The one error that is the user's to fix."""


class ScarsError(Exception):
    """Its message names the cause and what to do next; it is printed without a traceback."""
