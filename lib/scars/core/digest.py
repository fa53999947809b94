"""A week's daily logs → a digest of its decisions, corrections and open tasks, in the logs' own words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from more_itertools import interleave_longest

from scars.core.blocks import inert
from scars.core.markdown import bullet, checkbox, classified, heading, one_line

SHARE = 5  # a digest is at most a fifth of its logs
LENGTHS = (300, 160, 100)  # of an item: shorter ones are tried before any is left out
MAX_NOTES = 10
CUES = {
    "Corrections": (
        r"\bcorrect(ed|ions?)\b|\blessons?( learned)?:|\bmistake|\b(was|were|got it) wrong|\bturn(s|ed) out\b"
        r"|\bshould(n't| not)? have\b|^no[,.!] |^(never|don't|do not) |\buser (said|says|told)|\bnext time\b"
        r"|\bkorrekt?ur|\bkorrigier|\bwar falsch|\birrtum|^nein[,.!] |\bnächstes mal\b"
        r"|纠正|更正|教训|不对|[搞弄记]错|不要再|下次"
    ),
    "Open tasks": (
        r"\bto-?dos?\b|\bfixme\b|\bfollow[ -]up\b|\bnext steps?\b|^(next|open|pending|tomorrow):|\bblocked\b"
        r"|\bstill (need|open|pending|to do|ha(s|ve) to)|\bneeds? to be\b|\bwaiting (for|on)\b|\bnot yet\b"
        r"|\baction items?\b|\bopen (task|question|item|issue)|\bremains? to\b|\bunresolved\b"
        r"|^offen(e\b|:)|\bnoch (offen|zu|nicht)\b|\bmuss noch\b|\bnächste[rn]? schritt|\bausstehend|\bsteht noch aus"
        r"|待办|待处理|待确认|未完成|下一步|后续|还需|尚未|还没"
    ),
    "Decisions": (
        r"\bdecid(e|ed)\b|\bdecisions?\b|\bagreed\b|\bchose\b|\bsettled on\b|\b(going|went|go) with\b|\bopted\b"
        r"|\bswitch(ed|ing) (to|from)\b|\bfrom now on\b|\bwe('ll| will) (use|keep|stay|stick|drop|move|not)\b"
        r"|\bentschied|\bentscheidung|\bbeschl[ou]ss|\bvereinbart|\bab (jetzt|sofort)\b|\bumgestellt|\bgeeinigt"
        r"|决定|决策|选定|采用|改用|约定|以后都|今后|敲定"
    ),
}
PATTERNS = {kind: re.compile(cues, re.IGNORECASE) for kind, cues in CUES.items()}
JOURNALLED = re.compile(r"(?:\d\d?:\d\d[ :–-]{1,3})?(?:(Asked|Corrected|Changed|Failed|Concluded): )?")
SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-ZÄÖÜ])|(?<=[。！？])")
KINDS = ("Decisions", "Corrections", "Open tasks", "Also")


class Log(NamedTuple):
    path: str
    day: str
    text: str  # redacted
    size: int  # of the file, in bytes


class Item(NamedTuple):
    kind: str
    text: str
    log: Log
    stated: bool  # a box, a label or a heading says what it is, not only a word in it


def link_target(path: str) -> str:
    return f"](../{quote(path.removeprefix('memory/'))})"


def link(log: Log) -> str:
    return f"[{log.day[5:]}{link_target(log.path)}"


def budget(logs: list[Log]) -> int:
    return sum(log.size for log in logs) // SHARE


def _cued(text: str) -> str | None:
    return next((kind for kind, pattern in PATTERNS.items() if pattern.search(text)), None)


def _statements(text: str) -> Iterator[tuple[str, str]]:
    """Each bullet or paragraph, unwrapped, with the heading above it."""
    title = ""
    held: list[str] = []
    for line, kind in classified([*text.split("\n"), ""]):
        level, name = heading(line) if kind == "prose" else (0, "")
        is_text = kind == "prose" and not level and line.strip()[:1] not in ("", "|")
        if held and (not is_text or bullet(line) or len(held) > 20 or not line.lstrip()[:1].islower()):
            yield " ".join(held), title
            held = []
        if is_text:
            held.append(bullet(line) or line.strip())
        title = name if level else title


def _items(log: Log) -> Iterator[Item]:
    for statement, title in _statements(log.text):
        ticked, text = checkbox(statement)
        prefix = JOURNALLED.match(text)
        assert prefix
        role, text = prefix[1], text[prefix.end() :]
        label = re.split("[:：]", text[:24].replace("*", ""))
        stated = _cued(label[0] + ":") if len(label) > 1 else None
        if ticked is not None:
            yield Item("done" if ticked else "Open tasks", text, log, True)
        elif role in ("Changed", "Failed") or len(text) < 4:
            continue
        elif kind := "Corrections" if role == "Corrected" else stated or _cued(title[:40] + ":"):
            yield Item(kind, text, log, True)
        elif cued := [(kind, part) for part in SENTENCE_END.split(text) if (kind := _cued(part))]:
            yield from (Item(kind, part, log, False) for kind, part in cued if not part.endswith(("?", "？")))
        elif role != "Asked":
            yield Item("Also", text, log, role == "Concluded")


def _gist(text: str) -> str:
    return "".join(filter(str.isalnum, re.sub(r"^\W*(todo|done|erledigt|待办|完成)\W+", "", text.casefold())))


def extract(logs: list[Log]) -> list[Item]:
    """The week's items, each once. A task that was ticked off on a later day is not open."""
    found: dict[str, Item] = {}
    for log in logs:
        for item in _items(log):
            done = item.kind == "done" or item.text.lower().startswith(("done:", "erledigt:", "完成"))
            if done or (gist := _gist(item.text)) not in found or found[gist].kind == "done":
                found[_gist(item.text)] = item._replace(kind="done") if done else item
    return [item for item in found.values() if item.kind != "done"]


def _line(item: Item, length: int) -> str:
    box = "[ ] " if item.kind == "Open tasks" else ""
    return f"- {box}{inert(one_line(item.text, length))} {link(item.log)}\n"


def _fitted(items: list[Item], length: int, room: int) -> list[Item]:
    kept, kinds = [], set()
    for item in items:
        cost = len(_line(item, length).encode()) + (0 if item.kind in kinds else len(f"\n## {item.kind}\n"))
        if cost <= room:
            kept.append(item)
            kinds.add(item.kind)
            room -= cost
    return kept


def extractive_digest(title: str, logs: list[Log]) -> str:
    """Empty when the logs are so short that a fifth of them holds no line."""
    items = extract(logs)
    # The kinds take turns, surest and latest first, so that a tight budget starves none.
    queues = [sorted((i for i in items[::-1] if i.kind == kind), key=lambda i: not i.stated) for kind in KINDS]
    wanted, room = list(interleave_longest(*queues[:3])), budget(logs) - len(f"# {title}\n")
    length = next((each for each in LENGTHS if len(_fitted(wanted, each, room)) == len(wanted)), LENGTHS[-1])
    kept = {id(item) for item in _fitted(wanted + queues[3][:MAX_NOTES], length, room)}
    sections = {kind: [_line(i, length) for i in items if i.kind == kind and id(i) in kept] for kind in KINDS}
    body = "".join(f"\n## {kind}\n{''.join(lines)}" for kind, lines in sections.items() if lines)
    return body and f"# {title}\n{body}"


def summarised_digest(title: str, logs: list[Log], summary: str) -> str:
    return f"# {title}\n\n{summary.strip()}\n\nSources: {' '.join(map(link, logs))}\n"
