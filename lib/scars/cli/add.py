"""`scars add`."""

from __future__ import annotations

from typing import Any

import click

from scars.base import ScarsError
from scars.cli._lesson_options import agent_session, as_typed, lesson_options, split_conditions
from scars.cli._options import any_workspace, common, dry_run_option, project_workspace
from scars.cli._pipes import commit, say, typed
from scars.index.index import open_index
from scars.index.lookup import one_lesson
from scars.learn import teach
from scars.learn.authoring.pausing import trigger_remarks
from scars.learn.authoring.vetting import vet
from scars.workspace.workspace import personal_workspace


@click.command()
@click.option("--title", required=True, help="The rule in one line, clear to one who has not seen this session.")
@lesson_options
@click.option("--body", default="", help="The story: mistake, cause and right way.")
@click.option("--pattern-key", metavar="KEY", help="Names the mistake. With a known key, that lesson is strengthened.")
@click.option("--supersedes", multiple=True, metavar="ID", help="A lesson that this one replaces.")
@click.option("--personal", is_flag=True, help="Keep it in your own folder; it then applies in every project.")
@dry_run_option
def command(body: str, personal: bool, dry_run: bool, **options: Any) -> None:
    """Write a lesson, and print its id. Save what will hold for other tasks, never a one-off request.

    A rule describes the mistake, not the cure: it is broken when all of its conditions hold. Repeat an option for
    "any of these". It is refused if it fails its examples, which are optional, and is tried on this project's past
    sessions. Save it also when you note it in AGENTS.md.

    \b
    Examples:
      scars add --title 'Use pnpm, not npm' --before run --command npm \\
        --breaks 'npm i zod' --allows 'pnpm add zod'
      scars add --title 'No `any` outside tests' --before edit --file '*.ts' \\
        --except '*.test.ts' --adds ':\\s*any\\b' \\
        --breaks 'src/a.ts: let x: any' --allows 'src/a.ts: // any day'
      scars add --title 'Never change an applied migration; add one' \\
        --before edit --file db/migrations --existing
      scars add --title 'Lint before you commit' --before run \\
        --command 'git commit' --unless-ran 'just lint'
      scars add --title 'Push only when asked' --before run \\
        --command 'git push' --unless-asked push --unless-asked PR
      scars add --title 'No `cd X && git`; use git -C' --before run \\
        --spelled '\\bcd \\S+ *&& *git\\b'
      scars add --title 'Note each change in the changelog' --before finish \\
        --file src --unless-changed CHANGELOG.md

    \b
    If no condition can tell right from wrong, remind at the nearest moment:
      scars add --title 'Tests call the code, and start no server' \\
        --before edit --file '*.test.ts' --then advise
      scars add --title 'Answer in German' --before start
    """
    ws = personal_workspace(common("config")) if personal else project_workspace()
    conditions, fields = split_conditions(as_typed(options))
    replaced = [one_lesson(open_index(ws), name) for name in fields.get("supersedes", [])]
    fields["supersedes"] = [old["id"] for old in replaced]
    breaking = fields.get("must_match", [])
    allowed = fields.get("must_not_match", [])
    if conditions:
        here = any_workspace() if personal else ws
        fields["rule"], remarks = vet(here, fields["title"], conditions, breaking, allowed)
    elif breaking or allowed:
        raise ScarsError("examples need a rule to be tried on; give --before, with --command, --file or --adds")
    else:
        remarks = trigger_remarks(fields)
    taught = teach.new_lesson(ws, fields, typed(body), agent_session())
    name = taught.events[0]["lesson"]
    commit(ws, taught.events + [teach.verdict(ws, old, "superseded", name) for old in replaced], dry_run)
    if not dry_run:
        click.echo(name)
    for remark in (*remarks, *taught.remarks):
        say(remark)
