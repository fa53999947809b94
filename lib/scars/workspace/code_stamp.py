"""Which code made a cache. An upgrade, or an edit to a checkout, must never be served what the old code derived."""

from __future__ import annotations

import os
import sqlite3
import sys
from functools import cache

from scars.base.ids import fingerprint

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
# For each cache, the folders of our code and the libraries on which its contents depend.
MADE_BY = {
    "log": (("log", "base"), ()),
    "files": (("index", "match", "lessons", "traps", "rules", "privacy", "markdown", "language"), ("Stemmer",)),
    "vectors": (("search/semantic",), ("ctranslate2", "tokenizers")),
}


@cache
def code_stamp(cache_name: str) -> str:
    """From sizes and times alone, since every hook call pays for it."""
    folders, libraries = MADE_BY[cache_name]
    paths = [path for folder in folders for path in _sources(os.path.join(PACKAGE, folder))]
    paths += filter(None, map(_file_of, libraries))
    versions = sorted((status.st_size, status.st_mtime_ns) for status in map(os.stat, paths))
    return fingerprint(sys.version, sqlite3.sqlite_version, versions)


def _file_of(library: str) -> str | None:
    """Where an import would find it. Loading `importlib` to ask would take longer than the whole stamp."""
    for finder in sys.meta_path:
        spec = finder.find_spec(library, None)
        if spec:
            return spec.origin
    return None


def _sources(folder: str) -> list[str]:
    paths = []
    for entry in os.scandir(folder):
        if not entry.is_dir():
            paths.append(entry.path)
        elif entry.name != "__pycache__":
            paths += _sources(entry.path)
    return paths
