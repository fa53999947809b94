"""Pieces of patterns for the names of secrets, and for the values that follow them."""

GAP = r"[ \t]{0,40}+"
QUOTE = r"""\\?["']?"""
QUOTED = r""""{3}([^"\n]{1,4000}+)"{3}|\\"([^"\n\\]{1,4000}+)\\"|"((?:[^"\n\\]|\\.){1,4000})"|'([^'\n]{1,4000}+)'"""
# An unquoted value stops before a closing mark, the next field or Chinese prose.
BARE = r"((?:[!#-%(-+\--:<-\[\]-_a-~À-ÿ]++|[,;&](?![\w -]{1,30}=)(?=\w))*+)"
VALUE = rf"""(?:{QUOTED}|["']?{BARE})"""

PASSWORD = r"pass(?:word|wd|phrase|wort|code)|kennwort"
KEY = r"(?:api|access|secret|private|signing|encryption|master|license|account|auth|app|client|subscription)[_ -]?key"
# It opens with the first and second letters of its names, which rule out most places in a text at once.
NAME = rf"(?=[aceklmpst][aceilnopru])(?:{PASSWORD}|{KEY}(?:[_-]data)?|secret|token|credentials?|schlüssel)"
ASSIGN = rf"{QUOTE}\]?(?:\*\*)?{GAP}(?::=|=>|=(?!=)|:(?!:|\d{{1,6}}:)(?: str =|\*\*)?|：){GAP}"
