"""The log's cache points into the log, and does not copy it."""

import random


def test_it_is_smaller_than_the_log(project):
    rng = random.Random(1)
    events = []
    for number in range(10_000):
        about = {"lesson": f"LRN-20260101-{rng.randrange(200):04}", "session": f"{number // 10:036}"}
        kind = {"type": "lesson.shown"} if number % 2 else {"type": "lesson.outcome", "success": True}
        events.append(kind | about)
    project.run("scars append && scars status", events)
    log = sum(path.stat().st_size for path in project.root.glob("memory/events/*"))
    cache = sum(path.stat().st_size for path in project.root.glob("memory/.cache/log-*"))
    assert 0 < cache < log
