The rules hold without an agent. A team commits four of them.

  $ git config --global user.name t; git config --global user.email t@example.invalid
  $ git init -q -b main team && cd team && scars init > /dev/null 2>&1
  $ rule() { printf -- '---\nrule: %s\n---\n# %s\n' "$2" "$3" > "memory/lessons/$1.md"; }
  $ rule any '{before: edit, files: ["src/**"], adds: ": any"}' 'No any'
  $ rule applied '{before: edit, files: ["db/*"], existing: true}' 'Applied migrations stay'
  $ rule log '{before: finish, files: ["src/**"], unless_changed: [CHANGELOG.md], then: advise}' 'Note the change'
  $ rule tests '{before: finish, unless_ran: [npm test]}' 'Run the tests'
  $ mkdir src db && printf 'let old: any\n' > src/a.ts && echo one > db/1.sql
  $ git add -A && git commit -qm start && cd ..

A fresh clone, by a user who has never run `init`, checks a branch. What was run is not in a diff, so that rule rests.

  $ export HOME=$PWD/ci && mkdir ci && git clone -q team clone && cd clone/src
  $ set -o pipefail
  $ check() { git diff origin/main | scars edits | scars scan | scars checklist --strict; }
  $ check
  scars: the diff is empty, so there is nothing to check; if `git diff` failed, only `set -o pipefail` tells
  $ printf 'let a: any\nlet b = 1\nlet c: any\n' >> a.ts && git mv ../db/1.sql ../db/2.sql
  $ check
  db/1.sql: error: Applied migrations stay [applied] (file: db/*; the file exists)
  src/a.ts:2: error: No any [any] (file: src/**; adds: : any)
  src/a.ts:4: error: No any [any] (file: src/**; adds: : any)
  src/a.ts:2: note: Note the change [log] (file: src/**; not changed: CHANGELOG.md)
  scars: 3 errors; `scars show ID` explains a rule
  [1]

Advice fails nothing, and the check leaves the clone as it was.

  $ git reset -q --hard && echo 'let b = 1' >> a.ts && check
  src/a.ts:2: note: Note the change [log] (file: src/**; not changed: CHANGELOG.md)
  $ git reset -q --hard && git status --short

Neither a rule that cannot be read nor a broken pipeline passes for a clean result.

  $ cd .. && rule any '{before: edit, add: x}' 'No any' && check
  memory/lessons/any.md: error: its rule is not applied: `add` is no key of a rule; did you mean `adds`?
  scars: 1 error; `scars show ID` explains a rule
  [1]
  $ rule any '{before: edit, adds: "(a+)+$"}' 'Slow' && git add -A && git -c user.name=t -c user.email=t@example.invalid commit -qm slow
  $ printf 'a%.0s' $(seq 60) >> src/a.ts && echo '!' >> src/a.ts && check 2> /dev/null | grep error
  src/a.ts: error: not checked, since the regex of [any] takes too long
  [1]
  $ git update-ref -d refs/remotes/origin/main && check 2> /dev/null
  [128]
  $ scars checklist --strict < /dev/null
  scars: nothing was checked: no actions came in from `scars scan`
  [1]
