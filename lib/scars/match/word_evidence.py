"""Evidence from words: the lesson's keywords, the other words that the two share, and their topics."""

from __future__ import annotations

from math import log1p

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.match.records import Keyword, Profile
    from scars.match.score import Evidence
    from scars.match.situation import Situation
    from scars.match.wording import Wording

# Where a word stands in a lesson, as bits.
KEYWORD = 1
AREA = 2
HEADING = 4
CODE = 8
BODY = 16
USUAL_WORDS = 25  # a longer text shares words with any lesson by chance

_LANGUAGES = frozenset(("python", "javascript", "rust", "go", "jvm", "ruby", "php", "dotnet", "native"))


def add_keywords(found: Evidence, situation: Situation, profile: Profile) -> list[Keyword]:
    """Returns those that are there word for word."""
    met = []
    meanings = set()
    for keyword in profile["keywords"]:
        text, telling = keyword["text"], keyword["telling"]
        if situation.kind == "exec" and (" -" in text or text.endswith(" .")):
            continue  # it is a command, and its flags decide
        if situation.wording.holds(keyword["stems"]):
            met.append(keyword)
            found.add("keyword", telling, f"keyword: {text}")
            found.add("rare_keyword", telling >= 0.8 and len(keyword["stems"]) == 1 and len(text) > 4)
        elif keyword["concepts"] and situation.wording.concepts.issuperset(keyword["concepts"]):
            found.add("keyword_reworded", telling, f"like keyword: {text}")
        else:
            continue
        meanings.add(tuple(keyword["concepts"]))
    found.add("more_keywords", min(2, len(meanings) - 1))
    return met


def add_shared_words(found: Evidence, wording: Wording, profile: Profile) -> None:
    bag = profile["bag"]
    rarities: dict[str, int] = {}  # in hundredths: whole numbers add up the same in any order
    for stem, concept, _, _ in wording.senses:
        if concept in bag:
            is_synonym = stem != concept and stem not in profile["stems"]
            rarity = bag[concept][0] * 4 // 5 if is_synonym else bag[concept][0]
            rarities[concept] = max(rarity, rarities.get(concept, 0))
    if not rarities:
        return
    total = sum(rarities.values())
    in_keywords = sum(rarity for concept, rarity in rarities.items() if bag[concept][2] & KEYWORD)
    in_heading = sum(rarity for concept, rarity in rarities.items() if bag[concept][2] & HEADING)
    covered = sum(min(100, 2 * rarity) for rarity in rarities.values())
    size = len(wording.concepts)
    unit = 100 * max(1, size / USUAL_WORDS)
    found.add("further_words", log1p((total - max(rarities.values())) / unit))
    found.add("keyword_words", log1p(in_keywords / unit))
    found.add("heading_share", in_heading / unit / (profile["heading_weight"] + 1))
    found.add("action_covered", covered / 100 / (size + 1))
    found.add("lesson_covered", sum(bag[concept][1] ** 2 for concept in rarities) / 1e4)
    found.add("heading_covered", in_heading / 100 / (profile["heading_weight"] + 1))
    best = sorted(sorted(rarities), key=lambda concept: bag[concept][1], reverse=True)[:5]
    found.why.append("words: " + ", ".join(best).replace("#", ""))


def add_topics(found: Evidence, wording: Wording, profile: Profile) -> None:
    own = profile["topics"]
    agreement = max([weight * own.get(topic, 0) for topic, weight in wording.topics.items()], default=0)
    for topic, weight in wording.topics.items():
        if topic in own or topic in _LANGUAGES:  # most lessons hold in any programming language
            continue
        found.add("other_topic", weight * (1 - agreement))
        if topic in ("screen", "prose"):
            found.add("product_talk", weight)
