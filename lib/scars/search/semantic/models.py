"""From a model's name or folder to a copy that is ready to run."""

from __future__ import annotations

import importlib.util
import os
import shlex
import sys
from collections.abc import Callable

from scars.base import ScarsError
from scars.base.ids import fingerprint
from scars.base.places import expand

EXTRA = ("ctranslate2", "huggingface_hub", "ml_dtypes", "numpy", "safetensors", "tokenizers")
NEEDED = ("config.json", "model.safetensors", "tokenizer.json")
OPTIONAL = ("1_Pooling/config.json", "config_sentence_transformers.json")
FORMAT = 1
Say = Callable[[str], None]


def require_extra() -> None:
    if not all(map(importlib.util.find_spec, EXTRA)):
        from importlib.metadata import requires

        wanted = shlex.join(line.partition(";")[0] for line in requires("scars") or () if "semantic" in line)
        raise ScarsError(
            f"the `semantic` extra is not installed; run `{shlex.quote(sys.executable)} -m pip install {wanted}`"
            f" (under pipx: `pipx inject scars {wanted}`)"
        )


def prepared(name: str, announce_download: Say | None = None) -> str:
    """The folder of the ready copy. Only with `announce_download` is a missing one fetched and made."""
    require_extra()
    from huggingface_hub.constants import HF_ASSETS_CACHE

    source = _own_folder(name)
    weights = source and os.stat(os.path.join(source, "model.safetensors"))
    identity = (source, weights.st_size, weights.st_mtime_ns) if weights else name
    target = os.path.join(HF_ASSETS_CACHE, "scars", fingerprint(identity, FORMAT))
    if os.path.isdir(target):
        return target
    if not announce_download:
        raise ScarsError(f"the model {name} is not set up yet; run `scars search --semantic WORDS` once")
    announce_download(f"setting up the model {name}, which happens once")
    _prepare(name, source or _downloaded(name), target)
    return target


def _own_folder(name: str) -> str | None:
    """Never one relative to the working directory, where a repository could put a model of its own."""
    if not name.startswith(("/", "~", "$", ".")):
        return None
    folder = expand(name)
    if not os.path.isabs(folder):
        raise ScarsError(f"the model folder {name} must be named by its full path in the settings")
    _require_files(name, folder)
    return os.path.realpath(folder)


def _require_files(name: str, folder: str) -> None:
    missing = [file for file in NEEDED if not os.path.isfile(os.path.join(folder, file))]
    if missing:
        raise ScarsError(f"the model {name} has no {', '.join(missing)}; check `semantic` in your settings")


def _downloaded(name: str) -> str:
    from huggingface_hub import snapshot_download

    try:
        folder = str(snapshot_download(name, allow_patterns=[*NEEDED, *OPTIONAL]))
    except Exception as error:  # the hub's own, its HTTP client's, or the disk's
        cause = str(error).strip().partition("\n")[0]
        remedy = "check the name and the network, or name a folder under `semantic` in your settings"
        raise ScarsError(f"the model {name} could not be downloaded ({cause}); {remedy}") from None
    _require_files(name, folder)
    return folder


def _prepare(name: str, source: str, target: str) -> None:
    from pathlib import Path
    from tempfile import TemporaryDirectory

    from scars.search.semantic.convert import convert

    os.makedirs(os.path.dirname(target), exist_ok=True)
    with TemporaryDirectory(dir=os.path.dirname(target)) as scratch:
        made = Path(scratch, "model")
        made.mkdir()
        try:
            convert(Path(source), made)
            made.rename(target)
        except Exception as error:  # each library has its own for a file that it cannot read
            if not os.path.isdir(target):  # else another process was quicker
                raise ScarsError(f"the model {name} cannot be used ({error}); see docs/semantic.md") from None
