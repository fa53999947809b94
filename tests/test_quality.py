"""The labelled sets, scored through the real commands, must not fall below these floors.

Each floor is a little under what `make eval` prints. Whoever lowers one says why, and updates docs/quality.md.
"""

import importlib
from pathlib import Path

import pytest

# The least F1, and the greatest share of false alarms.
REMINDERS = {
    "tooling": (0.80, 0.05),
    "web": (0.80, 0.03),
    "cloud": (0.81, 0.03),
    "apps": (0.80, 0.06),
    "lab": (0.76, 0.08),
    "office": (0.79, 0.04),
}
# The least precision and recall.
DETECTION = {"correction": (0.90, 0.86), "feature_request": (0.92, 0.80)}


@pytest.fixture
def tool(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "tools/quality")
    return importlib.import_module


@pytest.mark.parametrize("name", REMINDERS)
def test_reminders(tool, name):
    least_f1, most_alarms = REMINDERS[name]
    rates = tool("labelled").reminder_rates(tool("score").reminders(name))
    assert rates["f1"] >= least_f1, rates
    assert rates["false_alarms"] <= most_alarms, rates
    assert rates["deserved"] >= 0.95 * rates["pauses"] > 0, rates


def test_detection(tool):
    found = {kind: rates for kind, *rates in tool("score").detection(tool("labelled").DATA / "triggers.jsonl")}
    for kind, floors in DETECTION.items():
        assert all(rate >= floor for rate, floor in zip(found[kind], floors, strict=True)), found
