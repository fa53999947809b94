"""Checking a rule that a person or a model wrote, before it is saved: on its examples, and on the past."""
