"""Running a prepared model: texts → vectors, or a query and texts → scores."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from typing import Any

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from scars.base import ScarsError
from scars.base.files import read_clean

Floats = NDArray[np.float32]
MAX_TOKENS = 256
MAX_CHARS = 2000
THREADS = min(4, os.cpu_count() or 1)
_tokenizers: dict[int, Tokenizer] = {}  # models of one family share theirs, which is the slowest part to load


class Model:
    """It loads on first use. Past `deadline`, a time.monotonic() value, each further step raises TimeoutError."""

    def __init__(self, folder: str, deadline: float | None = None) -> None:
        self.folder, self.deadline = folder, deadline
        self.traits = self._loaded(lambda: json.loads(read_clean(os.path.join(folder, "traits.json"))))

    def vectors(self, texts: Sequence[str], role: str = "passage") -> Floats:
        """A row of length 1 for each text. `role` is `query` or `passage`."""

        def pooled(output: Any) -> Floats:
            tokens = np.array(output.last_hidden_state)[0]
            row: Floats = tokens[0] if self.traits["first_token"] else tokens.mean(axis=0)
            return row / np.linalg.norm(row)

        return np.array(self._run([[self.traits[role] + text] for text in texts], pooled), np.float32)

    def closeness(self, rows: Floats, vector: Floats) -> Floats:
        """Cosines, scaled so that strangers get 0, and a request and its answer 1."""
        far, near = self.traits["scale"]
        scaled: Floats = (rows @ vector - far) / (near - far)
        return scaled

    def scores(self, query: str, texts: Sequence[str]) -> list[float]:
        """A cross-encoder's log-odds that each text answers the query."""
        *weights, bias = self.traits["head"]
        pairs = [[query, text] for text in texts]
        return self._run(pairs, lambda output: float(np.array(output.pooler_output)[0] @ weights) + bias)

    def _run(self, inputs: list[list[str]], read: Callable[[Any], Any]) -> list[Any]:
        """One input at a time: in a batch, a text's numbers would depend on the texts beside it."""
        tokenizer, encoder = self._tokenizer, self._encoder

        def run(texts: list[str]) -> Any:
            self.check_time()
            tokens = tokenizer.encode(*(text[:MAX_CHARS].encode(errors="replace").decode() for text in texts))
            return read(encoder.forward_batch([tokens.ids], token_type_ids=[tokens.type_ids]))

        with ThreadPoolExecutor(THREADS) as pool:
            return list(pool.map(run, inputs))

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        key = self.traits["tokenizer"]
        if key not in _tokenizers:
            _tokenizers[key] = self._loaded(partial(Tokenizer.from_file, os.path.join(self.folder, "tokenizer.json")))
            _tokenizers[key].no_padding()
            _tokenizers[key].enable_truncation(MAX_TOKENS)
        return _tokenizers[key]

    @cached_property
    def _encoder(self) -> Any:
        options = {"compute_type": "auto", "inter_threads": THREADS, "intra_threads": 1}
        return self._loaded(lambda: ctranslate2.Encoder(self.folder, **options))

    def _loaded(self, load: Callable[[], Any]) -> Any:
        self.check_time()
        try:
            return load()
        except Exception as error:  # tokenizers raises nothing narrower
            raise ScarsError(f"the model in {self.folder} is damaged ({error}); delete that folder") from None

    def check_time(self) -> None:
        if self.deadline is not None and time.monotonic() > self.deadline:
            raise TimeoutError
