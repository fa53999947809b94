"""`scars try`."""

from __future__ import annotations

from typing import Any

import click

from scars.base import ScarsError
from scars.base.clock import moment
from scars.base.phrases import counted
from scars.cli._lesson_options import as_typed, example_options
from scars.cli._options import current_workspace
from scars.cli._pipes import complain, typed
from scars.index.index import open_index
from scars.index.lookup import one_lesson
from scars.learn.authoring.examples import example_problems, why_broken
from scars.learn.authoring.past import describe, try_on_past

INSTANCES = 10


@click.command()
@click.argument("lesson_id", metavar="ID")
@click.argument("calls", metavar="[CALL]...", nargs=-1)
@example_options
@click.option("--since", default="30d", metavar="WHEN", help="Sessions from this day on, or of this age. Default: 30d.")
def command(lesson_id: str, calls: tuple[str, ...], since: str, **options: Any) -> None:
    """Try a lesson's rule on some calls, or else on its examples and this project's past sessions. Nothing changes.

    A call is written like an example of `scars add`. The status is 1 if the rule fails an example.

    \b
    Examples:
      scars try 7K3Q
      scars try 7K3Q 'sudo npm i -g zod' 'echo npm'
    """
    ws = current_workspace()
    lesson = one_lesson(open_index(ws), lesson_id)
    rule = lesson["rule"]
    if rule is None:
        why = "; ".join(lesson["warnings"]) or "`scars diagnose` tries its trigger, and `scars edit` can give it a rule"
        raise ScarsError(f"{lesson['id']} has no rule to try: {why}")
    if rule["before"] == "start":
        raise ScarsError(f"{lesson['id']} is told at the start of a session, and no call breaks it")
    for call in map(typed, calls):
        reason = why_broken(rule, call, ws.root)
        click.echo(f"passes  {call}" if reason is None else f"breaks  {call}  ({reason})")
    given = as_typed(options)
    breaking = lesson["must_match"] + given.get("must_match", [])
    allowed = lesson["must_not_match"] + given.get("must_not_match", [])
    problems = list(example_problems(rule, breaking, allowed, ws.root))
    for problem in problems:
        complain(f"an example fails: {problem}")
    if calls:
        return
    if (breaking or allowed) and not problems:
        click.echo(f"It is right on {counted(len(breaking + allowed), 'example')}.")
    click.echo(describe(try_on_past(ws, rule, moment(since, ws.now()), seconds=None), INSTANCES))
