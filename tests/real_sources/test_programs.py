import socket
import subprocess
import time
from pathlib import Path

import pytest

FILL_CHROMA = """
import chromadb, pathlib, sys
from chromadb.utils.embedding_functions import SentenceTransformerEmbeddingFunction
place, model, space = sys.argv[1:]
client = chromadb.HttpClient("127.0.0.1", int(place)) if place.isdigit() else chromadb.PersistentClient(place)
embed = SentenceTransformerEmbeddingFunction(model)
notes = client.create_collection("notes", configuration={"hnsw": {"space": space}}, embedding_function=embed)
for path in pathlib.Path("notes").iterdir():
    notes.add(ids=path.stem, documents=path.read_text(), metadatas={"source": path.name})
"""
FILL_WITH_DEFAULT_MODEL = """
import chromadb
chromadb.PersistentClient("store").create_collection("notes").add(ids="a", documents="kiln", embeddings=[1.0, 0.0])
"""
FILL_LLAMAINDEX = """
import sys
from llama_index.core import SimpleDirectoryReader, VectorStoreIndex
from llama_index.embeddings.huggingface import HuggingFaceEmbedding
documents = SimpleDirectoryReader("notes").load_data()
index = VectorStoreIndex.from_documents(documents, embed_model=HuggingFaceEmbedding(sys.argv[1]))
index.storage_context.persist("store")
"""


def test_qmd(real):
    subprocess.run(["qmd", "collection", "add", real.notes, "--name", "notes"], cwd=real.home, check=True)
    real.use("qmd", collections=["notes"])
    hit = real.check_words()
    assert (hit["source"], hit["path"], hit["line"]) == ("qmd", "qmd://notes/kiln.md", 3)
    real.use("qmd", collections=["other"])
    assert "skipped qmd" in real.project.run("scars search kiln").stderr


def test_chroma_in_a_folder(real):
    real.script(FILL_CHROMA, "store", real.model, "l2")
    before = real.files("store")
    options = {"path": "~/store", "collection": "notes", "python": real.python}
    real.use("chroma", **options)
    assert real.check_words()["path"] == "kiln.md"
    real.use("chroma", **options, semantic=True)
    real.check_meaning()
    real.use("chroma", **options | {"collection": "other"})
    assert "[other] does not exist" in real.project.run("scars search kiln").stderr
    assert real.files("store") == before


def test_chromas_default_model_is_never_downloaded(real):
    real.script(FILL_WITH_DEFAULT_MODEL)
    real.use("chroma", path="~/store", collection="notes", python=real.python, semantic=True)
    assert "downloads nothing" in real.project.run("scars search kiln").stderr


@pytest.fixture
def chroma_port(real):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    argv = [
        Path(real.python).with_name("chroma"),
        "run",
        "--path",
        "served",
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
    ]
    with subprocess.Popen(argv, cwd=real.home, stdout=subprocess.DEVNULL) as server:
        try:
            while not listens(port):
                assert server.poll() is None
                time.sleep(0.1)
            yield port
        finally:
            server.kill()


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_chroma_on_a_server(real, chroma_port):
    real.script(FILL_CHROMA, chroma_port, real.model, "cosine")
    options = {"url": f"http://127.0.0.1:{chroma_port}", "collection": "notes", "python": real.python}
    real.use("chroma", **options)
    real.check_words()
    real.use("chroma", **options, semantic=True)
    real.check_meaning()


def test_llamaindex(real):
    real.script(FILL_LLAMAINDEX, real.model)
    before = real.files("store")
    real.use("llamaindex", path="~/store")
    assert real.check_words()["path"] == str(real.notes / "kiln.md")
    real.use("llamaindex", path="~/store", embed_model=real.model, python=real.python)
    real.check_meaning()
    assert "twelve hours" in real.project.hook("UserPromptSubmit", prompt="is the kiln cool?")["additionalContext"]
    assert real.files("store") == before
