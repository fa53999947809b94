"""Finding the phrases of a word list in a text, as whole words. Chinese has no spaces, so there any place will do."""

from __future__ import annotations

from scars.language import word_list


def searchable(text: str) -> str:
    """The form in which text is searched."""
    return " ".join(text.replace("’", "'").replace("*", "").lower().split())


def find(text: str, topic: str, name: str) -> tuple[int, int] | None:
    """Where the first, and then the longest, phrase of a list starts and ends in a `searchable` text."""
    places = []
    for phrase in filter(text.__contains__, word_list(topic, name)):
        start = text.find(phrase)
        while start >= 0 and not _is_whole(text, start, start + len(phrase)):
            start = text.find(phrase, start + 1)
        if start >= 0:
            places.append((start, start + len(phrase)))
    return min(places, key=lambda place: (place[0], -place[1]), default=None)


def has(text: str, topic: str, name: str) -> bool:
    return find(text, topic, name) is not None


def after_opening(text: str, topic: str, name: str) -> str | None:
    """The rest of a `searchable` text that opens with a phrase of the list."""
    if not text.startswith(word_list(topic, name)):
        return None
    phrases = [each for each in word_list(topic, name) if text.startswith(each) and _is_whole(text, 0, len(each))]
    return text[max(map(len, phrases)) :].lstrip(" ,，") if phrases else None


def _is_whole(text: str, start: int, end: int) -> bool:
    joins_left = _is_in_a_word(text[start]) and start > 0 and _is_in_a_word(text[start - 1])
    return not joins_left and not (_is_in_a_word(text[end - 1]) and _is_in_a_word(text[end : end + 1]))


def _is_in_a_word(character: str) -> bool:
    return character < "\u3400" and (character.isalnum() or character in ("_", "-"))
