"""Is a remark meant to last? People say so in few ways, and irritation is not one of them."""

from __future__ import annotations

import re

from scars.language import listed, word_list
from scars.notice.own_words import own_words

# A longer prompt is a specification, whose "always" and "never" are about the program to be written.
MAX_REMARK_CHARS = 700
MAX_MANNER_CHARS = 160
MIN_SUBJECT_WORDS = 2

_SENTENCE_END = re.compile(r"`[^`\n]+`|((?<=\S)(?<!e\.g|i\.e|etc|z\.B)[.!?]+[*_]*(?=\s|$)|。|！|？|\n)")
_CLAUSE_START = re.compile(r"[,;] ?|， ?|； ?|— ?|(?<=:) ?|(?<=：) ?| - |^[-\d.) ]+| (?=and |but |und |aber )")
_QUOTATION = r'"[^"]{12,}"|“[^”]{12,}”'  # compiled only when needed


def has_durability_cue(prompt: str) -> bool:
    """Whether the user's own words say, anywhere, that something is to hold in later sessions."""
    words = own_words(prompt)
    return any(cue(sentence, len(words) > MAX_REMARK_CHARS) for sentence in sentences(words))


def sentences(text: str) -> list[str]:
    found, start = [], 0
    for match in _SENTENCE_END.finditer(text):
        if match[1]:
            found.append(text[start : match.end()])
            start = match.end()
    return [sentence.strip() for sentence in [*found, text[start:]] if sentence.strip()]


def is_question(sentence: str) -> bool:
    return sentence.rstrip("*_").endswith(("?", "？", "吗", "吗。"))


def is_passing(sentence: str) -> bool:
    return listed.has(listed.searchable(sentence), "durable", "passing")


def may_be_a_complaint(sentence: str) -> bool:
    """ "You always use npm" and "you never run the tests" have the words of a rule, and often mean its opposite."""
    text = listed.searchable(sentence)
    if listed.has(text, "durable", "lasting"):
        return False
    forms = [form for clause in _CLAUSE_START.split(text) for form in _with_and_without_lead(clause)]
    if any(listed.after_opening(form, "durable", "complains") is not None for form in forms):
        return True
    return any(map(_is_a_german_complaint, forms))


def _is_a_german_complaint(clause: str) -> bool:
    """The verb stands in between: "du benutzt immer npm", but not "du sollst immer ..."."""
    subject, verb, adverb = [*clause.split(), "", "", ""][:3]
    return subject == "du" and verb not in word_list("durable", "lead") and adverb in word_list("durable", "second")


def cue(sentence: str, in_long_prompt: bool = False) -> str | None:
    """How a sentence says that it is to last, if it does.

    "saved" is a request to keep something, and "said" another sure cue. "weak" is often meant so. "maybe" is worth a
    model's look, but keeps nothing unless the sentence states a rule.
    """
    has_quotes = '"' in sentence or "“" in sentence
    text = listed.searchable(re.sub(_QUOTATION, "", sentence) if has_quotes else sentence)
    if is_passing(text) or listed.has(text, "durable", "not_lasting"):
        return None
    if _asks_to_keep(text):
        return "saved"
    if is_question(sentence) and listed.after_opening(text, "durable", "requests") is None:
        return None
    if listed.has(text, "durable", "lasting"):
        return "said"
    is_framed = listed.has(text, "durable", "framing")
    if in_long_prompt or (text.startswith("if ") and not re.search(r", (always|never)\b", text)):
        return None
    clauses = [form for clause in _CLAUSE_START.split(text) for form in _with_and_without_lead(clause)]
    if any(map(_opens_with_a_cue, clauses)) or (is_framed and _frames_an_instruction(text)):
        return "said"
    if not is_question(sentence) and (any(map(_is_a_policy, clauses)) or _is_about_manner(text)):
        return "weak"
    return "maybe" if is_framed or listed.has(text, "durable", "maybe") else None


def _frames_an_instruction(text: str) -> bool:
    """ "In future, ask first" and "use tabs going forward"; not "in future we might", nor "find it in this repo"."""
    bare = _with_and_without_lead(text.rstrip(".!。！"))[-1]
    rest = listed.after_opening(bare, "durable", "framing")
    if rest is not None:
        is_a_place = listed.after_opening(bare, "durable", "places") is not None
        return not listed.has(rest, "durable", "hedges") and (not is_a_place or rest.startswith(("we ", "wir ")))
    if listed.has(bare, "durable", "places"):  # "keep the data in this repo"
        return False
    is_instruction = any(listed.after_opening(form, "durable", "instructs") is not None for form in (text, bare))
    return is_instruction and not listed.has(bare, "durable", "hedges")


def _asks_to_keep(text: str) -> bool:
    verb = listed.find(text, "durable", "saves")
    place = listed.find(text[verb[1] :], "durable", "memories") if verb else None
    return bool(verb and place and not listed.has(text[: verb[1] + place[0]][-12:], "common", "negations"))


def _with_and_without_lead(clause: str) -> list[str]:
    """ "and please never", "please never", "never"."""
    forms = [clause]
    while shorter := listed.after_opening(forms[-1], "durable", "lead"):
        forms.append(shorter)
    return forms


def _opens_with_a_cue(clause: str) -> bool:
    first, second = [*clause.split(), "", ""][:2]
    if clause.strip(" :.!") in word_list("durable", "alone"):
        return True
    if first in word_list("durable", "stop"):
        return second.endswith("ing") and second not in word_list("durable", "not_a_habit")
    if second in word_list("durable", "second"):
        return first not in word_list("durable", "not_a_verb") and not first.endswith("t")
    rest = listed.after_opening(clause, "durable", "opens")
    if rest and first == "we" and listed.after_opening(rest, "durable", "pointers") is not None:
        return False  # "we use this in three places"
    if rest and first == "never" and second in word_list("durable", "past"):
        return False
    if rest and first in ("always", "never"):  # "never loads" and "always fails" report a bug
        return not re.match(r"\w+([^su]s|[^e]ed|\w[^r]ing)\b|(the|a|an|been|seen|null|true|false|empty)\b", rest)
    return bool(rest)


def _is_about_manner(text: str) -> bool:
    """ "Test it yourself", "use the search tool"."""
    words = text.rstrip(".!").split()
    names_a_tool = words[:1] == ["use"] and len(words) <= 5 and words[-1] in word_list("durable", "tools")
    gives_leave = text.startswith("you can ") and "yourself" in re.findall(r"\w+", text)
    return names_a_tool or (len(text) <= MAX_MANNER_CHARS and (gives_leave or listed.has(text, "durable", "manner")))


def _is_a_policy(clause: str) -> bool:
    """ "We don't need backwards compatibility", and not "we don't need that"."""
    rest = listed.after_opening(clause, "durable", "weak")
    if rest is None or listed.after_opening(rest, "durable", "states") is not None:
        return False
    if listed.has(" ".join(rest.split()[:4]), "durable", "pointers") or listed.has(rest, "durable", "here"):
        return False
    return len(rest.split()) > MIN_SUBJECT_WORDS or (not rest.isascii() and len(rest) > 2 * MIN_SUBJECT_WORDS)


def rule_to_forget(sentence: str) -> str:
    """The "pnpm" of "forget the pnpm rule" and of "forget the rule about pnpm"."""
    for clause in re.split(r"[,;，；]| - | — ", listed.searchable(sentence)):
        rest = listed.after_opening(_with_and_without_lead(clause.strip())[-1], "durable", "ends") or ""
        is_negated = rest.rstrip(".!").rpartition(" ")[2] in word_list("common", "negations")  # "vergiss ... nicht"
        if is_negated or is_question(clause) or is_passing(clause):
            continue
        if over := listed.find(clause, "durable", "over"):  # "the pnpm rule no longer applies"
            rest = clause[: over[0]]
        if place := listed.find(rest.replace("-regel", " regel"), "durable", "rules"):
            return f"{rest[: place[0]]} {rest[place[1] :]}".strip(" .!。")
    return ""
