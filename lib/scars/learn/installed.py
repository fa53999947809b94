"""The end of a trap about a missing program. An agent that heeds it never tries again, so we look for ourselves."""

from __future__ import annotations

import os

from scars.base.clock import timestamp
from scars.index.index import open_index
from scars.index.lookup import lessons_keyed
from scars.log.history import open_history
from scars.traps.keys import KEY_PREFIX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Event
    from scars.workspace.workspace import Workspace

_PREFIX = f"{KEY_PREFIX}program:"


def is_absent(program: str) -> bool:
    """Only a bare name is looked for: a path depends on the folder that the agent was in."""
    places = (os.path.join(folder, program) for folder in os.get_exec_path())
    return "/" not in program and not any(os.path.isfile(place) and os.access(place, os.X_OK) for place in places)


def newly_installed(ws: Workspace, session: str) -> list[Event]:
    """A `worked` trigger for each program that has appeared since its trap was learned.

    One that we could see all along proves nothing: the agent may have another PATH, or run in a container.
    """
    found: list[Event] = []
    for lesson in lessons_keyed(open_index(ws, "folders"), _PREFIX):
        key = str(lesson["pattern_key"])
        program = key.removeprefix(_PREFIX)
        if lesson["state"] == "retired" or is_absent(program):
            continue
        if any(event.get("absent") for event in open_history(ws).events(type="lesson.recorded", lesson=lesson["id"])):
            trigger: Event = {"id": f"installed:{lesson['id']}", "type": "trigger.detected", "kind": "worked"}
            when: Event = {"ts": timestamp(ws.now()), "session": session}
            found.append(trigger | when | {"text": f"command -v {program}", "pattern_key": key})
    return found
