"""Which passages of the memory are never put before the agent unasked. `scars search` finds them all the same."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Hit

# How our own bullets in a daily log begin, and with them each of their passages.
OUR_LABEL = r"\b\d\d:\d\d (?:Asked|Corrected|Concluded|Changed|Failed): "
OUR_HEADING = r"(?:[\w-]+ s|S)ession(?: [\w-]{1,8})?"
DIGEST_LINK = "](../"  # each item of our weekly digests ends in a link to its daily log


def passage_problem(hit: Hit) -> str | None:
    """An old prompt reads as an order, and an old conclusion as a fact. Both were about another task."""
    layer = hit.get("layer")
    if layer == "lessons":
        return "it is a lesson, which is shown when `scan` finds that it applies"
    if layer == "insights" and DIGEST_LINK in hit["text"]:
        return "it is from a digest of old sessions"
    if layer in ("daily", "archive") and re.search(OUR_LABEL, hit["text"]):
        return "it is an old session's prompt or conclusion"
    if layer in ("daily", "archive") and re.fullmatch(OUR_HEADING, hit["text"]):
        return "it only names an old session"
    return None
