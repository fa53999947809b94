"""Plain words → rules, with no model. One reader serves the user's messages and the lines of CLAUDE.md.

Only a clause of which every word is understood becomes a rule: an unknown word may be a condition that no program can
check. The steps are tokens.py (words → parts), clauses.py, then bans.py and duties.py (the forms).
"""
