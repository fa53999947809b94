"""Developers' words in English, Chinese and German. It is searched in place: a dict would take 2 ms to build.

`[topic]` opens a topic and `[]` holds words of none. Commas part groups of words that mean about the same; the first
names the group. `~` marks a group that has an everyday meaning too (or, under `[]`, one that is less everyday than the
rest). `a_b` is two words in a row, and `.x` a file extension or a program whose name is a common word. A space stands
before every word.
"""

import os

# One file for all languages, since a group holds the words of each.
with open(os.path.join(os.path.dirname(__file__), "thesaurus.txt"), encoding="utf-8") as _file:
    THESAURUS = _file.read()
