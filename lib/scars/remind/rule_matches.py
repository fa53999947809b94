"""The lessons whose rules an action breaks."""

from __future__ import annotations

from scars.index import rule_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Callable, Iterable

    from scars.base.records import Action, Breach, Lesson, Match, Rule
    from scars.rules.scene import Scene
    from scars.rules.session import SessionFacts

    Earlier = Callable[[], Iterable[Action]]  # newest first; none if the host has no transcript

# The moments at which each kind of action can break a rule.
_MOMENTS = {
    "exec": ("run", "edit", "read", "tool"),
    "write": ("edit", "tool"),
    "read": ("read", "tool"),
    "other": ("tool",),
}


class RuleMatcher:
    """Give it a session's actions in their order. A call that no rule is about loads none of the evaluator."""

    def __init__(self, db: sqlite3.Connection, root: str, earlier: Earlier | None = None) -> None:
        self.db = db
        self.root = root
        self.earlier = earlier
        self.sessions: dict[str, SessionFacts] = {}

    def matches(self, action: Action) -> list[tuple[Match, Lesson]]:
        moments = ("finish",) if action.get("finish") else _MOMENTS.get(action.get("action", ""), ())
        is_watched = any(rule_index.has_rules_at(self.db, moment) for moment in moments)
        found = self._broken(action, lambda: self._known_facts(action)) if is_watched else []
        if action.get("action") == "write" and "ok" not in action and rule_index.has_rules_at(self.db, "finish"):
            found += self._foreseen(action)
        if self.earlier is None and rule_index.has_session_rules(self.db):
            self._facts(action).add(action)
        return found

    def _foreseen(self, edit: Action) -> list[tuple[Match, Lesson]]:
        """Whatever is said at the end of a turn sends the agent back, so advice for then is given at the edit."""
        from scars.rules.session import SessionFacts

        finish = {"action": "other", "role": "agent", "text": "", "finish": True, "cwd": edit.get("cwd")}
        broken = self._broken(finish, lambda: SessionFacts(self.root, [edit | {"ok": True}]))
        when = {"why": ["mind it before you finish"], "sure": False}
        return [(match | when, lesson) for match, lesson in broken if match["then"] == "advise"]

    def _broken(self, action: Action, facts: Callable[[], SessionFacts | None]) -> list[tuple[Match, Lesson]]:
        from scars.rules.scene import Scene

        scene = Scene(action, self.root, facts)
        file_ids = rule_index.candidates(self.db, scene)
        if not file_ids:
            return []
        from scars.index.lookup import lessons_where
        from scars.rules.evaluate import breach

        found = []
        for lesson in lessons_where(self.db, "file_id IN (SELECT value FROM json_each(?))", str(file_ids)):
            rule = lesson["rule"]
            if rule and lesson["state"] != "retired" and (broken := breach(rule, scene)):
                found.append((_match(lesson["id"], rule, broken, scene), lesson))
        return found

    def _facts(self, action: Action) -> SessionFacts:
        from scars.rules.session import SessionFacts

        session = action.get("session") or ""
        if session not in self.sessions:
            self.sessions[session] = SessionFacts(self.root, self.earlier() if self.earlier else ())
        return self.sessions[session]

    def _known_facts(self, action: Action) -> SessionFacts | None:
        facts = self._facts(action)
        return None if self.earlier and facts.is_empty() else facts


def _match(lesson_id: str, rule: Rule, broken: Breach, scene: Scene) -> Match:
    from scars.rules.filing import needs_session

    then = rule.get("then", "pause")
    if then == "pause" and needs_session(rule) and scene.session is None:
        then = "advise"  # the agent may well have done what the rule asks for; only it can tell
    pause = then != "advise" and not scene.is_past
    match = {"lesson": lesson_id, "score": 1.0, "sure": True, "exact": True}
    return match | broken | {"rule": rule["before"], "then": then, "pause": pause}
