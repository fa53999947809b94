"""Lesson files, ours and other tools': reading and writing them."""
