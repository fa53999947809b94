"""Figures → one HTML page that loads nothing and runs nothing."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable, Mapping
from datetime import date
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from more_itertools import side_effect

from scars.base.phrases import counted
from scars.base.records import Event, Lesson, Settings
from scars.log.results import SUCCESSES
from scars.markdown.syntax import one_line
from scars.privacy.redact import redact
from scars.stats.recurring import HEADINGS, Recurrences
from scars.stats.report import lessons, trends
from scars.stats.report.fold import UNDATED, fold
from scars.stats.story_text import results_in_words

MAX_TEXT = 160
MAX_LESSONS = 200
MAX_REVIEWS = 6  # of each cause


def report(events: Iterable[Event], files: Mapping[str, Lesson], settings: Settings) -> str:
    """`files` gives the current title and state of the lessons that it holds; the events give all else."""
    recurrences = Recurrences()
    facts = fold(side_effect(recurrences.add, events))
    rows = lessons.lesson_rows(facts, files, settings)
    for row in rows[:MAX_LESSONS]:
        row["history"] = lessons.latest_outcomes(facts, row["lesson"])
    template = _environment().get_template("page.html")
    return template.render(
        events=facts.events,
        weekly=trends.weekly(facts),
        injected=trends.injected(facts),
        findings=recurrences.findings(files),
        rows=rows,
        path=lessons.path_to_skill(facts, rows),
        review=lessons.to_review(facts, rows),
        settings=settings,
    )


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        extensions=["jinja2.ext.do"],
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"text": _text, "title": _title, "shell": shlex.quote, "n": "{:,}".format, "day": _day}
    environment.filters |= {"percent": _percent, "counted": counted, "share": _share}
    environment.globals |= {"axis_top": trends.axis_top, "results_in_words": results_in_words, "SUCCESSES": SUCCESSES}
    environment.globals |= {"HEADINGS": HEADINGS, "MAX_LESSONS": MAX_LESSONS, "MAX_REVIEWS": MAX_REVIEWS}
    return environment


def _text(text: str) -> str:
    """Someone's own words: events in a pipe need not have been through `append`."""
    return "".join(character for character in one_line(redact(text), MAX_TEXT) if character.isprintable())


def _title(title: str) -> Markup:
    """Code spans are set as code. All else of Markdown stays text."""
    return Markup(re.sub(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)", r"<code>\2</code>", str(escape(_text(title)))))


def _day(when: date | str, year: bool = True) -> str:
    if when == UNDATED:
        return "an unknown day"
    day = date.fromisoformat(str(when)[:10])
    return f"{day.day} {day:%b %Y}" if year else f"{day.day} {day:%b}"


def _percent(rate: float) -> str:
    """Rounding never makes "always" or "never" of something that is neither."""
    return f"{min(max(rate, 0.01), 0.99) if 1e-9 < rate < 1 - 1e-9 else rate:.0%}"


def _share(part: float, whole: float = 1) -> str:
    return f"{100 * part / (whole or 1):.1f}%"
