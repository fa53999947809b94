"""The part of a profile that names things: the commands, files, code and errors that a lesson is about.

Each has a role: "pattern" and "keyword" are the author's triggers, "mistake" and "remedy" are quoted in the text.
"""

from __future__ import annotations

import re

from scars.language.words import runs
from scars.match.command_line import exact_anchor
from scars.match.cues import command_cues, file_glob, is_error_text, is_surely_file, looks_like_code
from scars.match.situation import flattened
from scars.match.spans import advised_text, plain_words
from scars.match.verbatim import error_words
from scars.rules.shell.commands import only_looks, simple_commands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Lesson, Record

    Named = list[tuple[str, str]]  # role and text

MAX_TRIGGERS = 100  # of each kind
_IN_EVERY_FOLDER = ("__init__.py", "index.js", "index.ts", "mod.rs")


def exact_triggers(lesson: Lesson, spans: Named) -> Record:
    text = lesson["exact_command"] or ""
    every = simple_commands(text)
    acting = [argv for argv in every if not only_looks(argv)] or [argv for argv in every if argv[0] != "cd"]
    # A fix may differ from the failed command only by what keys leave out, such as `sudo`.
    fixes = [flattened(span) for role, span in spans if text and role == "remedy" and span not in text]
    return {"exact_file": lesson["exact_file"], "exact_command": list(map(exact_anchor, acting)), "fixes": fixes}


def keywords_of(lesson: Lesson) -> list[str]:
    return [keyword[:200] for keyword in lesson["keywords"][:MAX_TRIGGERS]]


def triggers(lesson: Lesson, spans: Named, derive: bool) -> Record:
    named = [("keyword", text) for text in keywords_of(lesson)] + spans * derive
    code = [(r, text) for r, text in named if (looks_like_code(text) if r == "keyword" else len(text) > 3)]
    errors = lesson["errors"][:MAX_TRIGGERS] + [text for _, text in spans if is_error_text(text)]
    return _commands(lesson, named) | {
        "files": _files(lesson, named),
        "code": [(role, flattened(text)) for role, text in code if not is_surely_file(text)],
        "errors": [(text[:200], words) for text in errors if (words := error_words(text))],
        "patterns": lesson["patterns"],
        "conditions": dict(lesson).get("conditions") if lesson["patterns"] else None,
    }


def _commands(lesson: Lesson, named: Named) -> Record:
    advised = advised_text(lesson, named)
    blamed = plain_words([lesson["title"], lesson["context"] or "", *(text for r, text in named if r == "mistake")])
    # People list the right command among the keywords too.
    phrases = {text: plain_words([text]) for role, text in named if role == "keyword" and text.isascii()}
    right = {text for text, words in phrases.items() if words in advised and words not in blamed}
    right = {text for text in right if " " in text or text[0] == "-"} if right != phrases.keys() else set()
    named = [("pattern", text[:500]) for text in lesson["commands"][:MAX_TRIGGERS]] + named
    long_forms = sorted({word for word in runs(" ".join([*phrases, lesson["title"]])) if len(word) > 4})
    cues, pipelines = [], {}
    for role, text in named:
        found = command_cues(text, [] if role == "pattern" else long_forms)
        if role in ("pattern", "keyword") and len(found) > 1:  # `curl | sh` is neither of the two alone
            pipelines[text] = [word for words, _, _ in found for word in words[:1] if word != "sudo"]
        cues += [("remedy" if role == "keyword" and text in right else role, text, *cue) for cue in found]
    risky = {flag for role, _, _, flags, _ in cues if role != "remedy" for flag in flags}
    safe = {flag for role, _, _, flags, _ in cues if role == "remedy" for flag in flags} - risky
    return {"cues": cues, "pipelines": pipelines, "safe_flags": sorted(safe), "advised": advised, "blamed": blamed}


def _files(lesson: Lesson, named: Named) -> Named:
    globs = [glob[:200].lower().removeprefix("./").removeprefix("~/") for glob in lesson["paths"][:MAX_TRIGGERS]]
    files = [("pattern", each + "*" * each.endswith("/")) for glob in globs for each in _without_braces(glob)]
    for role, text in named:
        if (glob := file_glob(text)) and (role == "keyword" or glob not in _IN_EVERY_FOLDER):
            files.append((role, glob))
            if role == "mistake" and re.fullmatch(r"\w+\.\w+\.\w+", glob):  # `cart.test.ts` is one of a kind
                files.append((role, "*." + glob.partition(".")[2]))
    return files


def _without_braces(glob: str) -> list[str]:
    """`*.{ts,tsx}` → `*.ts`, `*.tsx`."""
    globs = [""]
    for at, piece in enumerate(re.split(r"\{([^{}]*)\}", glob)):
        globs = [start + end for start in globs for end in (piece.split(",") if at % 2 else [piece])][:MAX_TRIGGERS]
    return globs
