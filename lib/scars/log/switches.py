"""Which lessons `scars off` has switched off for a while."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.log.history import History


def off_until(history: History, lesson: str) -> str | None:
    """The time at which the lesson comes back, or None if it is on."""
    switches = history.events(type="lesson.switched", lesson=lesson)
    if not switches:
        return None
    from scars.base.clock import timestamp

    until: str = switches[-1].get("until", "")
    return until if until[:19] > timestamp(history.ws.now())[:19] else None


def switched_off(history: History) -> dict[str, str]:
    """Each lesson that is off now, with the time at which it comes back."""
    names = dict.fromkeys(event["lesson"] for event in history.events(type="lesson.switched"))
    times = {name: off_until(history, name) for name in names}
    return {name: until for name, until in times.items() if until}
