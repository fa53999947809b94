"""Front matter as people write it: YAML, and what only looks like YAML.

Every value is text, a list, a mapping or None: `no`, `12:30` and `Ticket #41` keep their spelling. A line that a YAML
parser would refuse is read for what it says. It imports no YAML library, since the hook re-reads changed lessons.
"""

from __future__ import annotations

from scars.markdown.scalars import MAX_DEPTH, block_scalar, closing_quote, inline_value, uncommented, unquote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Record

BOM = "\ufeff"


def locate(text: str) -> tuple[int, int, int] | None:
    """Where the front matter's lines start and end, and where the body starts."""
    opening = len(text) - len(text.lstrip(BOM + " \t\r\n"))
    if not text.startswith("---", opening):
        return None
    start = text.find("\n", opening) + 1
    if not start or text[opening:start].strip().strip("-"):
        return None
    at = start
    while at < len(text):
        after = text.find("\n", at) + 1 or len(text)
        if text.startswith(("---", "..."), at) and not text[at + 3 : after].strip().strip("-"):
            return start, at, after
        at = after
    return None


def read_front_matter(text: str) -> tuple[Record, str, list[str]]:
    """The fields, the body after them, and a warning for each line that could not be read."""
    span = locate(text)
    if span is None:
        unclosed = text.lstrip(BOM + " \t\r\n").startswith(("---\n", "---\r\n"))
        return {}, text.removeprefix(BOM), ["the front matter has no closing --- line"] if unclosed else []
    warnings: list[str] = []
    lines = text[span[0] : span[1]].replace("\r\n", "\n").split("\n")[:-1]
    fields = _mapping(lines, 0, warnings)
    if not fields and warnings:  # prose between two rules
        return {}, text.removeprefix(BOM), []
    return fields, text[span[2] :], warnings


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))


def is_content(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def is_item(text: str) -> bool:
    return text[:2] in ("-", "- ", "-\t")


def split_key(text: str, lenient: bool = True) -> tuple[str, str] | None:
    """`key: rest`; leniently also `key:rest` and a full-width colon."""
    if text[0] in "\"'":
        end = closing_quote(text, 0)
        rest = text[end:].lstrip(" ")
        if not end or rest[:2] not in (":", ": ", ":\t"):
            return None
        return unquote(text[:end]), rest[1:]
    if text[0] in "[{`" or is_item(text):
        return None
    for colon in ":：" if lenient else "：":
        key, found, rest = text.partition(colon)
        if found and key.isascii() and key.rstrip().replace("-", "_").isidentifier():
            return key.rstrip(), rest
    key, found, _ = (text.replace("\t", " ") + " ").partition(": ")
    if not found or not key or " # " in key:
        return None
    return key.rstrip(), text[len(key) + 1 :]


def entries(lines: list[str], warnings: list[str]) -> list[tuple[str, str, int, int]]:
    """Each key of a mapping, with the rest of its line, its own line's index and the index of the next key's."""
    keys: list[tuple[str, str, int]] = []
    level = -1
    for at, line in enumerate(lines):
        text = line.lstrip(" \t")
        indent = len(line) - len(text)
        if (keys and indent > level) or not is_content(text):
            continue
        if pair := split_key(text):
            keys.append((*pair, at))
            level = indent
        elif not keys:
            warnings.append(f"{text[:40]!r} in the front matter is not `key: value`")
    ends = [at for _, _, at in keys[1:]] + [len(lines)]
    return [(*key, end) for key, end in zip(keys, ends, strict=False)]


def _mapping(lines: list[str], depth: int, warnings: list[str]) -> Record:
    fields: Record = {}
    for key, rest, at, end in entries(lines, warnings):
        if key in fields:
            warnings.append(f"{key[:40]!r} is in the front matter twice; the first one counts")
        else:
            fields[key] = _value(rest, lines[at + 1 : end], indent_of(lines[at]), depth, warnings)
    return fields


def _value(rest: str, below: list[str], level: int, depth: int, warnings: list[str]) -> object:
    rest = rest.lstrip(" \t")
    if not is_content(rest):
        return _block(below, level, depth + 1, warnings)
    if rest[0] in "|>" and not (header := uncommented(rest))[1:].strip("+-123456789"):
        return block_scalar(header, below, level)
    return inline_value([rest, *below], warnings)


def _block(lines: list[str], level: int, depth: int, warnings: list[str]) -> object:
    first = next((at for at, line in enumerate(lines) if is_content(line)), None)
    if first is None:
        return None
    if depth > MAX_DEPTH:
        warnings.append(f"the front matter is nested more than {MAX_DEPTH} levels deep; the rest is left out")
        return None
    text = lines[first].lstrip(" \t")
    if is_item(text) or text.startswith("* "):
        return _sequence(lines[first:], depth, warnings)
    if split_key(text, lenient=False):
        return _mapping(lines[first:], depth, warnings)
    return _value(text, lines[first + 1 :], level, depth, warnings)


def _sequence(lines: list[str], depth: int, warnings: list[str]) -> list[object]:
    level = indent_of(lines[0])
    marker = lines[0][level]
    starts = [at for at, line in enumerate(lines) if indent_of(line) <= level and line.lstrip()[:1] == marker]
    items = []
    for at, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        line = lines[at].replace(marker, " ", 1)
        below = lines[at + 1 : end]
        text = line.lstrip(" \t")
        pair = split_key(text, lenient=False) if is_content(text) else None
        # A lone `- Check the totals: they drift` is a sentence.
        nested = pair and (" " not in pair[0] or any(": " in more + " " for more in below if is_content(more)))
        if nested or is_item(text):
            items.append(_block([line, *below], level, depth + 1, warnings))
        else:
            items.append(_value(text, below, level, depth, warnings))
    return items
