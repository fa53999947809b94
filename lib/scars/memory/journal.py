"""Actions → journal.written events: what was asked, changed and failed, and how the agent concluded."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import pairwise, takewhile

from scars.base.clock import epoch, timestamp
from scars.base.events import present
from scars.base.ids import derive_id
from scars.base.records import Action, Event
from scars.language import word_list
from scars.markdown.syntax import classified, heading, one_line
from scars.notice.classify import classify
from scars.notice.own_words import own_words
from scars.privacy.captured import redact_captured
from scars.rules.shell.commands import simple_commands, written_paths
from scars.rules.shell.looking import only_looks, operands

READ_CHARS = 6000
LENGTHS = {"asked": 200, "corrected": 300, "changed": 160, "failed": 160, "concluded": 400}
MAKES_HISTORY = ("commit", "push", "merge", "rebase", "revert", "tag")  # of git
COMMANDS_NAMED = 3
SUBCOMMANDS_NAMED = 2
SUBCOMMAND = r"[a-z.][a-z:./_-]*"


def journal(actions: Iterable[Action], now: float, root: str) -> Iterator[Event]:
    """Each event follows from one row alone, so a run that overlaps another, or sees half a turn, repeats nothing."""
    last_words: dict[object, Action] = {}  # by session: what the agent said, if nothing has come after it
    seen: set[str] = set()

    def events(action: Action, notes: Iterable[tuple[str, str]]) -> Iterator[Event]:
        for kind, text in notes:
            event = _event(action, kind, text, now)
            if event["text"] and event["id"] not in seen:
                seen.add(event["id"])
                yield event

    for action in actions:
        if action.get("automated"):
            continue
        if not action.get("agent"):
            said = last_words.pop(action.get("session"), None)
            if action.get("role") == "agent":
                last_words[action.get("session")] = action
            elif action.get("action") == "prompt":
                yield from events(said, _conclusion(said)) if said else ()
                yield from events(action, _request(action))
        yield from events(action, _deeds(action, root))
    for said in last_words.values():
        yield from events(said, _conclusion(said))


def _request(action: Action) -> Iterator[tuple[str, str]]:
    words = own_words(action.get("text") or "")
    if words.lower().strip(" .!。！") not in word_list("notes", "filler"):
        kind, _, sure = classify(words)
        yield "corrected" if sure and kind == "correction" else "asked", words


def _conclusion(action: Action) -> Iterator[tuple[str, str]]:
    lines = classified((action.get("text") or "")[:READ_CHARS].split("\n"))
    prose = [line for line, kind in lines if kind == "prose" and not heading(line)[0] and line.lstrip()[:1] != "|"]
    if not (action.get("text") or "").rstrip().endswith((":", "：")):  # it is about to do something
        yield "concluded", own_words("\n".join(prose))


def _command_deeds(commands: list[list[str]], ok: bool) -> Iterator[tuple[str, str]]:
    if commands and not ok:
        yield "failed", " && ".join(map(_outline, commands[:COMMANDS_NAMED]))
        return
    for argv in commands:
        if _makes_history(argv):
            yield "changed", _outline(argv) + _commit_subject(argv)
            return


def _deeds(action: Action, root: str) -> Iterator[tuple[str, str]]:
    text = action.get("text") or ""
    ok = action.get("ok")
    if action.get("denied"):
        return
    if action.get("action") == "write" and action.get("target") and ok is not False:
        yield "changed", _shortened(action["target"], action.get("cwd"), root)
    elif action.get("action") == "exec" and ok is not None:
        yield from _command_deeds(_acting_commands(text[:READ_CHARS]), ok)
    if action.get("action") == "exec" and ok:
        paths = (_shortened(path, action.get("cwd"), root) for path in written_paths(text[:READ_CHARS]))
        yield from (("changed", path) for path in paths if not path.startswith(("/", "$")))


def _makes_history(argv: list[str]) -> bool:
    return argv[0] == "git" and next(iter(operands(argv)), "") in MAKES_HISTORY


def _acting_commands(text: str) -> list[list[str]]:
    return [argv for argv in simple_commands(text) if not only_looks(argv)]


def _outline(argv: list[str]) -> str:
    """The program and its subcommands. Options and their values, where secrets stand, are not stored."""
    subcommands = takewhile(lambda word: re.fullmatch(SUBCOMMAND, word), argv[1 : 1 + SUBCOMMANDS_NAMED])
    return " ".join([argv[0], *subcommands])


def _commit_subject(argv: list[str]) -> str:
    for option, value in pairwise(argv):
        if re.fullmatch(r"-[a-z]*m|--message", option) and not value.startswith("$"):
            return " -m " + shlex.quote(value.partition("\n")[0])
    return ""


def _shortened(path: str, cwd: str | None, root: str) -> str:
    return os.path.normpath(os.path.join(cwd or root, path)).removeprefix(root + "/")


def _event(action: Action, kind: str, text: str, now: float) -> Event:
    seconds = epoch(action["ts"]) if action.get("ts") else now
    moment = datetime.fromtimestamp(seconds)
    session = action.get("session")
    text = one_line(redact_captured(text[:READ_CHARS]), LENGTHS[kind])
    # A file or a failure is told once a day in a session. The day is UTC's: cron's time zone may not be the shell's.
    once = (kind, text, action.get("ts") and timestamp(seconds)[:10])
    source = once if kind in ("changed", "failed") or not action.get("id") else (action["id"], kind == "concluded")
    return {
        "id": derive_id("journal", session, *source),
        "ts": timestamp(seconds),
        "type": "journal.written",
        "kind": kind,
        "day": moment.date().isoformat(),
        "time": f"{moment:%H:%M}",
        "text": text,
    } | present(session=session or "", host=action.get("host", ""))
