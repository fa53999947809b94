"""What a lesson tells the agent: its checklist, or else its fix and not its story."""

from __future__ import annotations

from scars.lessons.sections import Section
from scars.lessons.vocabulary import ADVISING, WARNING, role_of, whole_role
from scars.markdown.syntax import bullet, checkbox, classified, one_line

MAX_ADVICE = 1000
MAX_SAMPLE_LINES = 3  # a longer code sample is shown only if nothing else says what to do
MAX_SECTIONS = 300
SHORT_OPENING = 200  # characters, as are the next two
BRIEF_RULE = 400
FIELD_LENGTH = 40
FIX_AT = 0.4  # of the way through a write-up's parts


def body_checklist(sections: list[Section]) -> list[tuple[bool | None, str]]:
    """The items under "Checklist", else the `- [ ]` items. Where a fix is stated, only those within it count."""
    listed = [section for section in sections if section.name == "checklist"][:1]
    fixes = [section for section in sections if section.role in ("rule", "fix") and section.text]
    others = [section for section in sections if section.role not in ("aside", *WARNING)]
    found = []
    for section in listed or fixes or others:
        if not listed and "[" not in section.text:
            continue
        for line, kind in classified(section.lines):
            box = checkbox(bullet(line) or "")
            if kind == "prose" and box[1] and (listed or box[0] is not None):
                found.append(box)
    return found


def advice(sections: list[Section], description: str | None) -> str:
    narrative = [section for section in sections[:MAX_SECTIONS] if section.role != "fact"]
    filled = [section for section in narrative if section.text or section.role in (*ADVISING, "ban")]
    chosen = stated_fix(filled)
    opening = [section for section in filled if not section.top or section.name == "summary"]
    if any(each.name == "howtoapply" for each in chosen) or {each.role for each in chosen} == {"ban"}:
        chosen = [section for section in opening if not section.top] + chosen  # the rule itself comes first there
    text = _shown(chosen) or _shown(likely_fix(filled, opening)) or description or _shown(filled)
    return one_line(text, MAX_ADVICE)


def stated_fix(sections: list[Section]) -> list[Section]:
    """The sections whose names say that they advise: the fix and the general rule as they come, then prevention."""
    fixes = [section for section in sections if section.role in ("rule", "fix")]
    # A rule in a line or two says more than the start of a long repair.
    rules = [section for section in fixes if whole_role(section.label) == "rule"]
    first = [section for section in rules if 0 < len(section.text) < BRIEF_RULE][:1]
    later = [section for section in fixes if section not in first]
    return first + later + [section for section in sections if section.role in ("prevention", "ban")]


def likely_fix(sections: list[Section], opening: list[Section]) -> list[Section]:
    """By structure alone, for headings in any language. People tell the problem, then its cause, then what to do."""
    groups: dict[int, list[Section]] = {}
    for section in sections:
        if section.top and section not in opening and section.role in ("", "story"):
            groups.setdefault(section.top, []).append(section)
    narrative = [group for group in groups.values() if not _is_aside(group)]
    while len(narrative) > 1 and _is_field(narrative[0]):
        del narrative[0]
    unknown = [group for group in narrative[1:] if not group[0].role]
    if not unknown:
        return opening or [section for group in narrative if not group[0].role for section in group]
    # The fix seldom begins before the third part, and later in a long write-up.
    later = narrative[max(2, int(len(narrative) * FIX_AT)) :]
    unknown = [group for group in unknown if group in later] or unknown[-1:]
    if len(unknown) > 2 and not _has_code(unknown[0]) and _has_code(unknown[1]):
        del unknown[0]
    lead = opening if sum(len(section.text) for section in opening) < SHORT_OPENING else []
    return lead + [section for group in unknown for section in group]


def _is_aside(group: list[Section]) -> bool:
    """Whether it holds nothing but a quotation, or a list of files or links."""
    lines = [line.strip() for section in group for line in section.lines if line.strip()]
    return all(line.startswith(">") or _is_pointer(line) for line in lines)


def _is_pointer(line: str) -> bool:
    first = [*(bullet(line) or "").split(), ""][0]
    return first.startswith(("[", "http")) or "/" in first or (first.endswith("`") and "." in first)


def _is_field(group: list[Section]) -> bool:
    """`**Tipo:** erro`: a word or two after a label."""
    text = group[0].text
    return len(group) == 1 and len(text) < FIELD_LENGTH and len(text.split()) < 3 and text[-1:] not in ".。"


def _has_code(group: list[Section]) -> bool:
    return any("```" in section.text for section in group)


def _shown(sections: list[Section]) -> str:
    """Their prose. A subheading is kept, since it often is the step itself."""
    if not any(section.text or _lead(section, sections) for section in sections):
        return ""
    brief, whole = [], []
    for section in sections[:50]:
        lead = _lead(section, sections)
        brief += [lead, *_without_fences(section.lines, MAX_SAMPLE_LINES)]
        whole += [lead, *_without_fences(section.lines, MAX_ADVICE)]
    text = " ".join(brief).strip()
    return text if len(text) > FIELD_LENGTH else " ".join(whole).strip()


def _lead(section: Section, sections: list[Section]) -> str:
    if section.role in WARNING and section.label:
        return section.label.rstrip(":") + ":"
    is_outermost = next(each for each in sections if each.top == section.top) is section
    if is_outermost and not section.role:
        return ""
    name, _, rest = section.label.partition(":")
    if whole_role(name) or (is_outermost and section.role):
        return rest.strip() + ":" if rest.strip() else ""
    return section.label.rstrip(":") + ":" if section.label else ""


def _without_mistake(sample: list[str]) -> list[str]:
    """A sample often shows the old code under a comment such as `# Before`, and the new under `# After`."""
    kept = []
    is_mistake = False
    for line in sample:
        if line.lstrip().startswith(("#", "//", "--")) and role_of(line):
            is_mistake = role_of(line) in WARNING or (is_mistake and role_of(line) not in ADVISING)
        if not is_mistake:
            kept.append(line)
    return kept


def _without_fences(lines: list[str], most: int) -> list[str]:
    """The prose, and the code samples of at most that many lines. An ellipsis stands for a longer one."""
    kept: list[str] = []
    sample: list[str] = []
    for line, kind in classified([*lines[:200], ""]):
        if kind == "code":
            if not line.lstrip().startswith(("```", "~~~")):
                sample.append(line)
            continue
        sample = _without_mistake(sample)
        is_opening = not "".join(kept).strip()
        kept += sample if len(sample) <= most or is_opening else ["…"]
        kept.append(line)
        sample = []
    return kept + sample[:most]
