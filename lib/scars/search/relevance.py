"""How well a passage answers a query, as a rank in 0 to 1 that means the same in any memory.

Evidence is counted in rare words: a word that the passage shares with the query, and that hardly another passage has,
is worth about 1. The rank is 0.5 where the evidence reaches a bar, and the bar rises with the length of the query,
since a long one shares some words with anything.
"""

from __future__ import annotations

import math
from itertools import pairwise

from scars.language import word_list
from scars.language.plain_words import EVERYDAY, FILLER, PARTICLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from scars.base.records import Candidate
    from scars.search.query import Query

    Shares = Mapping[str, float]  # query term → how fully something has it

# A small memory is weighed as if it had this many more passages, with only everyday words in them.
UNSEEN_PASSAGES = 1000
EVERYDAY_SHARE = 0.02  # of those passages, that hold any one everyday word
EVERYDAY_WORTH = 0.7
SLIGHT_WORTH = 0.25  # of a filler word

# What a term counts for, by where it stands.
OWN = 0.7  # in the passage
NEARBY = 0.42  # within two passages of it
ASKED_BEFORE = 0.3  # in a question just before it
IN_FILE = 0.6  # all over its file
USUAL_FILE = 25  # passages
ONCE_IN_FILE = 0.45  # what `in_file` gives for one mention

# What is added to a passage's evidence.
PAIR = 0.1  # two terms stand in the query's order
LABEL = 0.5  # a term is its label
TELLS_WHEN = 0.4  # the query asks "when", and it names a time
QUESTION = -0.08  # it is a question
PLACE = -0.03  # it comes late in its file
NAMED_DAY = 0.3  # it is of a day that the query names
OTHER_DAY = -0.9
LAYER_BONUS = {"lessons": 0.1, "memory": 0.1, "insights": 0.05, "archive": -0.1}

BAR = 0.82  # for a query of one rare word
BAR_GROWTH = 0.39  # the power of the query's worth by which it rises
STEEPNESS = 3.0
TIME_WORDS = frozenset(word_list("search", "time"))


def worth(term: str, holders: int, passages: int) -> float:
    """1 for a term that one passage has, falling towards 0 for one that they all have."""
    total = passages + UNSEEN_PASSAGES
    is_plain = term in EVERYDAY or (len(term) < 3 and term.isascii())
    all_holders: float = min(passages, holders)
    if is_plain:
        all_holders += EVERYDAY_SHARE * UNSEEN_PASSAGES
    rarity = math.log(total / (all_holders or 1)) / math.log(total)
    if term in FILLER or not PARTICLES.isdisjoint(term):
        return rarity * SLIGHT_WORTH
    if is_plain:
        return rarity * EVERYDAY_WORTH
    return rarity


def shares(held: Iterable[str], forms: Mapping[str, tuple[str, float]]) -> dict[str, float]:
    """`forms` maps an index term to the query term that it stands for, and how closely."""
    return dict(sorted(forms[term] for term in forms.keys() & held))


def in_file(holders: float, passages: int = USUAL_FILE) -> float:
    """How much a file is about a term. A long file mentions everything, so there it takes more."""
    return holders / (holders + 1.2 * max(1, passages / USUAL_FILE))


def evidence(query: Query, worths: Shares, passage: Candidate) -> float:
    own, held, text = passage["own"], passage["terms"], passage["text"]
    total: float = LAYER_BONUS.get(passage["layer"], 0.0) + PLACE * math.log1p(min(passage["place"], USUAL_FILE))
    for term, value in worths.items():
        has = own.get(term, 0)
        around = NEARBY * passage["nearby"].get(term, 0) + ASKED_BEFORE * passage["before"].get(term, 0)
        about = max(passage["file"].get(term, 0), has * ONCE_IN_FILE)
        total += value * (OWN * has + (1 - has) * around + IN_FILE * about)
    if len(own) > 1:
        total += PAIR * len(query.pairs.intersection(pairwise(term for term in held if term not in FILLER)))
    if held and held[0] in own and held[0] not in EVERYDAY and _is_labelled(text):
        total += LABEL
    if query.asks_when:
        total += TELLS_WHEN * (-0.5 if TIME_WORDS.isdisjoint(held) else 0.5)
    if passage["day"] is not None:
        total += OTHER_DAY + (NAMED_DAY - OTHER_DAY) * passage["day"]
    return total + (QUESTION if text.endswith(("?", "？")) else 0)


def _is_labelled(text: str) -> bool:
    """`Postgres: on port 5433` is about Postgres."""
    return text[:30].partition(" ")[0].rstrip("*").endswith(":") or "：" in text[:8]


def rank(found: float, asked: float) -> float:
    """From a passage's evidence, and the worth of all the query's terms."""
    bar = BAR * math.pow(max(asked, 0.8), BAR_GROWTH)
    return 1 / (1 + math.exp(STEEPNESS * (1 - found / bar)))


def favoured(rank: float, odds: float) -> float:
    """The rank with its odds multiplied, by a source's own opinion of the passage."""
    return rank * odds / (rank * odds + 1 - rank)
