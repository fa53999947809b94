"""What speaks for and against one lesson in one situation, as named numbers."""

from __future__ import annotations

from math import log1p

from scars.match.situation import fits_glob

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Record
    from scars.match.situation import Situation
    from scars.match.wording import Wording

# A profile's `bag` gives each word its rarity in hundredths, shifted left past the fields that hold it.
KEYWORD, AREA, HEADING, CODE, BODY = 1, 2, 4, 8, 16
FIELD_BITS = 5
USUAL_WORDS = 25  # a longer text shares words with any lesson by chance

_ASKS = (
    *("what", "who ", "how many", "how much", "which ", "explain", "summari"),
    *("was ist", "was sind", "was bedeutet", "wer ", "wie viel", "wofür", "welche", "erklär", "does ", "is ", "where "),
)
_WONDERS = ("difference", "stand for", "unterschied", "区别", "什么是", "是什么", "多少", "意思", "解释", "哪些")
_QUESTIONS = ("?", "？", "吗", "怎么")
_LANGUAGES = frozenset(("python", "javascript", "rust", "go", "jvm", "ruby", "php", "dotnet", "native"))
_PROSE = (".md", ".txt", ".rst", ".adoc", ".po", ".csv")


class Evidence:
    """`features` feed the model; `why` names them for people; `rule` is set when the author's own trigger is met."""

    __slots__ = ("features", "rule", "why")

    def __init__(self) -> None:
        self.features: dict[str, float] = {}
        self.why: list[str] = []
        self.rule = ""  # "shows" or "sure"

    def note(self, feature: str, value: float = 1.0, why: str = "") -> None:
        if value > self.features.get(feature, 0):
            self.features[feature] = value
        if why and why not in self.why:
            self.why.append(why)

    def any_of(self, *features: str) -> bool:
        return not self.features.keys().isdisjoint(features)


def evidence(situation: Situation, profile: Record) -> Evidence | None:
    """None where the lesson cannot apply, whatever words the two share."""
    found, wording, wanted = Evidence(), situation.wording, profile["action"]
    hits = _keywords(found, situation, profile)
    if situation.path:
        _file(found, situation, profile)
    if situation.shapes:
        from scars.match.command_evidence import command_evidence

        command_evidence(found, situation, profile, len(hits) == len(profile.get("keywords", ())))
    only_looks = situation.kind == "look" and wanted != "read" and "mistake_whole" not in found.features
    only_mentions = "prose_file" in found.features and wanted != "write" and (wanted or _is_about_commands(profile))
    if not found.rule and (only_looks or only_mentions or "heeded" in found.features or "bag" not in profile):
        return None
    if situation.kind == "prompt":
        holds = wording.flat.__contains__
        found.note("asks", wording.flat.startswith(_ASKS) or any(map(holds, _WONDERS)))
        found.note("question", wording.flat.startswith(("how ", "wie ")) or any(map(holds, _QUESTIONS)))
    elif wanted and wanted != situation.kind.replace("look", "read"):
        found.note("other_action")
    if "keywords" not in profile:
        found.note("no_keywords")
    _code(found, wording, profile)
    _shared_words(found, wording, profile)
    _topics(found, wording, profile)
    if hits and situation.kind != "look" and not found.any_of("in_checklist", "other_action"):
        found.rule = found.rule or "shows" * _keywords_suffice(found, situation, profile, hits)
    return found


def _is_about_commands(profile: Record) -> bool:
    return any(len(words) + len(flags) > 1 for _, _, words, flags, _ in profile.get("cues", ()))


def _keywords(found: Evidence, situation: Situation, profile: Record) -> list[list[str]]:
    """Returns the concepts of each keyword that is there word for word."""
    hits, distinct = [], set()
    for text, keys, concepts, telling in profile.get("keywords", ()):
        if situation.kind == "exec" and (" -" in text or text.endswith(" .")):
            continue  # its shape decides
        if situation.wording.holds(keys):
            hits.append(concepts)
            found.note("keyword", telling, f"keyword: {text}")
            found.note("rare_keyword", telling >= 0.8 and len(keys) == 1 and len(text) > 4)
        elif concepts and situation.wording.concepts.issuperset(concepts):
            found.note("keyword_reworded", telling, f"like keyword: {text}")
        else:
            continue
        distinct.add(tuple(concepts))
    if len(distinct) > 1:
        found.note("more_keywords", min(2, len(distinct) - 1))
    return hits


def _keywords_suffice(found: Evidence, situation: Situation, profile: Record, hits: list[list[str]]) -> bool:
    """However everyday its keywords are, a lesson fires on all of them, and on a short text that says little else."""
    said = situation.wording.concepts
    keyed = said.intersection(concept for concepts in hits for concept in concepts)
    plain = not situation.shapes and not found.any_of("asks", "product_talk")
    return len(hits) == len(profile["keywords"]) or (plain and len(said) <= min(4, 2 * len(keyed)))


def _shared_words(found: Evidence, wording: Wording, profile: Record) -> None:
    bag = profile.get("bag", {})
    shared: dict[str, int] = {}  # in hundredths: whole numbers add up the same in any order
    for word, concept, _, _ in wording.senses:
        if concept in bag:
            weight = bag[concept] >> FIELD_BITS if word in bag else (bag[concept] >> FIELD_BITS) * 4 // 5  # a synonym
            if weight >= shared.get(concept, 0):
                shared[concept] = weight
    if not shared:
        return
    total = in_keywords = in_heading = covered = 0
    for concept, weight in shared.items():
        total += weight
        in_keywords += weight if bag[concept] & KEYWORD else 0
        in_heading += weight if bag[concept] & HEADING else 0
        covered += 2 * weight if weight < 50 else 100
    unit = 100 * max(1, len(wording.concepts) / USUAL_WORDS)
    found.features |= {
        "all_words": log1p(total / unit),
        "further_words": log1p((total - max(shared.values())) / unit),
        "keyword_words": log1p(in_keywords / unit),
        "heading_covered": in_heading / unit / (profile.get("heading", 0) + 1),
        "action_covered": covered / 100 / (len(wording.concepts) + 1),
    }
    best = sorted(sorted(shared), key=shared.__getitem__, reverse=True)[:5]
    found.why.append("words: " + ", ".join(best).replace("#", ""))


def _topics(found: Evidence, wording: Wording, profile: Record) -> None:
    own = profile.get("topics", {})
    agreement = max([0, *[weight * own[topic] for topic, weight in wording.topics.items() if topic in own]])
    for topic, weight in wording.topics.items():
        if topic in own:
            continue
        if topic in _LANGUAGES:
            found.note("other_language", not _LANGUAGES.isdisjoint(own))
        else:
            found.note("other_topic", weight * (1 - agreement))
            if topic in ("screen", "prose"):
                found.note("product_talk", weight)


def _code(found: Evidence, wording: Wording, profile: Record) -> None:
    for role, text in profile.get("code", ()):
        if wording.quotes(text):
            found.note(f"{role}_code", min(1, len(text) / 8), f"quotes: {text}" if role != "keyword" else "")


def _file(found: Evidence, situation: Situation, profile: Record) -> None:
    path, wanted = situation.path.lower(), profile["action"]
    applies = wanted == "read" if situation.kind == "look" else wanted in (None, "write")
    code = [text for role, text in profile.get("code", ()) if role == "keyword"]
    named = elsewhere = False
    for role, glob in profile.get("files", ()):
        if not matches_path(glob, path):
            elsewhere |= role == "keyword" and glob.lstrip("*") not in code
            continue
        named = True
        found.note(f"{role}_file", why=f"file: {glob}")
        # A lesson that also names code is about that code in the file, not about the file.
        narrower = situation.text and [text for text in code if text != glob.lstrip("*")]
        if role == "keyword" and narrower and not any(map(situation.wording.quotes, narrower)):
            continue
        found.rule = "sure" if applies and role in ("pattern", "keyword") else found.rule
    found.note("file_absent", elsewhere and not found.any_of("keyword_file"))
    found.note("prose_file", not named and (path.endswith(_PROSE) or "i18n/" in path or "locale" in path))


def matches_path(glob: str, path: str) -> bool:
    """A glob may begin at any folder, and `*` crosses folders."""
    if set(glob).isdisjoint("*?["):
        return f"/{glob.strip('/')}/" in f"/{path}/"
    if glob[0] == "*" and set(glob[1:]).isdisjoint("*?["):
        return path.endswith(glob[1:])
    return fits_glob("/" + path, "*/" + glob.lstrip("/").replace("**/", "*"))
