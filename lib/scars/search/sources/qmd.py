"""qmd, through its keyword search, which needs no model."""

from __future__ import annotations

import json

from scars.base import ScarsError
from scars.search.sources._documents import document_hits
from scars.search.sources._programs import command_line, outputs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Hit
    from scars.search.sources import Request

MAX_SEARCHES = 4
MIN_DOCUMENTS = 20


def search(request: Request) -> list[Hit]:
    options = request.options("qmd")
    argv = command_line(options["run"], "backend.qmd.run")
    if options["index"]:
        argv += ["--index", options["index"]]
    argv += ["search", "--json", "--full", "-n", str(max(MIN_DOCUMENTS, request.limit))]
    argv += [word for name in options["collections"] for word in ("--collection", name)]
    # qmd wants every word in a document, and no document has all of a prompt: so a few words are also asked alone.
    words = list(request.shared_query.fragments.values())
    queries = words if len(words) <= MAX_SEARCHES else [" ".join(words[:2]), *words[: MAX_SEARCHES - 1]]
    try:
        printed = outputs(request, [[*argv, "--", query] for query in queries or ["scars"]])
    except ScarsError as error:
        if "cannot be run" in str(error):
            raise ScarsError(f"{error}; install it with `npm install -g @tobilu/qmd`") from None
        raise
    try:
        found = {str(row["file"]): str(row["body"]) for output in printed for row in json.loads(output)}
    except (ValueError, TypeError, KeyError):
        raise ScarsError("`qmd search --json --full` printed something other than a list of documents") from None
    return document_hits(request, [{"path": path, "text": text} for path, text in found.items()])
