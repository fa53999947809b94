"""The ratios of an earlier run, which no row may exceed by more than a tenth."""

import json
from pathlib import Path

FILE = Path(__file__).with_name("ratios.json")
TOLERANCE = 1.1


def _ratios():
    """By row, then by baseline: without MemoryHooker, some rows have another."""
    return json.loads(FILE.read_text("utf-8")) if FILE.exists() else {}


def is_worse(name, row):
    return row.ratio > _ratios().get(name, {}).get(row.against, row.ratio) * TOLERANCE


def record(name, row):
    ratios = _ratios()
    ratios.setdefault(name, {})[row.against] = float(f"{row.ratio:.3g}")
    lines = (f"{json.dumps(key, ensure_ascii=False)}: {json.dumps(ratios[key])}" for key in sorted(ratios))
    FILE.write_text("{\n  " + ",\n  ".join(lines) + "\n}\n", "utf-8")
