"""The values of front matter: plain, quoted and block text, and [flow] collections."""

from __future__ import annotations

MAX_DEPTH = 16
NULLS = ("", "~", "null", "Null", "NULL")
# No \a, \b, \f or \v: between quotes in a lesson they are a regular expression or a Windows path.
ESCAPES = dict(zip('\\"/ \tntr0eN_LP', '\\"/ \t\n\t\r\0\x1b\x85\xa0\u2028\u2029', strict=True))
HEX_DIGITS = {"x": 2, "u": 4, "U": 8}


def uncommented(text: str) -> str:
    """A comment's `#` has a space after it or two before it, so `Ticket #41` and `#general` are text."""
    if "#" not in text:
        return text.strip(" \t")
    padded = text.replace("\t", " ") + " "
    marks = [at for mark in (" # ", "  #") if (at := padded.find(mark)) >= 0]
    return text[: min(marks, default=len(text))].strip(" \t")


def closing_quote(text: str, start: int) -> int:
    """The index after the quote that closes the one at `start`, or 0."""
    quote, at = text[start], start + 1
    while (at := text.find(quote, at) + 1) > 0:
        if quote == "'":
            if text[at : at + 1] != "'":
                return at
            at += 1
        else:
            before = at - 2
            while text[before] == "\\":
                before -= 1
            if (at - before) % 2 == 0:
                return at
    return 0


def _folded(lines: list[str]) -> str:
    if len(lines) == 1:
        return lines[0]
    parts, blanks = [lines[0].rstrip(" \t")], 0
    for line in lines[1:-1]:
        if line := line.strip(" \t"):
            parts += ["\n" * blanks or " ", line]
        blanks = 0 if line else blanks + 1
    return "".join([*parts, "\n" * blanks or " ", lines[-1].lstrip(" \t")])


def unquote(quoted: str) -> str:
    inner = quoted[1:-1]
    if inner.isalnum():
        return inner
    if quoted[0] == "'":
        return _folded(inner.split("\n")).replace("''", "'")
    try:
        return "\\".join(_unescaped(part) for part in inner.split("\\\\"))
    except (KeyError, ValueError, OverflowError):
        return _folded(inner.split("\n")).replace('\\"', '"')


def _unescaped(text: str) -> str:
    first, *escaped = text.split("\\")
    parts = [_folded(first.split("\n"))]
    for part in escaped:
        if digits := HEX_DIGITS.get(part[:1]):
            parts += [chr(int(part[1 : 1 + digits].ljust(digits, "?"), 16)), _folded(part[1 + digits :].split("\n"))]
        elif part[:1] == "\n":
            parts.append(_folded(part[1:].lstrip(" \t").split("\n")))
        else:
            parts += [ESCAPES[part[:1]], _folded(part[1:].split("\n"))]
    # JSON, which is YAML too, writes an emoji as two escapes.
    return "".join(parts).encode("utf-16", "surrogatepass").decode("utf-16", "replace") if escaped else parts[0]


def block_scalar(header: str, lines: list[str], level: int) -> str:
    parts, previous, breaks = [], "", 0
    for line in _unindented(lines, _block_indent(header, lines, level)):
        if line:
            folds = header[0] == ">" and previous and previous[0] not in " \t" and line[0] not in " \t"
            if folds:
                parts.append("\n" * (breaks - 1) or " ")
            else:
                parts.append("\n" * breaks)
            parts.append(line)
            previous, breaks = line, 0
        breaks += 1
    text = "".join(parts)
    if "+" in header:
        return text + "\n" * breaks
    if "-" in header or not text:
        return text
    return text + "\n"


def _block_indent(header: str, lines: list[str], level: int) -> int:
    """The one that the header states, else that of the first line with text."""
    stated = header.strip("|>+-")
    if stated:
        return level + int(stated[0])
    for line in lines:
        if line.strip():
            return len(line) - len(line.lstrip())
    return 0


def _unindented(lines: list[str], indent: int) -> list[str]:
    """A comment left of the indent is no part of the text."""
    kept = []
    for line in lines:
        margin = line[:indent]
        if margin.isspace():
            kept.append(line[indent:])
        elif not margin.lstrip().startswith("#"):
            kept.append(line.lstrip())
    return kept


def inline_value(lines: list[str], warnings: list[str]) -> object:
    """A value that starts on its key's line. What is not wholly quoted or bracketed is the text as it stands."""
    if lines[0][0] in "\"'[{":
        text = "\n".join(lines)
        try:
            value, end = _flow(text, 0, 0)
            if _skip(text, end) == len(text):
                return value
        except (IndexError, ValueError):
            if text[0] == "[" and "]" not in text:
                warnings.append(f"{lines[0][:40]!r} in the front matter has no closing ]")
                return [item.strip(" \t\n\"'") for item in text[1:].split(",")]
    kept = [uncommented(line.strip(" \t")) for line in lines if not line.lstrip().startswith("#")]
    text = _folded(kept).strip(" \n")
    return None if text in NULLS else text


def _skip(text: str, at: int) -> int:
    while at < len(text) and text[at] in " \t\n#":
        at = (text.find("\n", at) + 1 or len(text)) if text[at] == "#" else at + 1
    return at


def _flow(text: str, at: int, depth: int, stops: str = "") -> tuple[object, int]:
    if text[at] in "\"'":
        end = closing_quote(text, at)
        if not end:
            raise ValueError("no closing quote")
        return unquote(text[at:end]), end
    if text[at] not in "[{":
        return _flow_plain(text, at, stops)
    if depth > MAX_DEPTH:
        raise ValueError("nested too deeply")
    return _flow_collection(text, at, depth)


def _flow_collection(text: str, at: int, depth: int) -> tuple[object, int]:
    """The list or mapping that opens at `at`, and the place after its end."""
    close, stops = ("]", ",]") if text[at] == "[" else ("}", ",}:")
    items, fields = [], {}
    at = _skip(text, at + 1)
    while text[at] != close:
        item, at = _flow(text, at, depth + 1, stops)
        at = _skip(text, at)
        if close == "]":
            items.append(item)
        elif text[at] == ":":
            fields[str(item)], at = _flow(text, _skip(text, at + 1), depth + 1, ",}")
            at = _skip(text, at)
        else:
            raise ValueError("a glob such as {a,b}, not a mapping")
        if text[at] == close:
            break
        if text[at] != ",":
            raise ValueError("no comma")
        at = _skip(text, at + 1)
    return items if close == "]" else fields, at + 1


def _flow_plain(text: str, start: int, stops: str) -> tuple[str | None, int]:
    at, open_brackets = start, 0  # so that *.{js,ts} stays one item
    while open_brackets or text[at] not in stops or (text[at] == ":" and text[at + 1] not in " \n"):
        if text.startswith((" # ", "\n#"), at):
            break
        open_brackets = max(0, open_brackets + (text[at] in "[{") - (text[at] in "]}"))
        at += 1
    value = _folded(text[start:at].split("\n")).strip(" \t\n")
    return None if value in NULLS else value, at
