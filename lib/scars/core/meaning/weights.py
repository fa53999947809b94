WEIGHTS = {
    k: {"bias": -2.0, "words": 0.7, "whole": 1.0, "passage": 1.0, "ahead": 3.0, "behind": 8.0}
    for k in ("prompt", "tool")
}
