# What `scars stats` makes of reminders and outcomes: an id counts once, and so does a session, where failure wins.
# It sorts, because in jq 1.6 a `reduce` that remembers every id takes quadratic time.
[inputs | select(.type == "lesson.shown" or .type == "lesson.outcome")]
| unique_by(.id)
| group_by(.lesson)[]
| (map(select(.type == "lesson.outcome")) | group_by(.session // .id) | map(all(.success))) as $verdicts
| {
    lesson: .[0].lesson,
    trigger_count: map(select(.type == "lesson.shown")) | length,
    successes: $verdicts | map(select(.)) | length,
    failures: $verdicts | map(select(not)) | length,
    first_seen: map(.ts) | min,
    last_seen: map(.ts) | max
  }
