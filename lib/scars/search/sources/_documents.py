"""Ranking what an outside source returns, by the same measure as the workspace's own files."""

from __future__ import annotations

import sqlite3
from collections import Counter

from scars.index import passage_index
from scars.markdown.passages import split_passages
from scars.privacy.redact import redact
from scars.search.passage_search import search_passages
from scars.search.relevance import favoured
from scars.search.sources import OUTSIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from scars.base.records import Document, Hit
    from scars.search.sources import Request

MAX_CHARS = 100_000
MIN_DOCUMENTS = 12
PASSAGES_EACH = 6


def document_hits(request: Request, documents: Iterable[Document]) -> list[Hit]:
    """The best passage of each of the best documents, redacted."""
    chosen, census = _shortlist(request, documents)
    if not chosen:
        return []
    db = sqlite3.connect(":memory:")
    try:
        db.executescript(passage_index.SCHEMA)
        best: dict[int, Hit] = {}
        for number, document in enumerate(chosen):
            request.seconds_left()
            passages = _telling_passages(document, request.query.fragments.values())
            # Among equals the index prefers the later path, and here the earlier document should win.
            passage_index.put_passages(db, number, f"{len(chosen) - number:09}/", OUTSIDE, passages)
            if passages and "rank" in document:
                best[number] = {"line": passages[0][0], "text": passages[0][1]}
        sizes = passage_index.layer_sizes(db, [OUTSIDE])
        found = search_passages(db, request.query, sizes, len(chosen) * PASSAGES_EACH, census=census) if sizes else []
    finally:
        db.close()
    best |= {len(chosen) - int(hit["path"][:-1]): hit for hit in reversed(found)}
    hits = [_hit(chosen[number], best[number]) for number in sorted(best)]
    return sorted(hits, key=lambda hit: -hit["rank"])[: request.limit]


def _shortlist(request: Request, documents: Iterable[Document]) -> tuple[list[Document], Counter[str]]:
    """The documents worth reading closely, and in how many of all each term occurs."""
    census: Counter[str] = Counter()
    matching = []
    for document in documents:
        request.seconds_left()
        text = f"{document.get('title', '')} {document['text'][:MAX_CHARS]}".casefold()
        held = [term for term, fragment in request.query.fragments.items() if fragment in text]
        census.update([passage_index.EVERY_PASSAGE, *held])
        if held or "rank" in document:
            matching.append((document, held))
    matching.sort(key=lambda m: (-m[0].get("rank", 0), -sum(census[t] ** -0.3 for t in m[1]), -m[0].get("odds", 1)))
    return [document for document, _ in matching[: max(MIN_DOCUMENTS, request.limit)]], census


def _telling_passages(document: Document, fragments: Iterable[str]) -> list[tuple[int, str, str]]:
    title = _safe(document.get("title", ""))[:200]
    passages = [(line, text, f"{heading} {title}") for line, text, heading in split_passages(_safe(document["text"]))]
    held = [-sum(map(f"{text} {heading}".casefold().__contains__, fragments)) for _, text, heading in passages]
    return [passages[at] for at in sorted(sorted(range(len(passages)), key=held.__getitem__)[:PASSAGES_EACH])]


def _safe(text: str) -> str:
    # Redacted with a margin and cut afterwards, so that no secret is cut out of recognition.
    return redact(text[: 2 * MAX_CHARS].encode(errors="replace").decode())[:MAX_CHARS]


def _hit(document: Document, passage: Hit) -> Hit:
    rank = document["rank"] if "rank" in document else favoured(passage["rank"], document.get("odds", 1))
    line = document.get("line", 1) + passage["line"] - 1
    return {
        "path": _safe(document["path"]),
        "line": line,
        "text": passage["text"],
        "rank": round(rank, 4),
        "layer": OUTSIDE,
    }
