"""Any program that reads a query on standard input and prints hits as JSON lines."""

from __future__ import annotations

import json
import os
import sys
import tempfile

from scars.base import ScarsError, cast
from scars.base.jsonl import decode
from scars.base.places import expand
from scars.search.sources._documents import document_hits
from scars.search.sources._programs import command_line, outputs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Document, Hit, Record
    from scars.search.sources import Request


def search(request: Request) -> list[Hit]:
    return program_hits(request, command_line(request.options("command")["run"], "backend.command.run"))


def program_hits(request: Request, argv: list[str]) -> list[Hit]:
    records = decode(outputs(request, [argv])[0].split(b"\n"), 1, _refuse)
    return document_hits(request, [_document(record, n) for n, record in enumerate(records, 1) if record is not None])


def bridge_hits(request: Request, name: str, options: Record) -> list[Hit]:
    """Through a script in bridges/, which needs nothing of scars and so runs in any Python that has its library."""
    script = os.path.join(os.path.dirname(__file__), "bridges", f"{name}.py")
    with tempfile.TemporaryDirectory(prefix="scars-") as scratch:
        job = options | {
            "fragments": list(request.shared_query.fragments.values()),
            "limit": request.limit,
            "scratch": scratch,
        }
        job["path"] = options["path"] and os.path.abspath(expand(options["path"]))
        return program_hits(request, [expand(options["python"]) or sys.executable, script, json.dumps(job)])


def _refuse(number: int, problem: str) -> None:
    raise ScarsError(f"line {number} of its output is {problem}")


def _document(record: Record, number: int) -> Document:
    given = {key: record[key] for key in ("path", "text", "line", "rank") if record.get(key) is not None}
    if not isinstance(given.get("text"), str):
        _refuse(number, "a hit without `text`")
    rank = given.get("rank", 0)
    if type(rank) not in (int, float) or not 0 <= rank <= 1:
        _refuse(number, "a hit whose `rank` is not a number from 0 to 1")
    line = given.get("line", 1)
    if type(line) is not int or not 0 < line < 1 << 32:
        _refuse(number, "a hit whose `line` is not a line number")
    return cast("Document", given | {"path": str(given.get("path", "command"))})
