"""Exact matches for a run of actions, each judged by what came before it in its session."""

from __future__ import annotations

from scars.index import rule_index
from scars.index.exact_matches import exact_matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Callable, Iterable

    from scars.base.records import Action, Check, Lesson, Match
    from scars.rules.session import SessionFacts

    Earlier = Callable[[], Iterable[Action]]  # newest first; none if the host has no transcript


class RuleMatcher:
    def __init__(self, db: sqlite3.Connection, root: str, earlier: Earlier | None = None) -> None:
        self.db = db
        self.root = root
        self.earlier = earlier
        self.sessions: dict[str, SessionFacts] = {}
        self.timed_out: list[Lesson] = []  # whose regex was too slow for the last action

    def matches(self, action: Action) -> list[tuple[Match, Lesson]]:
        self.timed_out = []
        found = exact_matches(
            self.db, action, self.root, lambda: self._known_facts(action), self._is_due_now, self.timed_out.append
        )
        found = [(match, lesson) for match, lesson in found if not self._gives_way(match, lesson, action)]
        for match, lesson in found:
            if action.get("finish") and match.get("then") == "advise" and not lesson["rule"]:
                match["for_person"] = True  # as hookify shows a warning at the end of a turn
        is_edit_to_come = action.get("action") == "write" and "ok" not in action and not action.get("from_diff")
        if is_edit_to_come and rule_index.has_rules_at(self.db, "finish"):
            found += self._foreseen(action)
        is_the_session = self.earlier is None or action.get("from_diff")
        if is_the_session and (action.get("action") == "prompt" or rule_index.has_session_rules(self.db)):
            self._facts(action).add(action)
        return found

    def _gives_way(self, match: Match, lesson: Lesson, action: Action) -> bool:
        """A ban that the user never called lasting rests while they ask for that very thing."""
        if lesson["origin"] != "correction" or lesson["status"] == "accepted" or "then" not in match:
            return False
        from scars.notice.giving_way import gives_way

        return gives_way(lesson, match.get("file", ""), lambda: self._facts(action).last_message())

    def _is_due_now(self, check: Check) -> bool:
        """A hook gives advice for the end of a turn at the edit, and need not search the transcript for it later."""
        return self.earlier is None or check["before"] != "finish" or check.get("then") != "advise"

    def _foreseen(self, edit: Action) -> list[tuple[Match, Lesson]]:
        """Whatever is said at the end of a turn sends the agent back, so advice for then is given at the edit."""
        from scars.rules.session import SessionFacts

        finish: Action = {"action": "other", "role": "agent", "text": "", "finish": True, "cwd": edit.get("cwd", "")}
        broken = exact_matches(self.db, finish, self.root, lambda: SessionFacts(self.root, [edit | {"ok": True}]))
        when: Match = {"why": ["mind it before you finish"], "sure": False}
        return [(match | when, lesson) for match, lesson in broken if lesson["rule"] and match["then"] == "advise"]

    def _facts(self, action: Action) -> SessionFacts:
        from scars.rules.session import SessionFacts

        session = action.get("session") or ""
        if session not in self.sessions:
            self.sessions[session] = SessionFacts(self.root, self.earlier() if self.earlier else ())
        return self.sessions[session]

    def _known_facts(self, action: Action) -> SessionFacts | None:
        facts = self._facts(action)
        return None if self.earlier and facts.is_empty() else facts
