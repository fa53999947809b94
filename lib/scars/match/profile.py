"""A lesson → all that matching needs of it, worked out once when it is indexed."""

from __future__ import annotations

import re

from scars.language import word_list
from scars.lessons.entries import lessons_within
from scars.lessons.sections import sections_of
from scars.match import named_things
from scars.match.known_errors import error_words
from scars.match.lesson_words import LessonWords
from scars.match.named_things import plain_words
from scars.match.quotes import quoted_code, recommended

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from scars.base.records import Lesson
    from scars.match.records import Profile, Thing

MAX_BODY = 6000
MAX_TRIGGERS = 100  # of each kind
_ERRNO = re.compile(r"\bE[A-Z]{4}")
_FAULT_WORDS = word_list("matching", "faults")


def profiles(lesson: Lesson, file_id: int) -> Iterator[Profile]:
    """One for a lesson, or for each entry of a file that holds several. None if no word or error can match it."""
    if lesson["state"] != "confirmed":
        return
    entries = lessons_within(lesson)
    for each in entries or [lesson]:
        found = _profile(each, file_id) if each["state"] == "confirmed" else None
        if found and entries:
            found["id"] = lesson["id"]
            found["entry"] = {"title": each["title"], "checklist": each["checklist"], "advice": each["advice"]}
        if found:
            yield found


def _profile(lesson: Lesson, file_id: int) -> Profile | None:
    sections = [each for each in sections_of(lesson["body"][:MAX_BODY]) if each.role not in ("aside", "fact")]
    sections = [each for each in sections if each.text]
    keywords = [keyword[:200] for keyword in lesson["keywords"][:MAX_TRIGGERS]]
    # An author who said exactly when the lesson applies, and gave no keywords, wants nothing guessed from the text.
    is_exact = not keywords and any(lesson.get(key) for key in ("rule", "commands", "paths", "patterns", "conditions"))
    words = LessonWords()
    if not is_exact:
        words.add_text(lesson, sections)
    quotes = quoted_code(lesson, sections, words.brevity())
    errors = _errors(lesson, quotes)
    if is_exact and not errors:
        return None
    quotes = [] if is_exact else quotes
    words.add_triggers(keywords, quotes)
    advice = [clause for check in lesson["checklist"][:20] for clause in recommended(check)]
    advised = plain_words(advice + _texts(quotes, "remedy"))
    blamed = plain_words([lesson["title"], lesson["context"] or "", *_texts(quotes, "mistake")])
    named: list[Thing] = [{"role": "keyword", "text": keyword, "weight": 1.0} for keyword in keywords]
    commands = named_things.named_commands(_with_remedies_marked(named, advised, blamed) + quotes)
    bag, stems = words.bag()
    return {
        "id": lesson["id"],
        "file_id": file_id,
        "action": lesson["action_type"],
        "keywords": words.keywords,
        "commands": commands,
        "files": named_things.named_files(named + quotes),
        "code": named_things.named_code(named + quotes),
        "errors": errors,
        "advised": advised,
        "blamed": blamed,
        "preferred": named_things.preferred_programs(lesson, commands),
        "bag": bag,
        "stems": stems,
        "topics": words.topics(),
        "heading_weight": words.heading_weight(),
        "length": words.length(),
    }


def _texts(things: list[Thing], role: str) -> list[str]:
    return [thing["text"] for thing in things if thing["role"] == role]


def _with_remedies_marked(keywords: list[Thing], advised: str, blamed: str) -> list[Thing]:
    """People list the right command among the keywords too. If all seem right, they are triggers after all."""
    marked: list[Thing] = []
    for keyword in keywords:
        text = keyword["text"]
        words = plain_words([text])
        is_right = (" " in text or text[0] == "-") and text.isascii() and words in advised and words not in blamed
        marked.append({**keyword, "role": "remedy" if is_right else "keyword"})
    return marked if _texts(marked, "keyword") else keywords


def _errors(lesson: Lesson, quotes: list[Thing]) -> list[tuple[str, str]]:
    texts = lesson["errors"][:MAX_TRIGGERS] + [quote["text"] for quote in quotes if _is_error_message(quote["text"])]
    pairs = [(text[:200], error_words(text)) for text in texts]
    return [(text, words) for text, words in pairs if words]


def _is_error_message(text: str) -> bool:
    """A bare name such as `TypeError` stands in the output of too many failures."""
    if len(text) < 12 or " -" in text or (text.isascii() and len(text.split()) < 2):
        return False
    return bool(_ERRNO.search(text)) or any(word in text.lower() for word in _FAULT_WORDS)
