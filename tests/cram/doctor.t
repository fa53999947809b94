  $ export SCARS_NOW=2027-03-01T10:00:00Z PATH=$PATH:$TESTDIR
  $ findings() { scars doctor | fields level check message | grep -v '^ok' | grep "| $1 |"; }

A new workspace is healthy.

  $ scars init > /dev/null
  $ scars doctor > report
  $ fields level check < report
  ok | workspace
  ok | settings
  ok | log
  ok | changes
  note | hooks
  note | jobs
  ok | sources
  ok | lessons
  ok | memory

A hook is quiet while its host is, and dead when the host's transcripts go on without it.

  $ echo '{"hook_event_name":"UserPromptSubmit","prompt":"hello"}' | SCARS_NOW=2020-01-01T00:00:00Z scars-hook claude
  $ scars doctor | fields level message | grep claude
  ok | claude last called * days ago, and has had no session here since (glob)
  $ sessions=~/.claude/projects/$(pwd -P | tr -c 'a-zA-Z0-9\n' -); mkdir -p $sessions
  $ echo '{"type":"user","uuid":"u1","sessionId":"s1","cwd":"'$(pwd -P)'","timestamp":"2027-02-27T09:00:00Z","message":{"role":"user","content":"hello"}}' > $sessions/s1.jsonl
  $ mkdir ~/.codex; scars install-snippet --provider codex --out ~/.codex/hooks.json 2> /dev/null
  $ echo '{"hook_event_name":"Novel"}' | scars-hook kimi
  $ scars-hook kimi --config missing.toml <<< '{"hook_event_name":"SessionStart"}' 2> /dev/null | grep -o 'Tell the user'
  Tell the user
  $ findings hooks
  problem | hooks | claude last called * days ago, but had a session here 2 days ago (glob)
  note | hooks | codex is on this machine and has never called here
  problem | hooks | the kimi hook failed just now: the settings file missing.toml does not exist* (glob)
  problem | hooks | kimi sent an unrecognised payload (Novel) just now
  problem | hooks | Codex skips * hooks in */hooks.json until you trust them (glob)

Jobs, changes, lessons and memory:

  $ scars append <<END
  > {"type":"job.ran","job":"janitor","ok":true,"ts":"2027-02-01T03:00:00Z"}
  > {"type":"job.ran","job":"compact-weekly","ok":true,"ts":"2027-02-21T04:00:00Z"}
  > {"type":"job.ran","job":"lessons-writer","ok":false}
  > {"type":"lesson.marked","lesson":"good","status":"accepted"}
  > {"type":"change.applied","ref":"e1","refused":"the file had changed"}
  > {"type":"lesson.baseline","lesson":"good","trigger_count":3,"successes":3,"failures":0}
  > END
  $ lesson() { printf -- '---\nid: %s\ntrigger:\n  %b\n---\n' "$2" "$3" > memory/lessons/$1.md; }
  $ lesson good good 'commands: [helm uninstall]\n  must_match: [sudo helm uninstall web]\n  must_not_match: [helm list]'
  $ lesson wrong wrong 'paths: ["*.sql"]\n  must_match: [db/a.psql]\n  must_not_match: [db/seed.sql]'
  $ lesson twin WRONG 'patterns: ["(oops", "(x+)+$"]'
  $ echo '# The' > memory/lessons/the.md
  $ head -c 1100000 /dev/zero > memory/lessons/huge.md
  $ (echo '- [P1][03/04/2026] Ambiguous'; seq 200) > memory/MEMORY.md
  $ findings '\(changes\|jobs\|lessons\|memory\)'
  problem | changes | 1 lesson.marked change pending
  note | changes | a change was refused just now: the file had changed
  note | jobs | janitor last ran 28 days ago
  problem | jobs | lessons-writer failed just now
  note | jobs | never run: session-writer
  problem | lessons | unreadable: *huge.md* (glob)
  problem | lessons | duplicate id WRONG, in memory/lessons/twin.md, memory/lessons/wrong.md
  problem | lessons | memory/lessons/the.md: it can never fire, since no action could match it
  problem | lessons | memory/lessons/twin.md: the regex '(oops' is refused and can never fire: * (glob)
  problem | lessons | memory/lessons/twin.md: the regex '(x+)+$' is refused on some texts, as too slow
  problem | lessons | memory/lessons/wrong.md: must_match fails: it misses 'db/a.psql'
  problem | lessons | memory/lessons/wrong.md: must_not_match fails: it fires on 'db/seed.sql'
  problem | memory | memory/MEMORY.md:1: '03/04/2026' is no date, or an ambiguous one, so the entry never expires
  problem | memory | good is not promoted: memory/MEMORY.md would pass the 200 lines that hosts load

Damage is named, also when another command has healed it first.

  $ rm memory/events/2027-02*
  $ scars status > /dev/null
  $ for cache in memory/.cache/*.sqlite; do echo rubbish > $cache; done
  $ printf '{"v":2,"id":"n","ts":"2027-03-01T00:00:00Z","type":"x"}\n{"v":1,"id' > memory/events/2027-03.other.jsonl
  $ findings log | sort
  note | log | memory/events/2027-02.* was replaced, * (glob)
  note | log | the cache * has been rebuilt (glob)
  problem | log | memory/events/2027-03.other.jsonl, line 1: an event from a newer version* (glob)
  problem | log | memory/events/2027-03.other.jsonl, line 2: torn or garbled* (glob)
  $ rm -r memory/.cache; touch memory/.cache
  $ findings log | grep 'be kept'
  problem | log | no cache can be kept in memory/.cache, so every call starts cold
  $ rm memory/.cache

Settings and sources. A broken file is named once, and the checks that do not need it still run.

  $ echo '{"mode": {"colldown": 1}, "compact": {"command": ["true"]}}' > memory-config.json
  $ echo 'backend.order = ["files", "usmc"]' > mine.toml
  $ SCARS_CONFIG=mine.toml findings '\(settings\|sources\)'
  problem | settings | */memory-config.json: mode.colldown is not a setting (glob)
  problem | settings | */memory-config.json: compact.command is ignored, * (glob)
  problem | sources | usmc: * (glob)
  $ echo '{' > memory-config.json
  $ scars doctor > report
  [1]
  $ grep -c 'cannot be read as settings' report; grep -c 'janitor' report
  1
  1

Every note and problem has its remedy.

  $ grep -v '"level":"ok"' report | grep -c '"remedy":null'
  0
  [1]

A stranger's clone:

  $ mkdir ../clone; echo '{}' > ../clone/memory-config.json; cd ../clone
  $ findings workspace
  problem | workspace | */clone is not trusted, so hooks ignore it (glob)
