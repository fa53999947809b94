"""The model's weights, as tools/quality/fit_meaning.py writes them."""

WEIGHTS = {
    "prompt": {
        "ahead": 3.57,
        "behind": 5.73,
        "bias": -1.08,
        "passage": 1.25,
        "words": 0.79,
    },
    "tool": {
        "ahead": 1.52,
        "behind": 5.54,
        "bias": -0.55,
        "passage": 0.67,
        "words": 0.67,
    },
}
