"""Finding, in a transcript, the action at which a reminder was shown."""

from __future__ import annotations

from scars.base.ids import call_key
from scars.remind.pauses import exact_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action, Event
    from scars.learn.reactions import Matcher


def is_own(reminder: Event, action: Action) -> bool:
    """Not every host names an action alike in its hook and in its transcript, so the text may stand in for the id."""
    if reminder.get("ref") is not None and reminder["ref"] == action.get("id"):
        return True
    if reminder.get("on") != action.get("action") or action.get("finish"):
        return False
    if action["action"] == "prompt":
        return reminder.get("key") == call_key(action)
    was_stopped = action.get("denied") or (reminder.get("ref") is None and "ok" not in action)
    return bool(reminder.get("pause") and was_stopped and _has_key(reminder, action))


def _has_key(reminder: Event, action: Action) -> bool:
    return reminder.get("key") in (call_key(action), exact_key(action))


def is_placeless(reminder: Event) -> bool:
    """One that was appended by hand may name no action. It is taken for the first pause that its lesson would make."""
    return reminder.get("ref") is None and reminder.get("key") is None


def own_position(reminder: Event, actions: list[Action], match: Matcher) -> int | None:
    if is_placeless(reminder):
        for at, action in enumerate(actions):
            if "ok" not in action and (match(action) or {}).get("pause"):
                return at
        return None
    places = [at for at, action in enumerate(actions) if is_own(reminder, action)]
    if not places:
        return None
    # A patch is an action for each file, and `ref` names the first, whichever the reminder was about.
    named = next((at for at in places if actions[at].get("id") == reminder.get("ref")), places[0])
    return next((at for at in places if at >= named and _has_key(reminder, actions[at])), named)
