"""What is really registered in each host's settings."""

from __future__ import annotations

from collections.abc import Iterator

from scars import hosts
from scars.base import ScarsError
from scars.base.records import Settings
from scars.doctor.findings import Finding, note, ok, problem
from scars.hosts.presence import present_hosts
from scars.setup.plan import registration, text_of
from scars.workspace.workspace import Workspace

REMEDY = "run `scars setup`"


def registered(ws: Workspace) -> Iterator[Finding]:
    settings = ws.settings
    for host in present_hosts():
        try:
            yield from _findings(host, settings)
        except (ScarsError, OSError) as error:
            yield problem(str(error), "mend that file", host=host)


def registered_hosts(ws: Workspace) -> list[str]:
    """Those whose settings have the hook just as `scars setup` would write it."""
    findings = list(registered(ws))
    lacking = {finding["host"] for finding in findings if finding["level"] != "ok"}
    return sorted({finding["host"] for finding in findings} - lacking)


def _findings(host: str, settings: Settings) -> Iterator[Finding]:
    """A host with no entry of ours may have the plugin, or a hook in a project's settings: its calls tell."""
    parts = [part for part in registration(host, [], settings).parts if not part.path.endswith("SKILL.md")]
    texts = [text_of(part) for part in parts]
    if not any(part.is_in(text) for part, text in zip(parts, texts, strict=True)):
        return
    title = hosts.about(host).TITLE
    for part, text in zip(parts, texts, strict=True):
        if missing := part.missing_from(text):
            yield problem(f"{title} does not call the hook: {part.path} lacks {', '.join(missing)}", REMEDY, host=host)
        elif part.added_to(text) != text:
            yield note(f"{part.path} registers the hook, but not as this installation would", REMEDY, host=host)
        else:
            yield ok(f"{part.path} registers the hook", host=host)
