"""A lesson → all that it spells out exactly, in the evaluator's terms: its rule, its trigger, hookify's conditions."""

from __future__ import annotations

from scars.rules import recommended
from scars.rules.exact import acting_commands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Check, FieldTest, Lesson

MAX_TRIGGERS = 100  # of each kind
MAX_CHARS = 2000  # of one trigger
# A trigger says what a lesson is about, so unlike a rule it also covers what stands in for its program.
_TWINS = (
    ("docker", "podman"),
    ("docker-compose", "docker compose"),
    ("python", "python3"),
    ("pip", "pip3"),
    ("gradle", "gradlew"),
    ("mvn", "mvnw"),
    ("terraform", "tofu"),
    ("kubectl", "oc"),
    ("conda", "mamba"),
)
_HOOKIFY_KINDS = {
    "bash": ["exec"],
    "file": ["write"],
    "prompt": ["prompt"],
    "stop": ["finish"],
    "all": ["exec", "write", "read", "other", "prompt", "finish"],
}


def trigger_checks(lesson: Lesson) -> list[Check]:
    """Any one of them makes the lesson relevant. A draft has only its very command or file."""
    checks = _exact_checks(lesson)
    if lesson["state"] != "confirmed":
        return checks
    if "conditions" in lesson:
        return checks + _hookify_checks(lesson)
    checks += [_command_check(pattern, lesson) for pattern in _limited(lesson["commands"])]
    if lesson["paths"]:
        moment = {"read": "read", "exec": "run"}.get(lesson["action_type"] or "", "edit")
        checks.append({"before": moment, "paths": _limited(lesson["paths"])})
    kinds = [lesson["action_type"]] if lesson["action_type"] else ["prompt", "exec", "write"]
    for pattern in _limited(lesson["patterns"]):
        test: FieldTest = {"field": "text", "operator": "regex_match", "pattern": pattern}
        checks.append({"before": "call", "kinds": kinds, "fields": [test]})
    return checks


def _limited(triggers: list[str]) -> list[str]:
    return [trigger for trigger in triggers[:MAX_TRIGGERS] if len(trigger) <= MAX_CHARS]


def _exact_checks(lesson: Lesson) -> list[Check]:
    checks: list[Check] = []
    line = lesson["exact_command"] or ""
    for first in acting_commands(line)[:1]:
        # The fix may differ from it only by what its usual spelling leaves out: `sudo`, or `python3`.
        typed = " ".join(first.typed)
        advice = [lesson["title"], *_advice_lines(lesson)]
        ways = recommended.wrappers(typed, advice)
        ways += recommended.spellings(typed, _twins(typed), advice)
        checks.append({"before": "run", "exact_command": line, "except": ways})
    if lesson["exact_file"]:
        checks.append({"before": "edit", "exact_file": lesson["exact_file"]})
    return checks


def _command_check(pattern: str, lesson: Lesson) -> Check:
    twins = _twins(pattern)
    checks = _advice_lines(lesson)
    # Another spelling is spared only where it is the lesson's whole point.
    point = [lesson["title"]]
    if len(checks) == 1 and recommended.sets_one_against_another(checks[0]):
        point += checks
    spellings = recommended.spellings(pattern, twins, point)
    if "docker compose" in spellings:  # as an exception it would cover `docker-compose` too
        twins, spellings = [], []
    wrappers = recommended.wrappers(pattern, point + checks)
    options = recommended.options(pattern, checks)
    return {"before": "run", "commands": [pattern, *twins], "except": spellings + wrappers + options}


def _advice_lines(lesson: Lesson) -> list[str]:
    return lesson["checklist"] or [lesson["advice"]]


def _twins(pattern: str) -> list[str]:
    typed = pattern.removeprefix("./") + " "
    pairs = [pair for one, other in _TWINS for pair in ((one, other), (other, one))]
    return [(twin + typed.removeprefix(own)).strip() for own, twin in pairs if typed.startswith(own + " ")]


def _hookify_checks(lesson: Lesson) -> list[Check]:
    tests = lesson["conditions"]
    event = str(lesson.get("event"))
    if not tests or event not in _HOOKIFY_KINDS:
        return []
    kinds = _HOOKIFY_KINDS[event]
    if tests[0]["operator"] == "tool_matcher" and tests[0]["pattern"] != "*":
        kinds = [*kinds, "read", "other"]  # hookify's `event` rules out only the shell and the edit tools
    blocks = lesson["priority"] in ("high", "critical")
    return [{"before": "call", "kinds": kinds, "fields": tests, "then": "pause" if blocks else "advise"}]
