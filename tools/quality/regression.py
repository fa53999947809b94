"""A logistic regression in which each weight may be held to one sign, and is drawn towards a prior."""

from typing import NamedTuple

import numpy as np

SWEEPS = 60


class Example(NamedTuple):
    kind: str
    features: dict
    wanted: bool
    weight: float = 1.0


def fit(examples, prior, shrinkage, signs=None):
    """Newton steps, one weight at a time. `signs` gives a feature's name +1, -1, or 0 if it is free."""
    cells = {"bias": [(row, 1.0) for row in range(len(examples))]}
    for row, example in enumerate(examples):
        for name, value in example.features.items():
            cells.setdefault(name, []).append((row, value))
    columns = {name: (np.array(found)[:, 0].astype(int), np.array(found)[:, 1]) for name, found in cells.items()}
    wanted = np.array([example.wanted for example in examples], dtype=float)
    importance = np.array([example.weight for example in examples])
    weights = dict.fromkeys(sorted(columns), 0.0)
    totals = np.zeros(len(examples))
    for name in list(weights) * SWEEPS:
        rows, values = columns[name]
        pull = 0 if name == "bias" else shrinkage
        chance = 1 / (1 + np.exp(-totals[rows]))
        slope = pull * (weights[name] - prior.get(name, 0)) + (importance[rows] * (chance - wanted[rows])) @ values
        curve = pull + (importance[rows] * chance * (1 - chance)) @ values**2
        new = weights[name] - np.clip(slope / curve, -1, 1)
        if name != "bias" and (signs(name) if signs else 1) * new < 0:
            new = 0.0
        totals[rows] += (new - weights[name]) * values
        weights[name] = float(new)
    return {name: round(weight, 2) for name, weight in weights.items() if round(weight, 2)}


def as_source(weights, fitter):
    lines = [f'"""The model\'s weights, as tools/quality/{fitter} writes them."""', "", "WEIGHTS = {"]
    for kind, table in weights.items():
        lines += [f'    "{kind}": {{', *(f'        "{name}": {weight},' for name, weight in table.items()), "    },"]
    return "\n".join([*lines, "}", ""])
