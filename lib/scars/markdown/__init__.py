"""Markdown as people write it: front matter, headings, marked blocks, dates and passages."""
