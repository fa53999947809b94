"""Which passages of the memory are never put before the agent unasked. `scars search` finds them all the same."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Hit

# How our own bullets begin, in a daily log and in SESSION-STATE.md.
OUR_LABELS = ("Asked:", "Corrected:", "Concluded:", "Changed:", "Failed:", "Failed in the last turn:")
DIGEST_LINK = "](../"  # each item of our weekly digests ends in a link to its daily log


def passage_problem(hit: Hit) -> str | None:
    """An old prompt reads as an order, and an old conclusion as a fact. Both were about another task."""
    layer = hit.get("layer")
    if layer == "lessons":
        return "it is a lesson, which is shown when `scan` finds that it applies"
    if layer == "insights" and DIGEST_LINK in hit["text"]:
        return "it is from a digest of old sessions"
    if layer in ("daily", "memory") and any(map(_is_our_bullet, hit["text"].splitlines())):
        return "it is an old session's prompt or conclusion"
    return None


def _is_our_bullet(line: str) -> bool:
    return line.lstrip("- 0123456789:").startswith(OUR_LABELS)
