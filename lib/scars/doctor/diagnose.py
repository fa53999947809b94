"""Why the hook would speak or stay silent: its own steps, with a record for each, and nothing written."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import TypedDict, Unpack

from scars.base.records import Action, Call, Hit, Match
from scars.doctor.setup import settings_source
from scars.hosts.claude import payload as claude
from scars.index.index import open_index
from scars.remind.checklist import checklist, decision, place_of
from scars.remind.gate import Gate, hit_key
from scars.remind.near_misses import unmatched
from scars.remind.recall import HOOK_LAYERS, prompt_queries
from scars.remind.remind import gathered
from scars.remind.session import Session, open_session
from scars.remind.shown import shown
from scars.respond import SECONDS
from scars.search.sources import probe
from scars.workspace.finding import find_root
from scars.workspace.workspace import Workspace

RESULTS = {"advise": "it would speak", "pause": "it would pause the call", "ask": "it would ask the person"}


class Figures(TypedDict, total=False):
    """What a step says beside its words, for a program that reads it."""

    name: object
    file: str | None
    root: str | None
    lesson: str
    title: str
    score: float
    rank: float
    text: str
    used: int
    limit: int
    seconds_left: int
    # Of a source.
    source: str
    available: bool
    problem: str | None
    hits: int
    top_rank: float | None


class Step(Figures):
    gate: str
    ok: bool
    detail: str


def _step(stage: str, passes: bool, detail: str, **figures: Unpack[Figures]) -> Step:
    return {"gate": stage, "ok": passes, "detail": detail, **figures}


def _start_the_clock(ws: Workspace) -> None:
    """A source that is too slow for the hook must be too slow here."""
    ws.deadline = time.monotonic() + SECONDS


def diagnose(ws: Workspace, call: Call, only: str | None = None) -> Iterator[Step]:
    """`ws` is the workspace that a hook would use. `only` names the one lesson to explain."""
    session = open_session(ws, call["session"], call["agent"])
    gate = Gate(session, ws.settings)
    open_index(ws)  # in full, which a hook does over several calls
    _start_the_clock(ws)
    found = gathered(ws, claude, call)  # a host that can advise, pause and ask
    admitted = gate.admit(found)  # without the sampling, so that the answer is the likeliest one and the same each time
    events = [event for event in shown(admitted) if event["type"].endswith(".shown")]
    said = {event.get("lesson") or event.get("kind") or event["key"] for event in events}

    yield from _setup(ws, call)
    yield from _budget(ws, call, session)
    if call["phase"] == "prompt":
        yield from _mode(ws, found, session)
        yield from _backends(ws, found["text"])
    for hit in found.get("hits", []):
        yield _hit(gate, hit, said)
    for hint in found.get("hints", []):
        why = gate.hint_problem(hint)
        yield _step("hint", not why, why or "would be given", name=hint["kind"])
    for match in found["matches"]:
        if only in (None, match["lesson"]):
            yield _match(gate, match, admitted, said)
    ws.deadline = None
    yield from _unmatched(ws, found, only)
    text = checklist(admitted)
    yield _step("result", bool(text), RESULTS[decision(admitted)] if text else "it would stay silent", text=text)


def _unmatched(ws: Workspace, action: Action, only: str | None) -> Iterator[Step]:
    if not ws.settings["features"]["lessons"]:
        yield _step("lesson", False, "features.lessons is off, so no lesson is matched")
        return
    for lesson, why in unmatched(ws, action, only):
        about: Figures = {"lesson": lesson["id"], "title": lesson["title"]} if lesson else {}
        yield _step("lesson", False, why, **about)


def _setup(ws: Workspace, call: Call) -> Iterator[Step]:
    yield _step("config", True, settings_source(ws), file=ws.config)
    yield from (_step("config", False, remark) for remark in ws.ignored_settings)
    if not ws.bare:
        yield _step("workspace", True, f"{ws.root} is {'trusted' if ws.trusted else 'named outright'}", root=ws.root)
    elif passed_over := find_root(call["cwd"]):
        why = f"{passed_over} is not trusted, so hooks ignore it and its lessons; run `scars init` there"
        yield _step("workspace", False, why, root=passed_over)
    else:
        why = "there is none here, so only personal lessons and the settings' sources apply"
        yield _step("workspace", bool(ws.config), why, root=None)


def _budget(ws: Workspace, call: Call, session: Session) -> Iterator[Step]:
    mode = ws.settings["mode"]
    used = len(session.replies())
    cap = mode["max_injections_per_session"]
    wait = max(0.0, mode["cooldown_seconds"] - session.seconds_since_advice(at_prompt=call["phase"] == "prompt"))
    detail = f"{used} of {cap} injections used today in the session {call['session']}"
    if used >= cap > 0:
        detail += "; `scars clear` resets it"
    yield _step("cap", used < cap, detail, used=used, limit=cap)
    left = f"{wait:.0f} s" if wait else "nothing"
    detail = f"{left} left of {mode['cooldown_seconds']:g} s"
    yield _step("cooldown", not wait, detail, seconds_left=round(wait))


def _mode(ws: Workspace, action: Action, session: Session) -> Iterator[Step]:
    mode = ws.settings["mode"]
    queries = prompt_queries(ws, action["text"])
    passes = True
    detail = f"up to {mode['max_hits']} hits of rank {mode['min_rank']} or more"
    if action.get("automated"):
        passes = False
        detail = "this text is a host's own message, which gets no answer"
    elif mode["active"] == "remember":
        passes = session.searches() >= mode["search_after_n_searches"]
        detail = f"no hits, only a hint after {mode['search_after_n_searches']} searches; {session.searches()} so far"
    elif mode["active"] == "clue":
        passes = bool(queries)
        detail = f"the prompt holds {', '.join(clue for clue, _ in queries) or 'none of clue.triggers'}"
    yield _step("mode", passes, detail, name=mode["active"])


def _backends(ws: Workspace, prompt: str) -> Iterator[Step]:
    query = next((query for query, _ in prompt_queries(ws, prompt)), prompt)
    _start_the_clock(ws)
    for answer in probe(ws, open_index(ws), query, layers=HOOK_LAYERS, deadline=ws.deadline):
        best = f"hits: {answer['hits']}, top rank: {answer['top_rank']}" if answer["hits"] else "no hits"
        detail = "; ".join(
            filter(None, [f"available, {best}" if answer["available"] else "skipped", answer["problem"]])
        )
        yield _step("backend", not answer["problem"], detail, name=answer["source"], **answer)


def _hit(gate: Gate, hit: Hit, said: set[str]) -> Step:
    why = gate.hit_problem(hit)
    if not why and hit_key(hit) not in said:
        why = "the reply has no room left"
    detail = f"rank {hit['rank']}: {why or 'would be shown'}"
    return _step("hit", not why, detail, name=place_of(hit), rank=hit["rank"])


def _match(gate: Gate, match: Match, admitted: Action, said: set[str]) -> Step:
    why = None if match["lesson"] in said else _why_left_out(gate, match, admitted)
    does = f"but {why}" if why else f"and would {decision({'matches': [match]})}"
    if match.get("overruled"):
        does += "; it is mostly overridden, so it no longer pauses"
    detail = f"matches at {match['score']} ({'; '.join(match['why'])}), {does}"
    return _step("lesson", not why, detail, lesson=match["lesson"], title=match["title"], score=match["score"])


def _why_left_out(gate: Gate, match: Match, admitted: Action) -> str:
    if problem := gate.match_problem(match, admitted):
        return problem
    if match["pause"]:
        return "another rule pauses the call first; the person is asked about its retry"
    if match["failing"]:
        return "it is failing, so it only pauses; `scars review` helps to rewrite it"
    if match in admitted["matches"]:
        return "the reply has no room left"
    if decision(admitted) == "ask":
        return "the agent does not read a question to the person"
    return f"trimmed, since settings.maxDisplayLessons is {gate.settings['settings']['maxDisplayLessons']}"
