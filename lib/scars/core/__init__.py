"""Pure functions over records: no files, no clock, no randomness of their own."""
