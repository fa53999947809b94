"""The cache of the Markdown files: lessons for `scan`, passages for `search`."""
