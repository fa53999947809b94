"""A lesson memory for coding agents. The Python API is in `scars.api`, and loads on first use."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.api import ScarsError, detect_and_log, scan_lessons, update_stats

__version__ = "0.2.0"
__all__ = ["ScarsError", "detect_and_log", "scan_lessons", "update_stats"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'scars' has no attribute {name!r}")
    from scars import api

    return getattr(api, name)
