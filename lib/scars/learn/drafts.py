"""What a trigger becomes when no lesson covers it: a draft, or an entry among the raw captures."""

from __future__ import annotations

from scars.base.events import present
from scars.base.ids import derive_id, lesson_id
from scars.language.words import terms
from scars.lessons.writing import CAPTURE_FOLDERS, render_lesson
from scars.markdown.syntax import code, one_line
from scars.notice.subject_words import ABOUT_FILES, FILLER
from scars.rules.mistakes import corrected_action, family_key, pattern_keys
from scars.rules.shell.commands import operands, simple_commands
from scars.rules.shell.programs import program, rivals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, Lesson, Record

USER_SAID = "The user said:"
ANY_CORRECTION = """nope wrong stop please again told said always actually should must repo project what asked right
nein falsch das ist so doch bitte hier wir immer stopp 不对 错了 你错了 不是这样"""
NEGATIONS = {"not", "don", "never", "nicht", "nie"}


def pattern_key(trigger: Event) -> str:
    """The same for the same mistake: its command or file, else its telling words."""
    wrong = {"action": "exec", "text": trigger["text"]} if trigger["kind"] == "error" else corrected_action(trigger)
    if wrong and (keys := pattern_keys(wrong)):
        keys = [key for key in keys if not key.startswith("command:cd ")] or keys
        return " && ".join(keys) if trigger["kind"] != "correction" else keys[0]
    return "words:" + derive_id(*(gist(trigger["text"]) or terms(trigger["text"])))


def gist(text: str) -> list[str]:
    """Less the words that any correction may have, and so empty for "no, that's wrong". Order and negation count."""
    plain = set(terms(f"{FILLER} {ANY_CORRECTION}")) - NEGATIONS
    words = list(dict.fromkeys("not" if word in NEGATIONS else word for word in terms(text) if word not in plain))
    return words if words != ["not"] else []


def shared_key(trigger: Event, lesson: Lesson) -> str | None:
    """If a distilled lesson and a new correction fault the same tool for the same reason: what else it should pause."""
    commands = [simple_commands(text or "") for text in (trigger.get("command"), lesson["exact_command"])]
    if lesson["origin"] != "correction" or any(len(found) != 1 for found in commands):
        return None
    (new,), (old,) = commands
    verb = operands(new)[:1]
    reasons = [_subjects(text) for text in (trigger["text"], quoted_words(lesson))]
    differing = _subjects(" ".join(set(new) ^ set(old)))  # a correction that names these is about them alone
    same_reason = (reasons[0] & reasons[1]) - _subjects(" ".join([new[0], *verb]))
    same_tool = verb == operands(old)[:1] or same_reason & _subjects(" ".join(rivals(program(new))))
    if program(new) != program(old) or not same_reason or not same_tool or differing & (reasons[0] | reasons[1]):
        return None
    return key if (key := family_key(new)) and key == family_key(old) else pattern_key(trigger)


def is_evidence(trigger: Event, lesson: Lesson) -> bool:
    """Whether this is the draft's mistake again. A busy file gets corrected for ever new reasons, and those are not."""
    if not trigger.get("target"):
        return bool(corrected_action(trigger) or gist(trigger["text"]))
    new, old = set(gist(trigger["text"])), set(gist(quoted_words(lesson)))
    return bool(new & (old | set(terms(ABOUT_FILES))) - {"not", *terms(trigger["target"])})


def quoted_words(lesson: Lesson) -> str:
    return " ".join(check.removeprefix(USER_SAID) for check in lesson["checklist"])


def quotation(trigger: Event) -> str:
    """A correction as an item of a checklist."""
    return f'{USER_SAID} "{one_line(trigger["text"], 400)}"'


def _subjects(text: str) -> set[str]:
    from scars.language.rarity import rarity  # 2 ms, and needed only when two drafts are compared
    from scars.language.senses import EVERYDAY, senses

    return {name for sense in senses(text) if rarity(sense) > EVERYDAY for name in sense[:2]}  # stem and concept


def recorded(fields: Record, body: str, file: str) -> Event:
    markdown = render_lesson(fields | {"title": None}, f"\n# {fields['title']}\n{body}")
    return {
        "type": "lesson.recorded",
        **present(lesson=fields["id"], origin=fields.get("origin") or "user", file=file, title=fields["title"]),
        **present(pattern_key=fields.get("pattern_key"), markdown=markdown),
    }


def draft(trigger: Event, today: str) -> Event:
    identity = derive_id("distilled", trigger["id"])
    fields, body = _correction(trigger) if trigger["kind"] == "correction" else _fix(trigger)
    name = lesson_id(trigger.get("ts") or today, bytes.fromhex(identity))
    # Dated today, not by its source: a draft from an old transcript gets its full time to be confirmed.
    fields |= {"id": name, "date": today, "priority": "medium", "status": "draft", "origin": trigger["kind"]}
    event = recorded(fields | {"pattern_key": pattern_key(trigger)}, body, f"drafts/{name}.md")
    return {"id": identity, **event, **present(ref=trigger["id"], session=trigger.get("session"))}


def _correction(trigger: Event) -> tuple[Record, str]:
    command, target = trigger.get("command"), trigger.get("target")
    fields: Record = {"title": one_line(trigger["text"], 80), "checklist": [quotation(trigger)]}
    fields["keywords"] = trigger.get("keywords")
    body = f"\n## Correction\n{code(trigger['text'])}\n"
    if command or target:
        fields |= {"action_type": "exec" if command else "write", "exact_command": command, "exact_file": target}
        fields["title"] = f"Before {'running' if command else 'writing'} `{one_line(command or target or '', 80)}`"
        body += f"\n## Mistake\n{code(command or target or '')}\n"
    return fields, body


def _fix(trigger: Event) -> tuple[Record, str]:
    """The error is tool output, so it only helps to know the failure again and is never shown to an agent."""
    failed, worked = trigger["failed"], trigger["text"]
    fields = {
        "title": f"`{one_line(failed, 80)}` has failed here before",
        "action_type": "exec",
        "exact_command": failed,
        "errors": [line.strip() for line in trigger.get("output", "").split("\n") if line.strip()][:3],
        "checklist": [f"This worked instead: `{one_line(worked, 300)}`"],
    }
    return fields, f"\n## Mistake\n{code(failed)}\n\n## Right way\n{code(worked)}\n"


def capture(trigger: Event) -> Event:
    """Repeats share a file."""
    file = f"{CAPTURE_FOLDERS[trigger['kind']]}/{derive_id(pattern_key(trigger))[:10]}.md"
    kept = present(**{name: trigger.get(name) for name in ("ts", "kind", "session", "text", "output")})
    return {"id": derive_id("distilled", trigger["id"]), "type": "capture.filed", "file": file, **kept}
