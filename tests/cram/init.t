`init` keeps what is captured out of git, except a kind of file that the repository tracks already.

  $ git init -q . && mkdir memory && echo '- a day' > memory/2026-12-01.md && echo Mine > MEMORY.md && git add .
  $ scars init | grep Left
  Left for git to track: lessons, MEMORY.md, daily logs (without captured text), the archive (without captured text)
  $ echo '- another' > memory/2026-12-02.md
  $ scars detect 'No, this repo uses uv, not pip' | tee triggers | scars append
  $ scars distill < triggers | scars append; rm triggers; scars apply
  $ git ls-files --others --exclude-standard
  memory-config.json
  memory/.gitignore
  memory/2026-12-02.md
  memory/lessons/_template.md

It never overwrites.

  $ echo '{}' > memory-config.json; rm memory/lessons/_template.md; scars init > /dev/null
  $ cat memory-config.json MEMORY.md; ls memory/lessons
  {}
  Mine
  drafts
  errors
  feature-requests

`--shared` adds the events that hold no captured text.

  $ echo '{"type":"lesson.shown","lesson":"L","session":"s1"}' | scars append
  $ scars init --shared > /dev/null
  $ cat $(git ls-files --others --exclude-standard memory/events) | cut -d, -f4-
  "type":"lesson.shown","lesson":"L","session":"s1"}
