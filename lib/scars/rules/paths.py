"""Globs, and whether a file fits one. A path is relative to the project, or absolute if it lies outside."""

from __future__ import annotations

import os
import re
from functools import lru_cache

MAX_ALTERNATIVES = 100  # of one glob with braces
_WILDCARDS = frozenset("*?[")


def fits_path(glob: str, path: str) -> bool:
    """A glob may begin at any folder unless it begins with `/`; `*` crosses folders; a folder covers its files.

    Only a glob that begins with `/` or `~` means a file outside the project.
    """
    if path.startswith("/") and not glob.startswith(("/", "~")):
        return False
    subject = "/" + path.lower().lstrip("/")
    return any(_fits(each, subject) for each in alternatives(glob))


def lies_below(glob: str, folder: str) -> bool:
    """Whether a glob names files in that very folder, or further down."""
    return any(each.lstrip("/").startswith(folder.lower() + "/") for each in alternatives(glob))


@lru_cache(maxsize=4096)
def alternatives(glob: str) -> list[str]:
    """In one spelling, and without braces: `./*.{TS,tsx}` → `*.ts`, `*.tsx`."""
    glob = os.path.expanduser(glob).lower().removeprefix("./").rstrip("/")
    if "{" not in glob:
        return [glob]
    globs = [""]
    for at, piece in enumerate(re.split(r"\{([^{}]*)\}", glob)):
        endings = piece.split(",") if at % 2 else [piece]
        globs = [start + ending.strip() for start in globs for ending in endings][:MAX_ALTERNATIVES]
    return globs


def fits_glob(glob: str, text: str) -> bool:
    """All of `text`, with brackets read as themselves (`[id].tsx`) or as a choice of letters."""
    if "?" not in glob and _fits_stars(glob, text):
        return True
    if "?" not in glob and "[" not in glob:
        return False
    from fnmatch import fnmatchcase  # it compiles a regex, which the usual glob does without

    return fnmatchcase(text, glob)


def surest_part(glob: str) -> str:
    """One of the `parts` of any path that fits: the glob's last plain name, else its extension, else ""."""
    names = glob.split("/")
    plain = [name for name in names if name and _WILDCARDS.isdisjoint(name)]
    if plain:
        return plain[-1]
    _, dot, extension = names[-1].rpartition(".")
    return dot + extension if dot and _WILDCARDS.isdisjoint(extension) else ""


def plain_part(glob: str) -> str:
    """The longest run of characters that any text which fits must hold."""
    before_a_class = glob.partition("[")[0]
    return max(before_a_class.replace("**/", "*").replace("?", "*").split("*"), key=len)


def parts(path: str) -> list[str]:
    names = path.lower().split("/")
    return ["", *names, *("." + name.rpartition(".")[2] for name in names if "." in name)]


def _fits(glob: str, subject: str) -> bool:
    whole = glob if glob.startswith("/") else f"*/{glob}"
    forms = [whole.replace("/**/", "/*/"), whole.replace("/**/", "/")] if "/**/" in whole else [whole]
    return any(fits_glob(form, subject) or fits_glob(f"{form}/*", subject) for form in forms)


def _fits_stars(glob: str, text: str) -> bool:
    if "*" not in glob:
        return glob == text
    first, *middle, last = glob.split("*")
    if not text.startswith(first):
        return False
    at = len(first)
    for piece in middle:
        at = text.find(piece, at)
        if at < 0:
            return False
        at += len(piece)
    return text.endswith(last, at)
