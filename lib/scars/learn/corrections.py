"""What the user said → lesson events. The same mistake again strengthens the lesson that exists."""

from __future__ import annotations

from scars.base.clock import epoch
from scars.base.events import present
from scars.base.ids import fingerprint
from scars.index.lookup import lessons_named, lessons_where
from scars.learn import drafts
from scars.learn.judge import confirmation
from scars.learn.known import Known, about
from scars.remind.scan import scanner
from scars.rules.mistakes import corrected_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event, Lesson


def learn(known: Known, trigger: Event) -> list[Event]:
    return _Distiller(known)._distilled(trigger)


class _Distiller:
    def __init__(self, known: Known) -> None:
        self.known, self.ws, self.db, self.history = known, known.ws, known.db, known.history
        self.scan = scanner(self.ws, "folders")

    def _distilled(self, trigger: Event) -> list[Event]:
        kind, first = trigger.get("kind"), self.known.result(trigger.get("follows"))
        if first.get("type") == "lesson.recorded":
            # Once accepted, the draft is a tracked file, which captured words may enter only by the user's hand.
            if any(map(_is_accepted, lessons_named(self.db, first["lesson"]))):
                return [drafts.draft(trigger, self.known.today)]
            return [self._explained(trigger, first["lesson"])]
        if kind != "correction" and not (kind == "fix" and trigger.get("failed")):
            return []
        key = drafts.pattern_key(trigger)
        if lesson := self._covering(trigger, key):
            return self._again(trigger, lesson, key)
        program = key.partition(" ")[0] + " "
        kin = lessons_where(self.db, "pattern_key BETWEEN ? AND ?", program, program + "\U0010ffff")
        for lesson in kin + [x for x in self.known.unwritten() if (x["pattern_key"] or "").startswith(program)]:
            if lesson["state"] != "retired" and (shared := drafts.shared_key(trigger, lesson)):
                return self._again(trigger, lesson, shared)
        draft = drafts.draft(trigger, self.known.today)
        # A rare mistake outlives its first draft, and has recurred all the same.
        earlier = self.history.having("lesson.recorded", "pattern_key", key) if trigger.get("command") else []
        gone = (event for event in earlier if not lessons_named(self.db, event["lesson"]))
        recurred = any(event.get("session") != trigger.get("session") for event in gone)
        return [draft, confirmation(draft["lesson"])] if recurred else [draft]

    def _explained(self, trigger: Event, draft: str) -> Event:
        check = drafts.quotation(trigger)
        for lesson in self.known.unwritten():
            lesson["checklist"] += [check] * (lesson["id"] == draft)
        # Dated now like the draft, so that `apply` takes the two in their order.
        named = {name: value for name, value in about(trigger, draft).items() if name != "ts"}
        return {"type": "lesson.explained", **named, "check": check}

    def _covering(self, trigger: Event, key: str) -> Lesson | None:
        same = lessons_where(self.db, "pattern_key = ?", key) + [
            x for x in self.known.unwritten() if x["pattern_key"] == key
        ]
        names = self.history.linked_lessons(fingerprint(key)) + self._on_subject(trigger)
        same += [lesson for name in names for lesson in lessons_named(self.db, name)]
        if not same:
            return None
        from scars.learn.reasons import has_other_reason

        written_for_it = {x["id"] for x in same if _answers(self.known.source(x["id"]), trigger)}
        beside = {x["id"] for x in same if has_other_reason(self.ws, trigger, x)} - written_for_it
        same = [lesson for lesson in same if lesson["state"] == "draft" or lesson["id"] not in beside]
        # A rejected lesson still covers its mistake, so that it is not drafted again.
        return min(same, key=lambda lesson: (lesson["state"] == "retired", lesson["id"] in beside), default=None)

    def _on_subject(self, trigger: Event) -> list[str]:
        """Confirmed lessons that are about this very mistake, by two signs or by one strong one."""
        wrong = corrected_action(trigger)
        by_act = {match["lesson"]: match for match in self.scan(wrong)["matches"]} if wrong else {}
        said = self.scan({"action": "prompt", "text": trigger["text"]})["matches"]
        by_words = {match["lesson"]: match for match in said if trigger["kind"] == "correction"}

        def covers(name: str) -> bool:
            act, words = by_act.get(name), by_words.get(name)
            answers = _answers(self.known.source(name), trigger)
            return bool((act and (words or act["sure"])) or (words and words["sure"] and not wrong) or answers)

        return [name for name, match in (by_act | by_words).items() if match["state"] == "confirmed" and covers(name)]

    def _again(self, trigger: Event, known: Lesson, key: str) -> list[Event]:
        """A repeat, or only a link when the lesson was written for this very correction or within its session."""
        session, lesson, state, source = (
            trigger.get("session"),
            known["id"],
            known["state"],
            self.known.source(known["id"]),
        )
        # The key makes the lesson pause this command or file, which only the user's word may do.
        corrected = trigger["kind"] == "correction" and corrected_action(trigger)
        common = about(trigger, lesson) | present(key=fingerprint(key) if corrected else None)
        counted = self.known.result(trigger.get("follows")).get("lesson") == lesson
        written_since = source.get("origin") == "user" and source["ts"][:-1] >= trigger.get("ts", "~")[:-1]
        unrelated = state == "draft" and not drafts.is_evidence(trigger, known)
        if (
            state == "retired"
            or counted
            or written_since
            or unrelated
            or (session and source.get("session") == session)
        ):
            return [{"type": "lesson.linked", **common}]
        missed = not session or not self.history.events(type="lesson.shown", lesson=lesson, session=session)
        return [{"type": "lesson.repeated", **common, "missed": missed}, *([confirmation(lesson)] * (state == "draft"))]


def _is_accepted(lesson: Lesson) -> bool:
    return lesson["state"] == "confirmed" and "/drafts/" not in lesson["path"]


def _answers(recorded: Event, trigger: Event) -> bool:
    """Whether the agent or the user wrote this lesson in the hour after the trigger."""
    written = recorded.get("origin") == "user" and "ts" in trigger
    return written and -5 <= epoch(recorded["ts"]) - epoch(trigger["ts"]) <= 3600
