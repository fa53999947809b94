"""Matching and searching by meaning. Only `models` can be imported without the `semantic` extra."""
