"""What the bridges share: their job, their output, and what a similarity is worth."""

from __future__ import annotations

import json
import math
import os
import shlex
import sys
from collections.abc import Callable
from typing import Any

Record = dict[str, Any]
DOCUMENTS = 100
# Every model has its own idea of "not similar", from 0 to 0.8. A question that no memory answers shows this one's.
UNRELATED = "Which purple giraffe yodels to seventeen teapots?"
RELATED_MARGIN = 0.3
STEEPNESS = 10


def similarity_rank(similarity: float, unrelated: list[float]) -> float:
    floor = min(0.99, sum(unrelated) / len(unrelated))
    return 1 / (1 + math.exp(STEEPNESS * (RELATED_MARGIN - max(0, similarity - floor) / (1 - floor))))


def serve(find: Callable[[Record, str], list[Record]], extra: str, packages: str) -> None:
    os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1", ANONYMIZED_TELEMETRY="False")
    hits, sys.stdout = sys.stdout, sys.stderr  # libraries print
    try:
        found = find(json.loads(sys.argv[1]), sys.stdin.buffer.read().decode().strip())
    except ImportError as error:
        sys.exit(
            f"{error.name or packages} is not installed: run `{shlex.quote(sys.executable)} -m pip install {packages}`"
            f" (under pipx: `pipx inject scars {packages}`), or set backend.{extra}.python to a Python that has it"
        )
    except Exception as error:  # whatever the library raises, as the one line that scars reports
        sys.exit(" ".join(f"{type(error).__name__}: {error}".split()))
    hits.writelines(json.dumps(hit) + "\n" for hit in found)
