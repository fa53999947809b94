"""Lesson → memory → skill, and back."""
