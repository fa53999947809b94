"""Markdown and lesson files, ours and other tools': reading, writing, importing and merging them."""
