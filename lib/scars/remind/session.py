"""The fold from one session's events to what its agent has been told, and which pauses it has yet to answer."""

from __future__ import annotations

from scars.base.clock import epoch, local_day
from scars.log.history import open_history

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from scars.base.records import Event
    from scars.workspace.workspace import Workspace

    Subject = tuple[str, str]  # a lesson, and the key of a call

SHOWN_TYPES = ("lesson.shown", "memory.shown", "hint.shown")
FREE_HINTS = ("digest", "write-lesson")  # they cost no budget
FINISH = "finish"  # the key of every send-back
RECENT_EVENTS = 8


def open_session(ws: Workspace, session: str, agent: str) -> Session:
    return Session(open_history(ws).session(session), agent, ws.now())


def may_have_open_pause(ws: Workspace, session: str, agent: str) -> bool:
    """Judged by the session's latest events, so that a call with nothing to say costs the same late in a session.

    A pause that this overlooks stays open for longer, and so lets its call pass.
    """
    history = open_history(ws)
    recent = history.events(type="lesson.shown", session=session, last=RECENT_EVENTS)
    if not any(event.get("pause") for event in recent):
        return False
    recent += history.events(type="lesson.answered", session=session, last=RECENT_EVENTS)
    return bool(Session(recent, agent, ws.now()).unanswered())


def round_of(event: Event) -> int:
    """Which of a lesson's pauses on one call an event is about. Rounds order them, since a clock may step back."""
    number = event.get("round")
    return number if type(number) is int else 1


def _subject(event: Event) -> Subject:
    return str(event.get("lesson")), str(event.get("key"))


def _keep_latest(latest: dict[Subject, Event], event: Event) -> None:
    known = latest.get(_subject(event))
    if known is None or round_of(event) > round_of(known):
        latest[_subject(event)] = event


class Session:
    """Advice is forgotten on a new local day and by `clear`; advice and `pauses` both by compaction."""

    def __init__(self, events: Iterable[Event], agent: str, now: float) -> None:
        self.agent = agent
        self.now = now
        self.pauses: list[Event] = []
        self._shown: list[Event] = []
        self._searches: list[Event] = []
        self._last_pauses: dict[Subject, Event] = {}
        self._last_answers: dict[Subject, Event] = {}
        for event in events:
            self.add(event)

    def add(self, event: Event) -> None:
        """Events come in the order of their times."""
        kind = event["type"]
        if kind == "session.searched":
            self._searches.append(event)
        elif kind == "session.cleared" and self._has_happened(event):
            self._shown = []
            self._searches = []
        elif event.get("agent", "") == self.agent:
            self._add_own(event)

    def _add_own(self, event: Event) -> None:
        kind = event["type"]
        if kind == "session.compacted" and self._has_happened(event):
            self._shown = []
            self.pauses = []
        elif kind == "lesson.shown" and event.get("pause"):
            self.pauses.append(event)
            if event.get("then") != "ask" or event.get("key") == FINISH:  # a question is the person's to answer
                _keep_latest(self._last_pauses, event)
        elif kind == "lesson.answered":
            _keep_latest(self._last_answers, event)
        elif kind in SHOWN_TYPES:
            self._shown.append(event)

    def _has_happened(self, event: Event) -> bool:
        """After the clock has stepped back, a reset would sort behind each new pause, and wipe it out."""
        return epoch(event["ts"]) <= self.now

    def _of_today(self, events: list[Event]) -> list[Event]:
        today = local_day(self.now)
        return [event for event in events if local_day(epoch(event["ts"])) == today]

    def searches(self) -> int:
        return len(self._of_today(self._searches))

    def times_shown(self, name: str, part: str | None = None) -> int:
        """`name` is a lesson's id, a hit's key or a hint's kind. `part` is one entry of a file of several lessons."""
        shown = [event for event in self._of_today(self._shown) if part is None or event.get("part") == part]
        names = [event.get("lesson") or event.get("kind") or event.get("key") for event in shown]
        return names.count(name)

    def replies(self, *, lessons_only: bool = False) -> list[Event]:
        """One event for each reply that counts against the cap, oldest first."""
        by_reply: dict[str, Event] = {}
        for event in self._of_today(self._shown):
            is_lesson = event["type"] == "lesson.shown"
            if event.get("kind") in FREE_HINTS or (lessons_only and not is_lesson):
                continue
            call = event.get("ref") or (is_lesson and event.get("key"))
            by_reply.setdefault(f"{call}{event['ts']}", event)
        return list(by_reply.values())

    def seconds_since_advice(self, *, at_prompt: bool, lessons_only: bool = False) -> float:
        """Prompts and tool calls cool down apart: a note at a prompt must not silence the call that it leads to."""
        for event in reversed(self.replies(lessons_only=lessons_only)):
            if (event.get("on", "prompt") == "prompt") == at_prompt:
                return abs(self.now - epoch(event["ts"]))
        return float("inf")

    def pauses_of(self, lesson: str) -> list[Event]:
        return [event for event in self.pauses if event.get("lesson") == lesson]

    def last_answer(self, lesson: str, key: str) -> Event | None:
        return self._last_answers.get((lesson, key))

    def has_overridden(self, lesson: str) -> bool:
        return any(answer.get("retry") for (name, _), answer in self._last_answers.items() if name == lesson)

    def next_round(self, lesson: str, key: str) -> int:
        answer = self.last_answer(lesson, key)
        return round_of(answer) + 1 if answer else 1

    def unanswered(self) -> list[Event]:
        """The pauses after which the agent has yet to act."""
        pauses = self._last_pauses.items()
        return [pause for subject, pause in pauses if round_of(pause) >= self.next_round(*subject)]
