"""The shapes of the records. In a hook's path, import this only under TYPE_CHECKING: `typing` costs 4 ms."""

from scars.base.records.action import Action, Call, Hint, Hit, Match, Reply, Wording
from scars.base.records.event import Event, Phrase, Remark, StatedRule, Stats
from scars.base.records.lesson import Breach, Check, FieldTest, Lesson, LessonFields, Rule
from scars.base.records.search import Candidate, Document, Probe
from scars.base.records.settings import ExpireTable, Settings
from scars.base.records.unchecked import Record

__all__ = [
    "Action",
    "Breach",
    "Call",
    "Candidate",
    "Check",
    "Document",
    "Event",
    "ExpireTable",
    "FieldTest",
    "Hint",
    "Hit",
    "Lesson",
    "LessonFields",
    "Match",
    "Phrase",
    "Probe",
    "Record",
    "Remark",
    "Reply",
    "Rule",
    "Settings",
    "StatedRule",
    "Stats",
    "Wording",
]
