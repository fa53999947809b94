"""Typed records, the clock, ids and files: what every feature rests on."""
