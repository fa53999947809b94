"""The model's weights, as tools/quality/fit_meaning.py writes them."""

WEIGHTS = {
    "prompt": {
        "ahead": 3.13,
        "behind": 6.12,
        "bias": -1.73,
        "passage": 1.83,
        "words": 0.82,
    },
    "tool": {
        "ahead": 1.6,
        "behind": 4.94,
        "bias": -0.52,
        "passage": 0.03,
        "whole": 0.35,
        "words": 0.76,
    },
}
