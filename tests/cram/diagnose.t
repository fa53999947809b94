  $ export SCARS_NOW=2027-03-01T10:00:00Z PATH=$PATH:$TESTDIR
  $ scars init > /dev/null
  $ echo '{"mode": {"active": "remember+search", "max_injections_per_session": 1}, "settings": {"maxDisplayLessons": 1, "temperature": 0}}' > memory-config.json
  $ lesson() { printf -- '---\n%s\ntrigger:\n  %s\n---\n# %s\n' "$2" "$3" "$1" > memory/lessons/$1.md; }
  $ lesson best 'priority: critical' 'patterns: [rollback]'
  $ lesson second 'priority: low' 'patterns: [rollback]'
  $ lesson failing 'priority: low' 'patterns: [rollback]'
  $ lesson draft 'status: draft' 'patterns: [rollback]'
  $ lesson retired 'status: rejected' 'patterns: [rollback]'
  $ lesson helm 'priority: high' 'commands: [helm uninstall]'
  $ echo '- [P0] The rollback plan is in the wiki' >> memory/MEMORY.md
  $ for n in 1 2 3 4 5; do echo '{"type":"lesson.outcome","lesson":"failing","session":"s'$n'","success":false}'; done | scars append

Gate by gate and lesson by lesson, with nothing written:

  $ cat memory/events/* > before
  $ scars diagnose 'the rollback plan' | fields gate ok name lesson detail
  config | True | the defaults, then memory-config.json
  workspace | True | * is trusted (glob)
  cap | True | 0 of 1 injections used today in the session default
  cooldown | True | nothing left of 60 s
  mode | True | remember+search | up to 3 hits of rank 0.5 or more
  backend | True | files | available, hits: 1, top rank: * (glob)
  hit | True | memory/MEMORY.md:4 | rank *: would be shown (glob)
  lesson | True | best | matches at * (pattern: rollback), and would advise (glob)
  lesson | False | failing | matches at *, but it is failing, so it only pauses; * (glob)
  lesson | False | second | matches at *, but trimmed, since settings.maxDisplayLessons is 1 (glob)
  lesson | False | draft | a draft, which fires on nothing yet; it would match if it were accepted
  lesson | False | helm | nothing in its trigger matches
  lesson | False | retired | retired (rejected); it would match if it were accepted
  result | True | it would speak
  $ cat memory/events/* | cmp - before

Once the hook has spoken, the budget holds back advice, but no pause:

  $ scars check 'the rollback plan' > /dev/null
  $ scars diagnose --lesson second 'the rollback plan' | fields gate ok detail | grep False
  cap | False | 1 of 1 injections used today in the session default; `scars clear` resets it
  cooldown | False | 60 s left of 60 s
  hit | False | rank *: this session has seen it (glob)
  lesson | False | matches at *, but the session's cap of 1 injections is used up (glob)
  result | False | it would stay silent
  $ scars diagnose --action exec --lesson helm 'helm uninstall web' | fields detail | tail -2
  matches at *, and would pause (glob)
  it would pause the call

A copy that was never trusted:

  $ mkdir ../copy && cp -R memory* ../copy && cd ../copy
  $ scars diagnose 'the rollback plan' | fields gate ok detail | grep '^workspace\|^result'
  workspace | False | */copy is not trusted, so hooks ignore it and its lessons; run `scars init` there (glob)
  result | False | it would stay silent
