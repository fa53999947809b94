"""What a daily log says, line by line: decisions, corrections, open tasks and the rest."""

from __future__ import annotations

import re
from collections.abc import Iterator

from scars.markdown.frontmatter import indent_of
from scars.markdown.syntax import bullet, checkbox, classified, heading, plain_spacing

# Alternatives share one \b, which is tried at every character.
CUES = {
    "Corrections": (
        r"\b(correct(ed|ions?)\b|lessons?( learned)?:|mistake|(was|were|got it) wrong|turn(s|ed) out\b"
        r"|should(n't| not)? have\b|user (said|says|told)|next time\b"
        r"|korrekt?ur|korrigier|war falsch|irrtum|nächstes mal\b)"
        r"|^((no|nein)[,.!] |(never|don't|do not) )"
        r"|纠正|更正|教训|不对|[搞弄记]错|不要再|下次"
    ),
    "Open tasks": (
        r"\b(to-?dos?\b|fixme\b|follow[ -]up\b|next steps?\b|blocked\b"
        r"|still (need|open|pending|to do|ha(s|ve) to)|needs? to be\b|waiting (for|on)\b|not yet\b"
        r"|action items?\b|open (task|question|item|issue)|remains? to\b|unresolved\b"
        r"|need to\b|remember to\b|in progress\b"
        r"|noch (offen|zu|nicht)\b|muss noch\b|nächste[rn]? schritt|ausstehend|steht noch aus)"
        r"|^((next|open|pending|tomorrow):|offen(e\b|:))"
        r"|待办|待处理|待确认|未完成|下一步|后续|还需|尚未|还没"
    ),
    "Decisions": (
        r"\b(decid(e|ed)\b|decisions?\b|agreed\b|chose\b|settled on\b|(going|went|go) with\b|opted\b"
        r"|switch(ed|ing) (to|from)\b|from now on\b|we('ll| will) (use|keep|stay|stick|drop|move|not)\b"
        r"|instead of\b|rather than\b|prefers\b|anstatt\b"
        r"|entschied|entscheidung|beschl[ou]ss|vereinbart|ab (jetzt|sofort)\b|umgestellt|geeinigt)"
        r"|决定|决策|选定|采用|改用|约定|以后都|今后|敲定"
    ),
}
PATTERNS = {kind: re.compile(cues) for kind, cues in CUES.items()}
JOURNALLED = re.compile(r"(?:\d\d?:\d\d[ :–-]{1,3})?(?:(Asked|Corrected|Changed|Failed|Concluded): )?")
SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-ZÄÖÜ])|(?<=[。！？])")
DONE = ("✅", "✔", "☑", "~~", "done:", "erledigt:", "完成：")
MAX_WRAPPED_LINES = 20


def _cued(text: str) -> str | None:
    lowered = text.lower()  # IGNORECASE would keep `re` from ruling an alternative out by its first letter
    return next((kind for kind, pattern in PATTERNS.items() if pattern.search(lowered)), None)


def _named(label: str) -> str | None:
    """The kind that a short label such as `**Key decisions**` or `📌 待办` names."""
    name = " ".join(re.findall(r"[^\W\d]+(?:-\w+)?", label[:80]))
    return _cued(name + ":") if name.count(" ") < 3 and len(name.encode()) <= 30 else None


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each heading, paragraph and bullet, unwrapped, with its depth in that order."""
    held: list[str] = []
    depth = 0
    for line, kind in classified([*plain_spacing(text).split("\n"), ""]):
        (level, title), item = heading(line), bullet(line)
        is_text = kind == "prose" and line.strip()[:1] not in ("", "|")
        wraps = is_text and not level and not item and (line[0].islower() or line[0].isspace())
        if held and (not wraps or len(held) > MAX_WRAPPED_LINES):
            yield depth, " ".join(held)
            held = []
        if is_text:
            depth = depth if held else level or (8 + indent_of(line) if item else 7)
            held.append(title or item or line.strip())


def statements(log: str) -> Iterator[tuple[str, str, bool]]:
    """The kind ("done" for a finished task), the text, and whether more than a word in it says so."""
    above: list[tuple[int, str | None]] = []  # the headings and lead-ins in force, with the kind that each names
    for depth, text in _blocks(log):
        while above and above[-1][0] >= depth:
            above.pop()
        label, *rest = re.split(r"(?<!\d)[:：]", text.replace("**", ""), maxsplit=1)
        leads = depth < 7 or bool(rest) or (text.startswith("**") and text.endswith("**"))
        inherited = above[-1][1] if above else None
        if leads and not "".join(rest).strip() and ((named := _named(label)) or depth >= 7 or not _cued(text)):
            above.append((depth, named if depth > 1 else None) if named or depth < 7 else (depth, inherited))
        else:
            yield from _sorted(text, inherited)


def _sorted(statement: str, inherited: str | None) -> Iterator[tuple[str, str, bool]]:
    ticked, text = checkbox(statement)
    prefix = JOURNALLED.match(text)
    role, text = (prefix[1], text[prefix.end() :]) if prefix else (None, text)
    label, *rest = re.split("[:：]", text[:40], maxsplit=1)
    if ticked is not None:
        yield "done" if ticked else "Open tasks", text, True
    elif role in ("Changed", "Failed") or len(text) < 4:
        return
    elif text.lower().startswith(DONE) and inherited in (None, "Open tasks") and _cued(text) in (None, "Open tasks"):
        yield "done", text, True
    elif kind := "Corrections" if role == "Corrected" else (rest and _named(label)) or inherited:
        yield kind, text, True
    elif cued := [(kind, part) for part in SENTENCE_END.split(text) if (kind := _cued(part))]:
        # A request is no open task: the turn that follows it deals with it.
        kept = (pair for pair in cued if role != "Asked" or pair[0] != "Open tasks")
        yield from ((kind, part, False) for kind, part in kept if not part.endswith(("?", "？")))
    elif role != "Asked":
        yield "Also", text, role == "Concluded"
