"""`scars checklist`."""

from __future__ import annotations

import click

from scars.base import ScarsError
from scars.base.phrases import counted
from scars.cli._matches import read_matched
from scars.cli._pipes import complain, write
from scars.remind.checklist import checklist
from scars.remind.strict import findings


@click.command()
@click.option("--strict", is_flag=True, help="Print only broken rules, with file and line, and exit 1 if there is one.")
def command(strict: bool) -> None:
    """Print each action's matches and hits as the text that an agent reads; nothing where there are none.

    \b
    Examples:
      scars scan --action write --target openclaw.json | scars rank | scars checklist
      set -o pipefail; git diff origin/main | scars edits | scars scan | scars checklist --strict
    """
    if strict:
        _report_broken_rules()
        return
    for text in filter(None, map(checklist, read_matched())):
        write(f"{text}\n".encode())


def _report_broken_rules() -> None:
    scanned = errors = 0
    for action in read_matched():
        scanned += "matches" in action
        for finding in findings(action):
            write(f"{finding.text}\n".encode())
            errors += finding.fails
    if not scanned:  # a failure earlier in the pipeline must not pass for a clean result
        raise ScarsError("nothing was checked: no actions came in from `scars scan`")
    if errors:
        complain(f"{counted(errors, 'error')}; `scars show ID` explains a rule")
