"""Passages, queries, and how well one answers the other."""
