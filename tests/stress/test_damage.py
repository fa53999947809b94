"""A cache spoilt at any place, under every command and the hook."""

import itertools
from random import Random

from guarantees import damage, forked, scenes

PAGE = 4096
COMMANDS = [
    *("scan terraform apply", "search labels", "lessons", "status", "show plan-first", "restore", "expire", "compact"),
    *("scan --session s1 terraform apply | gate", "log | stats | promote", "log | distill", "transcript | judge"),
    *("log | abstract", "log | append", "apply", "outcome plan-first --success", "diagnose terraform apply"),
]


def answer(place, line):
    if line == "hook":
        call = place.payload("UserPromptSubmit", prompt="when are labels printed? then terraform apply")
        done = forked.run(place.root, ["scars-hook", "claude"], [call])
    else:
        done = place.attempt(line)
        if "run this again" in done.stderr:
            done = place.attempt(line)
    return done.returncode, done.stdout


def test_any_page_of_any_cache(place, home):
    """A page that rots into garbage never changes an answer."""
    scenes.busy(place, home)
    place.jobs()
    restore, rng, lines = place.snapshot(), Random(1), ["hook", *COMMANDS]

    def fresh():
        restore()
        place.scars("apply")

    expected = {line: fresh() or answer(place, line) for line in lines}
    turns, wrong = itertools.cycle(lines), []
    for name in ("log-*", "files-*"):
        (path,) = place.root.glob(f"memory/.cache/{name}.sqlite")
        for start in range(0, path.stat().st_size, PAGE):
            for line in ("hook", next(turns), next(turns), next(turns)):
                fresh()
                junk = rng.choice((bytes(PAGE), rng.randbytes(PAGE)))
                damage.overwrite(place, lambda data: data[:start] + junk + data[start + PAGE :], name)  # noqa: B023
                wrong += [(name, start, line)] * (answer(place, line) != expected[line])
    assert not wrong
