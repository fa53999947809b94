"""Finding a forgotten phrase in any letter case, quoting or wrapping, by a hash that does not hold it."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Iterator

from scars.privacy import MARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Phrase

SKETCH_CHARS = 16
# A shorter phrase is matched only as whole words: forgetting Anna must not cut into Savannah.
SUBSTRING_CHARS = 8
SENTENCE_CHARS = 20
SHORTEST = 4
CUT = "…"
OUR_CUT = r"…(?! ?\w)"  # where a sentence goes on after it, a person typed it
LONGEST_CUT_LINE = 4000  # of those that we write
PIECE_CHARS = 1 << 18
GAP = re.compile(r"(?:\\[nt]|[\W_])++")  # with the escapes that quoting puts in place of a line break or a tab
WORDS_OF_A_LINE = re.compile(r"[^\W_](?:[^\r\n]*[^\W_])?")
PARITY = bytes(ord("01"[byte.bit_count() & 1]) for byte in range(256))


def _pieces(text: str) -> Iterator[str]:
    """Cut within a word. `sub` holds an object for each word of what it is given."""
    start = 0
    while len(text) > start + PIECE_CHARS and (word := re.compile(r"[^\W_]{2}").search(text, start + PIECE_CHARS)):
        yield text[start : word.start() + 1]
        start = word.start() + 1
    yield text[start:]


def normal(text: str) -> str:
    """Lower case, with one space for each gap between words. Every other character stays one character."""
    return "".join(GAP.sub(" ", piece) for piece in _pieces(text)).replace("İ", "i").lower().replace("ς", "σ")


def wordings(text: str) -> list[str]:
    """The text, then its longer lines and sentences, which a digest or a daily log may quote singly."""
    parts = (normal(part).strip() for part in re.split(r"\n|(?<=[.!?])\s|(?<=[。！？])", text))
    return list(dict.fromkeys([normal(text).strip(), *(part for part in parts if len(part) >= SENTENCE_CHARS)]))


def _sketch(words: str) -> bytes:
    """One bit a character. It narrows the places to hash to one in 65,536."""
    return words.encode("utf-32-le")[::4].translate(PARITY)


def _hash(words: str, salt: str) -> str:
    return hashlib.blake2b(f"{salt}\0{words}".encode(), digest_size=16).hexdigest()


def describe(words: str, salt: str) -> Phrase:
    sketch = _sketch(words[:SKETCH_CHARS]).decode()
    return {"length": len(words), "sketch": sketch, "salt": salt, "digest": _hash(words, salt)}


def _is_inside_a_word(text: str, at: int) -> bool:
    """Chinese and Japanese have no spaces to tell by."""
    return 0 < at < len(text) and all(" " != c < "\u2e80" for c in text[at - 1 : at + 1])


def _whole(text: str, bits: bytes, phrase: Phrase) -> Iterator[tuple[int, int]]:
    sketch = phrase["sketch"].encode()
    length = phrase["length"]
    at = bits.find(sketch)
    while 0 <= at <= len(text) - length:
        fits = length >= SUBSTRING_CHARS or not (_is_inside_a_word(text, at) or _is_inside_a_word(text, at + length))
        found = fits and _hash(text[at : at + length], phrase["salt"]) == phrase["digest"]
        if found:
            yield at, at + length
        at = bits.find(sketch, at + (length if found else 1))


def _cut_start(text: str, end: int, phrase: Phrase) -> int | None:
    """Where the start of the phrase stands just before `end`. Without its `words`, the sketch has to tell."""
    first = max(0, end - phrase["length"])
    bits = _sketch(text[first:end])
    sketch = phrase["sketch"].encode()
    for at in range(first, end - SHORTEST + 1):
        alike = sketch.startswith(bits[at - first : at - first + SKETCH_CHARS])
        starts_a_word = alike and text[at] != " " and not _is_inside_a_word(text, at)
        if starts_a_word and ("words" not in phrase or phrase["words"].startswith(text[at:end])):
            return at
    return None


def _in_the_original(text: str, offsets: Iterable[int]) -> Iterator[int]:
    """For ascending offsets into `normal(text)`."""
    gaps, shift = GAP.finditer(text), 0
    gap = next(gaps, None)
    for offset in offsets:
        while gap and gap.start() - shift < offset:
            shift += len(gap[0]) - 1
            gap = next(gaps, None)
        yield offset + shift


def _without_half_phrases(line: str, phrases: list[Phrase]) -> str:
    """A shortened line may end in half a phrase. It is cut a little earlier, so a false alarm costs a word or two."""
    if len(line) > LONGEST_CUT_LINE:
        return line
    *pieces, rest = re.split(OUR_CUT, line)
    for number, piece in enumerate(pieces):
        words = normal(piece).rstrip()
        places = (_cut_start(words, len(words), phrase) for phrase in phrases)
        starts = [place for place in places if place is not None]
        if starts:
            pieces[number] = piece[: next(_in_the_original(piece, [min(starts)]))]
    return CUT.join([*pieces, rest])


def erase_captured(text: str, phrases: list[Phrase]) -> str:
    """For text that we wrote, and may have shortened in the middle of a phrase."""
    text = erase(text, phrases)
    if CUT not in text:
        return text
    return "\n".join(_without_half_phrases(line, phrases) for line in text.split("\n"))


def _runs_on(before: str, after: str) -> bool:
    return before.isalpha() and after.islower()


def _is_part_of_other_words(before: str, found: str, after: str) -> bool:
    """As "Mark Price" is of "benchmark prices". A text with a digit is hardly there by chance."""
    if any(map(str.isdecimal, found)):
        return False
    return _runs_on(before[-1:], found[:1]) or _runs_on(found[-1:], after[:1])


def erase(text: str, phrases: list[Phrase], *, spares_other_words: bool = False) -> str:
    """The text with a marker for each of the phrases. Its lines and all other characters stay."""
    words = normal(text)
    bits, edges = _sketch(words), list[int]()
    for start, end in sorted(span for phrase in phrases for span in _whole(words, bits, phrase)):
        if edges and start <= edges[-1]:
            edges[-1] = max(edges[-1], end)
        else:
            edges += start, end
    if edges:
        cuts = [0, *_in_the_original(text, edges), len(text)]
        pieces = [text[cuts[at] : cuts[at + 1]] for at in range(len(cuts) - 1)]
        for at in range(1, len(pieces), 2):
            if not (spares_other_words and _is_part_of_other_words(*pieces[at - 1 : at + 2])):
                pieces[at] = WORDS_OF_A_LINE.sub(MARK, pieces[at])
        text = "".join(pieces)
    return text
