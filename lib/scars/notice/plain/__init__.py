"""Plain words → rules, with no model. One reader serves the user's messages and the lines of CLAUDE.md.

Only a clause of which every word is understood becomes a rule: an unknown word may be a condition that no program can
check. reader.py is the way in. It goes through tokens.py (words → the parts they play), ordering.py and clauses.py,
to the forms: bans.py, with objects.py and conditions.py, and duties.py.
"""
