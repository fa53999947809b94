"""A persisted LlamaIndex → hits: from its document store, or by its vectors when their model is named."""

from __future__ import annotations

import json
import os
import sys

from bridge import DOCUMENTS, UNRELATED, Record, serve, similarity_rank


def find(job: Record, query: str) -> list[Record]:
    store = os.path.join(job["path"], "docstore.json")
    if not os.path.isfile(store):
        sys.exit(f"{job['path']} has no docstore.json; check backend.llamaindex.path")
    if job["embed_model"]:
        return by_meaning(job, query)
    # Read as plain JSON: importing the library takes longer than a hook may.
    with open(store, "rb") as file:
        hits = [hit(entry["__data__"]) for entry in json.load(file).get("docstore/data", {}).values()]
    if not hits:
        sys.exit(f"{store} holds no text; if the index keeps it in a vector database, search that instead")
    texts = [found["text"].casefold() for found in hits]
    holders = ([at for at, text in enumerate(texts) if part in text][-DOCUMENTS:] for part in job["fragments"])
    return [hits[at] for at in sorted(set().union(*holders))]


def by_meaning(job: Record, query: str) -> list[Record]:
    from llama_index.core import StorageContext, load_index_from_storage
    from llama_index.embeddings.huggingface import HuggingFaceEmbedding

    model = HuggingFaceEmbedding(os.path.expanduser(job["embed_model"]))
    index = load_index_from_storage(StorageContext.from_defaults(persist_dir=job["path"]), embed_model=model)
    retriever = index.as_retriever(similarity_top_k=max(job["limit"], 5))
    unrelated = [found.score for found in retriever.retrieve(UNRELATED)]
    nodes = retriever.retrieve(query)
    return [hit(found.node.to_dict()) | {"rank": similarity_rank(found.score, unrelated)} for found in nodes]


def hit(node: Record) -> Record:
    text = node.get("text") or (node.get("text_resource") or {}).get("text") or ""
    return {"path": (node.get("metadata") or {}).get("file_path") or node["id_"], "text": text}


if __name__ == "__main__":
    serve(find, "llamaindex", "llama-index-core llama-index-embeddings-huggingface")
