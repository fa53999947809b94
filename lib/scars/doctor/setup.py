"""The workspace, its settings and its sources."""

from __future__ import annotations

import os
from collections.abc import Iterator

from scars.base import ScarsError
from scars.doctor.findings import Finding, note, ok, problem
from scars.index.index import open_for_search
from scars.search.semantic.loading import open_meaning
from scars.search.sources import probe
from scars.workspace.finding import MARKER, is_another_project
from scars.workspace.folders import teaches
from scars.workspace.settings import settings_files
from scars.workspace.unapplied import links_leading_outside, only_in_worktree, unapplied
from scars.workspace.workspace import Workspace


def _standing(ws: Workspace) -> Finding:
    if ws.bare:
        level = note if ws.config or os.path.isdir(ws.memory) else problem
        return level(f"there is no {MARKER} here or above, so nothing is learned", "run `scars init` in your project")
    if not ws.trusted:
        remedy = "read its lessons, then run `scars init` there"
        return problem(f"{ws.root} is not trusted, so hooks ignore it", remedy)
    for path in (ws.root, ws.memory):
        if os.path.isdir(path) and not os.access(path, os.W_OK):
            return problem(f"{path} is read-only, so nothing is learned or paused", "make it writable")
    return ok(f"{ws.root} is trusted")


def workspace(ws: Workspace) -> Iterator[Finding]:
    yield _standing(ws)
    here = os.getcwd()
    session_folder = here if ws.bare or teaches(ws.root)(here) else ws.root
    for fault in unapplied(ws, session_folder, thorough=False):
        yield problem(fault.message, fault.remedy)
    if ws.bare:
        return
    if is_another_project(here, ws.root):
        yield note(f"nothing is learned from {here}, which is a project of its own", "run `scars init` in it")
    for fault in only_in_worktree(ws, here):
        yield problem(fault.message, fault.remedy)
    for link in links_leading_outside(ws, ws.memory) + links_leading_outside(ws, os.path.join(ws.root, "MEMORY.md")):
        remedy = "copy it in; or, for notes, name its folder in backend.files.paths of your own settings"
        yield problem(f"{link} is a symlink that leads out of the workspace, so it is not read", remedy, path=link)


def settings_source(ws: Workspace) -> str:
    files = settings_files(None if ws.bare else ws.path(MARKER), ws.config)
    return ", then ".join(["the defaults", *map(ws.relative, files)])


def settings(ws: Workspace) -> Iterator[Finding]:
    for remark in ws.ignored_settings:
        misspelt = remark.endswith("is not a setting")
        remedy = "check its spelling, or remove it" if misspelt else "move it to ~/.config/scars/config.toml"
        yield problem(remark, remedy)
    for name in (name for name, enabled in ws.settings["features"].items() if not enabled):
        yield note(f"features.{name} is off", "set it to true, unless you meant that")
    mode = ws.settings["mode"]
    if mode["active"] == "clue" and not ws.settings["clue"]["triggers"]:
        yield problem("the mode is clue, and clue.triggers is empty", "list some words there, or change mode.active")
    if not mode["max_injections_per_session"]:
        yield note("mode.max_injections_per_session is 0, so only pauses get through", "raise it to get advice")
    yield ok(f"{settings_source(ws)}; the mode is {mode['active']}")


def semantic(ws: Workspace) -> Iterator[Finding]:
    wanted = ws.settings["semantic"]
    if wanted["enabled"] or wanted["prompt_hook"]:
        try:
            open_meaning(ws).model.vectors(["memory"])
        except ScarsError as error:
            yield problem("only words are matched, not meaning", str(error))
        else:
            yield ok(f"the model {wanted['model']} runs")


def sources(ws: Workspace) -> Iterator[Finding]:
    for answer in probe(ws, open_for_search(ws), "memory"):
        name = answer["source"]
        if answer["problem"]:
            remedy = f"mend backend.{name} in the settings, or take {name} out of backend.order"
            yield (note if name == "bach" else problem)(f"{name}: {answer['problem']}", remedy, source=name)
        else:
            yield ok(f"{name} answers", source=name)
