"""What speaks for and against one lesson in one situation, as named numbers."""

from __future__ import annotations

from math import log1p

from scars.core.words import is_han

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.core.matching.situation import Situation
    from scars.core.records import Record

# The fields of a lesson that hold a word.
KEYWORD, AREA, TITLE, CONTEXT, CODE, BODY = 1, 2, 4, 8, 16, 32
USUAL_WORDS = 25  # a longer text shares words with any lesson by chance

_ASKS = (
    *("what is", "what's", "what does", "what are", "who ", "how many", "how much", "which ", "explain", "summari"),
    *("was ist", "was sind", "was bedeutet", "wer ", "wie viel", "wofür", "welche", "erklär", "does ", "is ", "where "),
)
_WONDERS = (
    "difference",
    "stand for",
    "unterschied",
    *("区别", "什么是", "是什么", "多少", "意思", "讲讲", "解释", "哪些"),
)
_LANGUAGES = frozenset(("python", "javascript", "rust", "go", "jvm", "ruby", "php", "dotnet", "native"))
_KINDRED = (
    {"cloud", "infrastructure", "kubernetes", "container", "network", "system", "monitoring"},
    {"data", "learning", "python"},
    {"data", "database"},
    {"git", "ci"},
    {"security", "network"},
)
_VERBS = """delete clean discard change update rename move copy overwrite stop restart skip force send upload generate
increase decrease deploy publish rollback reset backup restore install build sync commit push merge rebase amend
migration format schedule drain flash train rotate"""
_DEEDS = frozenset(f"#{concept}" for concept in _VERBS.split())
_PROSE = (".md", ".txt", ".rst", ".adoc", ".po", ".csv")


class Evidence:
    """`features` feed the model; `why` names them for people; `rule` is set when the author's own trigger is met."""

    __slots__ = ("features", "keyed", "rule", "safe", "why")

    def __init__(self) -> None:
        self.features: dict[str, float] = {}
        self.why: list[str] = []
        self.keyed: set[str] = set()  # the concepts of the keywords that were met
        self.rule = ""  # "shows" or "sure"
        self.safe = False  # the action is what the lesson recommends, or a dry run

    def note(self, feature: str, value: float = 1.0, why: str = "") -> None:
        if value > self.features.get(feature, 0):
            self.features[feature] = value
        if why and why not in self.why:
            self.why.append(why)


def evidence(situation: Situation, profile: Record) -> Evidence:
    found = Evidence()
    wanted = profile["action"]
    hits = _keywords(found, situation, profile)
    if situation.target:
        _file(found, situation, profile)
    if situation.shapes:
        from scars.core.matching.command_evidence import command_evidence

        command_evidence(found, situation, profile, hits)
    if situation.kind != "look":
        _code(found, situation, profile)
    _shared_words(found, situation, profile)
    _topics(found, situation, profile)
    if situation.kind == "prompt":
        found.note("asks", situation.text.startswith(_ASKS) or any(sign in situation.text for sign in _WONDERS))
        found.note("question", any(sign in situation.text for sign in ("?", "？", "吗", "怎么")))
    elif wanted:
        found.note("same_action" if wanted == situation.kind.replace("look", "read") else "other_action")
    found.note("does_something", not _DEEDS.isdisjoint(situation.concepts))
    found.note("no_keywords", "keywords" not in profile)
    _own_keywords(found, situation, profile, hits)
    return found


def _keywords(found: Evidence, situation: Situation, profile: Record) -> list[list[str]]:
    """Returns the concepts of each keyword that is there word for word."""
    hits, distinct = [], set()
    for text, words, concepts, telling in profile.get("keywords", ()):
        if situation.kind == "exec" and (" -" in text or text.endswith(" .")):
            continue  # its shape decides
        if _holds(situation, words):
            hits.append(concepts)
            distinct.add(tuple(concepts))
            found.note("rare_keyword", telling >= 0.7 and len(words) == 1)
            found.note("keyword", telling, f"keyword: {text}")
        elif concepts and situation.concepts.issuperset(concepts):
            found.note("keyword_reworded", telling, f"like keyword: {text}")
            distinct.add(tuple(concepts))
    found.keyed = {concept for concepts in distinct for concept in concepts}
    found.note("more_keywords", min(2, len(distinct) - 1))
    return hits


def _holds(situation: Situation, words: list[str]) -> bool:
    if len(words) == 1 and words[0] in situation.fragments:
        return True
    return (
        f"{'' if is_han(words[0][0]) else ' '}{' '.join(words)}{'' if is_han(words[-1][0]) else ' '}" in situation.row
    )


def _own_keywords(found: Evidence, situation: Situation, profile: Record, hits: list[list[str]]) -> None:
    """However everyday its keywords are, a lesson fires on all of them, and on a text that says little else."""
    if not hits or found.rule or found.safe or situation.kind == "look" or "other_action" in found.features:
        return
    said = situation.concepts
    mostly = 2 * len(said.intersection(concept for concepts in hits for concept in concepts)) >= len(said)
    mostly &= len(said) <= 4 and {"asks", "product_talk"}.isdisjoint(found.features) and not situation.shapes
    if mostly or len(hits) == len(profile["keywords"]):
        found.rule = "shows"


def _shared_words(found: Evidence, situation: Situation, profile: Record) -> None:
    bag = profile.get("bag", {})
    shared: dict[str, tuple[int, float]] = {}
    for word, concept, _, _ in situation.senses:
        if entry := bag.get(concept):
            weight = (entry >> 6) / (100 if word in bag else 125)
            shared[concept] = max(shared.get(concept, (0, 0)), (entry & 63, weight))
    if not shared:
        return
    by_chance = max(1, len(situation.concepts) / USUAL_WORDS) ** 0.5
    weights = sorted((weight for _, weight in shared.values()), reverse=True)
    for name, fields in (("keyword", KEYWORD), ("area", AREA), ("code", CODE), ("heading", TITLE | CONTEXT)):
        found.note(f"{name}_words", log1p(sum(w for mask, w in shared.values() if mask & fields) / by_chance))
    found.note("all_words", log1p(sum(weights) / by_chance))
    found.note("further_words", log1p(sum(weights[1:]) / by_chance))
    support = sum(weight for concept, (_, weight) in shared.items() if concept not in found.keyed)
    found.note("keyword_alone", bool(found.keyed) * max(0, 1 - 2 * support))
    found.note("action_covered", sum(min(1, 2 * weight) for weight in weights) / (len(situation.concepts) + 1))
    found.note(
        "heading_covered",
        sum(w for m, w in shared.values() if m & (TITLE | CONTEXT)) / (profile.get("gist", 0) + 1) / by_chance,
    )
    found.note("named", max([shared[sense[1]][1] for sense in situation.named if sense[1] in shared], default=0))
    deed = any(mask & ~BODY for concept, (mask, _) in shared.items() if concept in _DEEDS)
    found.note(
        "deed_and_thing", deed * max([w for concept, (_, w) in shared.items() if concept not in _DEEDS], default=0)
    )
    found.note("best_word", max([w for mask, w in shared.values() if mask & ~BODY], default=0))
    best = sorted(shared, key=lambda concept: -shared[concept][1])[:5]
    found.why.append("words: " + ", ".join(concept.lstrip("#") for concept in best))


def _topics(found: Evidence, situation: Situation, profile: Record) -> None:
    own = profile.get("topics", {})
    agreement = max([weight * own.get(topic, 0) for topic, weight in situation.topics.items()], default=0)
    found.note("same_topic", agreement)
    foreign = {topic: weight for topic, weight in situation.topics.items() if topic not in own}
    found.note("other_topic", max([w for t, w in foreign.items() if t not in _LANGUAGES], default=0) * (1 - agreement))
    found.note(
        "kindred_topic", any(not kin.isdisjoint(own) and not kin.isdisjoint(situation.topics) for kin in _KINDRED)
    )
    found.note("other_language", not _LANGUAGES.isdisjoint(own) and not _LANGUAGES.isdisjoint(foreign))
    found.note("product_talk", max(foreign.get("screen", 0), foreign.get("prose", 0)))
    found.note("topic_absent", 0 if agreement else max(own.values(), default=0))


def _code(found: Evidence, situation: Situation, profile: Record) -> None:
    for role, text in profile.get("code", ()):
        if text in situation.text and _stands_alone(text, situation.text):
            found.note(f"{role}_code", min(1, len(text) / 8), f"quotes: {text}" if role == "mistake" else "")
        elif role == "keyword":
            found.note("code_absent")
    if "keyword_code" in found.features:
        found.features.pop("code_absent", None)


def _stands_alone(piece: str, text: str) -> bool:
    before, _, after = text.partition(piece)
    return not (before[-1:] + piece[0]).replace("_", "a").isalnum() * bool(before) and not (
        after and (piece[-1] + after[0]).isalnum()
    )


def _file(found: Evidence, situation: Situation, profile: Record) -> None:
    target, wanted = situation.target, profile["action"]
    applies = wanted == "read" if situation.kind == "look" else wanted in (None, "write")
    for role, glob in profile.get("files", ()):
        if not matches_path(glob, target):
            found.note("file_absent", role == "keyword" and [role, glob.lstrip("*")] not in profile.get("code", ()))
            continue
        found.note(f"{role}_file", why=f"file: {glob}")
        # A lesson that also names code is about that code in the file, not about the file.
        narrower = situation.text and [text for role, text in profile.get("code", ()) if role == "keyword"]
        if applies and (
            role == "pattern" or (role == "keyword" and (not narrower or any(t in situation.text for t in narrower)))
        ):
            found.rule = "sure"
    if "keyword_file" in found.features:
        found.features.pop("file_absent", None)
    elif not {"mistake_file", "pattern_file"}.intersection(found.features):
        found.note("prose_file", target.endswith(_PROSE) or "i18n/" in target or "locale" in target)


def matches_path(glob: str, path: str) -> bool:
    """A glob may begin at any folder, and `*` crosses folders."""
    if set(glob).isdisjoint("*?["):
        return f"/{path}/".find(f"/{glob.strip('/')}/") >= 0
    if glob[0] == "*" and set(glob[1:]).isdisjoint("*?["):
        return path.endswith(glob[1:])
    from fnmatch import fnmatchcase

    return fnmatchcase("/" + path, "*/" + glob.lstrip("/").replace("**/", "*"))
