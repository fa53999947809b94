"""ChromaDB → hits: by its document filter, or by the collection's own embedding function."""

from __future__ import annotations

import os
import re
import shutil
import sys
from typing import Any
from urllib.parse import urlsplit

from bridge import DOCUMENTS, UNRELATED, Record, serve, similarity_rank


def find(job: Record, query: str) -> list[Record]:
    collection = open_client(job).get_collection(job["collection"])
    if job["semantic"]:
        return by_meaning(collection, query, job["limit"])
    found: dict[str, Record] = {}
    for fragment in job["fragments"]:  # one by one, so that a common word cannot crowd out a rare one
        rows = collection.get(where_document={"$regex": f"(?i){re.escape(fragment)}"}, limit=DOCUMENTS)
        found |= {row[0]: hit(*row) for row in zip(rows["ids"], rows["documents"], rows["metadatas"], strict=True)}
    return list(found.values())


def open_client(job: Record) -> Any:
    import chromadb

    settings = chromadb.Settings(anonymized_telemetry=False)
    if job["url"]:
        url = urlsplit(job["url"] if "://" in job["url"] else f"http://{job['url']}")
        secure = url.scheme == "https"
        return chromadb.HttpClient(url.hostname, url.port or (443 if secure else 8000), secure, settings=settings)
    if not os.path.isfile(os.path.join(job["path"], "chroma.sqlite3")):
        sys.exit(f"{job['path']} has no chroma.sqlite3; check backend.chroma.path")
    # Chroma has no read-only mode: it writes to every folder that it opens. So it gets a copy.
    return chromadb.PersistentClient(shutil.copytree(job["path"], os.path.join(job["scratch"], "copy")), settings)


def by_meaning(collection: Any, query: str, limit: int) -> list[Record]:
    from chromadb.utils.embedding_functions import ONNXMiniLM_L6_V2

    configuration = collection.configuration_json
    is_default = (configuration.get("embedding_function") or {}).get("name") in (None, "default", "onnx_mini_lm_l6_v2")
    if is_default and not os.path.isdir(os.path.join(ONNXMiniLM_L6_V2.DOWNLOAD_PATH, "onnx")):
        sys.exit(
            "Chroma's default model is not on this machine, and a search downloads nothing; query once with Chroma"
        )
    rows = collection.query(query_texts=[query, UNRELATED], n_results=max(limit, 5))
    space = (configuration.get("hnsw") or configuration.get("spann") or {}).get("space", "l2")
    # Between unit vectors, Chroma's squared l2 distance is twice the cosine distance.
    asked, unrelated = ([1 - far / (2 if space == "l2" else 1) for far in each] for each in rows["distances"])
    found = zip(rows["ids"][0], rows["documents"][0], rows["metadatas"][0], asked, strict=True)
    return [hit(key, text, meta) | {"rank": similarity_rank(near, unrelated)} for key, text, meta, near in found]


def hit(key: str, text: str | None, metadata: Record | None) -> Record:
    names = [(metadata or {}).get(name) for name in ("path", "file_path", "source")]
    return {"path": next(filter(None, names), key), "text": text or ""}


if __name__ == "__main__":
    serve(find, "chroma", "chromadb")
