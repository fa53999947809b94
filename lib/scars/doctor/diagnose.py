"""Why the hook would speak or stay silent: its own steps, with a record for each, and nothing written."""

from __future__ import annotations

import time
from collections.abc import Iterator

from scars.base.records import Action, Call, Hit, Match, Record
from scars.doctor.setup import settings_source
from scars.hosts.claude import payload as claude
from scars.index.index import open_index
from scars.log.history import open_history
from scars.log.log_note import Note
from scars.remind.checklist import checklist, is_pause, shown
from scars.remind.gate import gate, hint_problem, hit_key, hit_problem, match_problem
from scars.remind.near_misses import unmatched
from scars.remind.rank import rank
from scars.remind.recall import HOOK_LAYERS, prompt_queries
from scars.remind.remind import gathered
from scars.remind.session import Session
from scars.respond import SECONDS
from scars.search.sources import probe
from scars.workspace.workspace import Workspace, find_root


def _step(stage: str, passes: bool, detail: str, **facts: object) -> Record:
    return {"gate": stage, "ok": passes, "detail": detail, **facts}


def _start_the_clock(ws: Workspace) -> None:
    """A source that is too slow for the hook must be too slow here."""
    ws.deadline = time.monotonic() + SECONDS


def diagnose(ws: Workspace, call: Call, only: str | None = None) -> Iterator[Record]:
    """`ws` is the workspace that a hook would use. `only` names the one lesson to explain."""
    settings, history = ws.settings, open_history(ws)
    session = Session(history.session(call["session"]), call["agent"], ws.now())
    open_index(ws)  # in full, which a hook does over several calls
    _start_the_clock(ws)
    found = gathered(ws, Note(ws), claude, call, lambda: session)  # a host that can both advise and pause
    # Without the sampling, so that the answer is the likeliest one and the same each time.
    told = rank(gate(found, session, settings), settings["settings"]["maxDisplayLessons"], 0, float)
    said = {event.get("lesson") or event.get("kind") or event["key"] for event in shown(told)}
    yield from _setup(ws, call)
    yield from _budget(ws, call, session)
    if call["phase"] == "prompt":
        yield from _mode(ws, found, session)
        yield from _backends(ws, found["text"])
    yield from (_hit(ws, hit, session, said) for hit in found.get("hits", []))
    for hint in found.get("hints", []):
        why = hint_problem(hint, session, settings)
        yield _step("hint", not why, why or "would be given", name=hint["kind"])
    for match in (match for match in found["matches"] if only in (None, match["lesson"])):
        yield _match(ws, match, found, session, told, said)
    ws.deadline = None
    if settings["features"]["lessons"]:
        for lesson, why in unmatched(ws, found, only):
            yield _step("lesson", False, why, **({"lesson": lesson["id"], "title": lesson["title"]} if lesson else {}))
    else:
        yield _step("lesson", False, "features.lessons is off, so no lesson is matched")
    text = checklist(told)
    result = "it would pause the call" if is_pause(told) else "it would speak" if text else "it would stay silent"
    yield _step("result", bool(text), result, text=text)


def _setup(ws: Workspace, call: Call) -> Iterator[Record]:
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


def _budget(ws: Workspace, call: Call, session: Session) -> Iterator[Record]:
    mode = ws.settings["mode"]
    used, cap = len(session.injections), mode["max_injections_per_session"]
    wait = max(0.0, mode["cooldown_seconds"] - session.seconds_since_advice(call["phase"] == "prompt"))
    detail = f"{used} of {cap} injections used today in the session {call['session']}"
    yield _step("cap", used < cap, detail + "; `scars clear` resets it" * (used >= cap > 0), used=used, limit=cap)
    detail = f"{f'{wait:.0f} s' if wait else 'nothing'} left of {mode['cooldown_seconds']:g} s"
    yield _step("cooldown", not wait, detail, seconds_left=round(wait))


def _mode(ws: Workspace, action: Action, session: Session) -> Iterator[Record]:
    mode, queries = ws.settings["mode"], prompt_queries(ws, action["text"])
    passes, detail = True, f"up to {mode['max_hits']} hits of rank {mode['min_rank']} or more"
    if action.get("automated"):
        passes, detail = False, "this text is a host's own message, which gets no answer"
    elif mode["active"] == "remember":
        passes = session.searches >= mode["search_after_n_searches"]
        detail = f"no hits, only a hint after {mode['search_after_n_searches']} searches; {session.searches} so far"
    elif mode["active"] == "clue":
        passes = bool(queries)
        detail = f"the prompt holds {', '.join(clue for clue, _ in queries) or 'none of clue.triggers'}"
    yield _step("mode", passes, detail, name=mode["active"])


def _backends(ws: Workspace, prompt: str) -> Iterator[Record]:
    query = next((query for query, _ in prompt_queries(ws, prompt)), prompt)
    _start_the_clock(ws)
    for answer in probe(ws, open_index(ws), query, layers=HOOK_LAYERS, deadline=ws.deadline):
        best = f"hits: {answer['hits']}, top rank: {answer['top_rank']}" if answer["hits"] else "no hits"
        detail = "; ".join(
            filter(None, [f"available, {best}" if answer["available"] else "skipped", answer["problem"]])
        )
        yield _step("backend", not answer["problem"], detail, name=answer["source"], **answer)


def _hit(ws: Workspace, hit: Hit, session: Session, said: set[str]) -> Record:
    why = hit_problem(hit, session, ws.settings) or (None if hit_key(hit) in said else "the reply has no room left")
    place = f"{hit.get('path')}:{hit['line']}" if hit.get("line") else hit.get("path")
    return _step("hit", not why, f"rank {hit['rank']}: {why or 'would be shown'}", name=place, rank=hit["rank"])


def _match(ws: Workspace, match: Match, action: Action, session: Session, told: Action, said: set[str]) -> Record:
    why = match_problem(match, action, session, ws.settings, lambda _: False)
    if not why and match["lesson"] not in said:
        if match["failing"]:
            why = "it is failing, so it only pauses; `scars review` helps to rewrite it"
        elif match in told["matches"]:
            why = "the reply has no room left"
        else:
            why = f"trimmed, since settings.maxDisplayLessons is {ws.settings['settings']['maxDisplayLessons']}"
    does = f"but {why}" if why else "and would pause" if match["pause"] else "and would advise"
    detail = f"matches at {match['score']} ({'; '.join(match['why'])}), {does}"
    return _step("lesson", not why, detail, **{name: match[name] for name in ("lesson", "title", "score")})
