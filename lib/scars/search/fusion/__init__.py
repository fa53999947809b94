"""Joining what a model makes of two texts with what their words say."""
