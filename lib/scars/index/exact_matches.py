"""The lessons whose rule an action breaks, or whose exact trigger it meets."""

from __future__ import annotations

from scars.index import rule_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Callable

    from scars.base.records import Action, Breach, Check, Lesson, Match
    from scars.rules.scene import Scene
    from scars.rules.session import SessionFacts


def exact_matches(
    db: sqlite3.Connection,
    action: Action,
    root: str,
    session: Callable[[], SessionFacts | None],
    is_wanted: Callable[[Check], bool] = bool,
    on_timeout: Callable[[Lesson], object] = bool,
) -> list[tuple[Match, Lesson]]:
    """One for each lesson. A call that no lesson is about loads none of the evaluator."""
    moments = rule_index.watched_moments(db, action)
    if not moments:
        return []
    from scars.rules.scene import Scene

    scene = Scene(action, root, session)
    candidates = [(file_id, check) for file_id, check in rule_index.candidates(db, scene, moments) if is_wanted(check)]
    if not candidates:
        return []
    from scars.index.lookup import lessons_where
    from scars.rules.evaluate import breach

    found: dict[int, tuple[Match, Lesson]] = {}
    for file_id, check in candidates:
        if file_id in found:
            continue
        slow_before = scene.slow_regexes
        met = breach(check, scene)
        if scene.slow_regexes > slow_before and check.get("then") in ("pause", "ask"):
            for lesson in lessons_where(db, "file_id = ?", file_id):
                on_timeout(lesson)
        if not met:
            continue
        for lesson in lessons_where(db, "file_id = ?", file_id):
            if lesson["state"] != "retired":
                found[file_id] = (_match(lesson, check, met, scene), lesson)
    return sorted(found.values(), key=lambda pair: (pair[1]["id"], pair[1]["path"]))


def _match(lesson: Lesson, check: Check, met: Breach, scene: Scene) -> Match:
    match: Match = {"lesson": lesson["id"], "score": 1.0, "why": met["why"]}
    if "file" in met:
        match["file"] = met["file"]
    if "line" in met:
        match["line"] = met["line"]
    if "lines" in met:
        match["lines"] = met["lines"]
    if "then" in check:
        return match | {"sure": True, "exact": True} | _consequence(check, scene)
    is_exact = "exact_command" in check or "exact_file" in check
    only_names_a_file = check["before"] == "run" and "paths" in check
    is_sure = scene.kind != "other" and not only_names_a_file
    return match | {"score": 1.0 if is_exact else 0.99, "sure": is_sure, "exact": is_exact}


def _consequence(check: Check, scene: Scene) -> Match:
    from scars.rules.filing import needs_session

    then = check["then"]
    if then == "pause" and needs_session(check) and scene.session is None:
        then = "advise"  # the agent may well have done what the rule asks for; only it can tell
    can_pause = scene.kind != "prompt" and not scene.is_past
    moment = "finish" if scene.kind == "finish" else check["before"]
    return {"rule": moment, "then": then, "pause": then != "advise" and can_pause}
