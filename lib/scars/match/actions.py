"""An action → what it comes down to: something said, commands run, files written or looked at."""

from __future__ import annotations

from scars.match.situation import Situation, action_text, file_situation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action


def situations(action: Action) -> list[Situation]:
    kind = action.get("action", "prompt")
    target = str(action.get("target") or "")
    text = action_text(action)
    if kind == "exec":
        from scars.match.command_line import command_situations

        return command_situations(text)
    if kind == "write":
        return [file_situation("write", target, text)]
    if kind == "read":
        return [file_situation("look", target, "")]
    if kind == "prompt":
        return [Situation("prompt", text)]
    tool = str(action.get("tool") or "")
    # "Task" or "WebFetch" says nothing of the subject. The name of a server's tool does.
    return [Situation("tool", text if tool.startswith("mcp") else text.removeprefix(tool))]
