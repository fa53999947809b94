"""Words: how text is cut into terms, and the word lists of each language."""
