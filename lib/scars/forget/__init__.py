"""Forgetting: the one thing that rewrites the log."""
