  $ export SCARS_NOW=2027-03-01T10:00:00Z PATH=$PATH:$TESTDIR
  $ scars init > /dev/null

A correction becomes a draft, which `review` lists until it is settled.

  $ scars append <<END
  > {"id":"t1","ts":"2027-03-01T09:00:00Z","type":"trigger.detected","kind":"correction","session":"s0","ref":"a","text":"no, use pnpm here","command":"npm install"}
  > END
  $ scars log | scars distill | scars append && scars apply
  $ scars review | tee item | fields reason detail
  draft | it fires only on `npm install`
  $ ID=$(fields lesson < item)
  $ SCARS_NOW=2027-03-01T10:01:00Z scars mark $ID accepted
  $ scars review

`show` tells its story, and how far it has to go.

  $ SCARS_NOW=2027-03-01T10:02:00Z scars outcome $ID --success
  $ scars show ${ID##*-} > told
  $ fields state successes trend next_step < told
  confirmed | 1 | [True] | 1 of 3 successes towards memory
  $ python -c 'import json; [print(x["what"], x["detail"], sep=":") for x in json.load(open("told"))["story"]]'
  correction:after `npm install`, the user said "no, use pnpm here"
  written:drafted from that correction
  accepted:
  heeded:the agent did as it says
  $ scars show LRN-0
  scars: no lesson has the id LRN-0; `scars lessons` lists them
  [1]

Failing lessons, missed repeats and near-duplicates:

  $ echo '# Take a database snapshot before a rollback' > memory/lessons/A.md
  $ echo '# Before any rollback, snapshot the database' > memory/lessons/B.md
  $ echo '# Water the ferns' > memory/lessons/C.md
  $ for n in 1 2 3 4 5; do echo '{"type":"lesson.outcome","lesson":"C","session":"s'$n'","success":false}'; done | scars append
  $ echo '{"type":"lesson.repeated","lesson":"A","ref":"t1","missed":true}' | scars append
  $ scars review | fields lesson reason detail remedy
  C | failing | it helped in 0 of 5 sessions, so it no longer advises | rewrite it, then `scars mark C accepted`
  A | missed | its trigger missed 1 repeat: after `npm install`, the user said "no, use pnpm here" | widen its trigger, then `scars mark A accepted`
  B | duplicate | much like A, "Take a database snapshot before a rollback" | `scars mark B superseded --by A`, or keep both with `scars mark B accepted`
  $ scars status | fields trusted mode counts
  True | remember+search | {'confirmed': 4, 'draft': 0, 'retired': 0, 'events': *, 'pending': 0, *'successes': 1, 'failures': 5, *'repeated': 5, 'memory': 0, 'skill': 0} (glob)

What was dealt with stays away, until something new happens.

  $ export SCARS_NOW=2027-03-02T10:00:00Z
  $ for name in A B C; do scars mark $name accepted; done
  $ scars review
  $ echo '{"type":"lesson.repeated","lesson":"A","missed":true,"ts":"2027-03-03T00:00:00Z"}' | scars append
  $ scars review | fields lesson reason missed
  A | missed | 1
