"""Is a plain word after "password" the password itself, or something that is said about it?

Few texts raise the question, so these lists are loaded only then.
"""

from __future__ import annotations

from scars.language.plain_words import EVERYDAY, FILLER
from scars.language.words import stem

# Remarks on a password, and the nouns that it forms compounds with. Those with a telling ending need no place here.
_ABOUT_IT = """
absent ascii alphanumeric alone bogus basic blank built cheap chosen cleartext complex constant corrupt dead dumb
dynamic else equal fake false forbidden fresh frozen garbage generic gibberish global hard held hidden huge illegal
insecure intact invalid irrelevant junk legacy lengthy local lowercase meant mine neither nonsense normal nowhere null
numeric obsolete odd opaque optional ours overkill overridden overwritten perfect plain plaintext present private public
random raw redundant rubbish safe secure shown silly somewhere stale static stolen strange strict strong stuck stupid
taken theirs there therefore tiny toast tricky unicode unique unknown unsafe unset uppercase valid weak weird worse
worst written yours anywhere elsewhere everywhere
access age argument attempt attribute auth box cache callback challenge checker column command complexity component
confirm credential database dialog element email entropy entry endpoint error expire expiry flag flow form format
gate generator grant grants guard handler hash hashes hasher helper hint history key label leak length link lock
lockout login logins logon manager match meter mismatch mode module pair param parameter placeholder policy policies
prompt property provider recovery reset retry reuse route rule rules salt scheme screen secret service signin step
storage store strength string toggle token tool validator variable vault verifier widget argon bcrypt scrypt stdin
stdout stderr disk null none logs console true
abgelaufen alt anders bekannt bereits egal falsch geheim korrekt kurz leer nirgends noch pflicht schlecht schwach
sicher stark teil unbekannt unsicher veraltet verloren vorhanden weg
"""
_KNOWN = EVERYDAY | FILLER | set(map(stem, _ABOUT_IT.split()))
_ENDINGS = (
    *("ed", "ing", "ly", "able", "ible", "less", "ous", "ful", "ive", "ical", "ial", "ual", "ary", "ory", "ient"),
    *("tent", "dent", "ific", "tion", "sion", "ment", "ness", "ity", "ance", "ence", "proof", "like"),
    *("end", "lich", "iert", "ig", "isch", "bar", "los", "ung"),
)


def is_remark(word: str) -> bool:
    """`wrong`, `stored`, `case-insensitive` or `manager`, as opposed to `swordfish`."""
    last = word.lower().rpartition("-")[2]
    participle = last.startswith(("ge", "ver", "ent")) and last.endswith(("t", "en"))  # German
    return word.isupper() or last.endswith(_ENDINGS) or participle or stem(last) in _KNOWN
