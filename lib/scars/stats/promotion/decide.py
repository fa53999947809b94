"""Stats → promotions and demotions, for lessons that are confirmed and have room where they are going."""

from __future__ import annotations

from scars.base import ScarsError
from scars.base.files import read_if_present
from scars.index.index import open_index
from scars.log.history import open_history
from scars.stats.promotion import files as promotions
from scars.stats.promotion import levels, texts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scars.base.records import Event, Lesson, Stats
    from scars.workspace.workspace import Workspace


def promoter(ws: Workspace) -> Callable[[Stats], tuple[Event | None, str]]:
    """For a lesson's stats: the move that is due, if any, and a sentence on where the lesson stands."""
    db, history = open_index(ws), open_history(ws)
    placed = promotions.placed(ws, db)

    def make_room(lesson: Lesson) -> None:
        path = promotions.memory_path(ws, promotions.target_name(ws, lesson))
        together = [*placed.get(path, []), lesson]
        text = texts.with_lessons(read_if_present(path) or "", together)
        if problem := texts.load_problem(text, ws.relative(path)):
            raise ScarsError(f"{problem}; shorten it, or name another file in promote.file")
        placed[path] = together

    def decide(counted: Stats) -> tuple[Event | None, str]:
        # The counts may cover any window of the log, but where the lesson stands is a fact of all of it.
        logged = history.stats_of(counted["lesson"])
        stats = counted | {"level": logged["level"], "step": logged["step"]}
        lesson = promotions.promotable(db, stats["lesson"])
        standing = levels.progress(stats, ws.settings)
        if lesson:
            level = levels.earned_level(stats, ws.settings)
            file = promotions.target_name(ws, lesson)
        else:
            level, file = "lesson", ws.settings["promote"]["file"]
            standing += "; not a lesson that this project promotes"
        if level == stats["level"]:
            return None, standing
        if lesson and level == "memory":
            try:
                make_room(lesson)
            except ScarsError as error:
                if stats["level"] == "lesson":
                    return None, f"not promoted: {error}"
                level = "lesson"
        event = levels.move(stats, level, file)
        return event, f"{event['type'].removeprefix('lesson.')} to {level}; {standing}"

    return decide
