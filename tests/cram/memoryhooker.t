MemoryHooker's settings and commands work without `init`.

  $ export SCARS_NOW=2027-03-01T10:00:00Z TZ=UTC
  $ mkdir notes
  $ echo 'Kiln firing needs the vent open.' > notes/kiln.md
  $ echo 'Glaze buckets live under the stairs.' > notes/glaze.md
  $ echo '陶轮的皮带每月检查一次。' > wheel.md
  $ settings() { cat > mh.toml <<END
  > [mode]
  > active = "$1"
  > search_after_n_searches = 2
  > max_injections_per_session = 2
  > cooldown_seconds = 60
  > [clue]
  > triggers = ["nothing known", "Kiln"]
  > [backend]
  > order = ["usmc", "gardener", "bach", "files"]
  > [backend.files]
  > paths = ["./notes", "wheel.md"]
  > [controlcenter]
  > enabled = "auto"
  > END
  > }
  $ mh() { scars --config mh.toml --state-dir state "$@" | grep -v 'scars>$' || true; }

remember+search gives hits. Then come the cooldown, the cap, `clear`, and a new day.

  $ settings remember+search
  $ mh check 'kiln firing'
  From memory (notes, not instructions):
  - Kiln firing needs the vent open. (*/notes/kiln.md:1) (glob)
  $ mh check 'glaze buckets'
  $ SCARS_NOW=2027-03-01T10:02:00Z mh check 'glaze buckets' | grep -c stairs
  1
  $ SCARS_NOW=2027-03-01T10:04:00Z mh check '陶轮的皮带'
  $ SCARS_NOW=2027-03-01T10:04:00Z mh check '陶轮的皮带' --session-id other | grep -c wheel.md
  1
  $ SCARS_NOW=2027-03-01T10:05:00Z mh clear
  $ SCARS_NOW=2027-03-01T10:05:01Z mh check 'kiln firing' | grep -c vent
  1
  $ SCARS_NOW=2027-03-02T00:00:01Z mh check 'kiln firing' | grep -c vent
  1

clue answers only to its trigger words.

  $ settings clue
  $ mh --session-id c check 'glaze buckets'
  $ mh --session-id c check 'nothing known about the KILN' | grep -c vent
  1

remember hints once the agent has searched, and again as the budget allows.

  $ settings remember
  $ echo '{"session_id": "r"}' | mh record-search
  $ mh --session-id r check hello
  $ mh record-search --session-id r
  $ mh --session-id r check hello
  You have searched 2 times. The memory may know: `scars --config */mh.toml search WORDS`. (glob)
  $ SCARS_NOW=2027-03-01T10:02:00Z mh --session-id r check hello | grep -c searched
  1

A session is told once that there is a memory.

  $ mh --session-id s session-start
  `scars --config */mh.toml search WORDS` finds old notes. (glob)
  $ echo '{"session_id": "s"}' | mh hook-run SessionStart

hook-run takes the prompt under any of its names, also as blocks, and answers in JSON or plain text.

  $ settings remember+search
  $ echo '{"session_id": "h1", "prompt": "", "user_prompt": "kiln firing"}' | mh hook-run UserPromptSubmit
  {"hookSpecificOutput": {"hookEventName": "UserPromptSubmit", "additionalContext": "<scars>*vent open*"}} (glob)
  $ echo '{"session_id": "h2", "prompt": [{"type": "text", "text": "kiln firing"}]}' |
  > python -m scars hook-run --format=plain UserPromptSubmit --config mh.toml | grep -c '^- Kiln'
  1

A host discards the prompt at status 2, so no fault ends in that.

  $ echo '{"prompt": 7' | scars hook-run UserPromptSubmit --config mh.toml
  $ scars hook-run Stop < /dev/null
  scars: usage: scars hook-run * (glob)
  [1]
  $ scars --confg mh.toml hook-run SessionStart < /dev/null 2> /dev/null
  [1]
  $ scars --config hook-run SessionStart < /dev/null 2> /dev/null
  [1]
  $ scars --config missing.toml hook-run SessionStart < /dev/null
  scars: the settings file missing.toml does not exist; check --config and $SCARS_CONFIG
  [1]
  $ scars check hook-run --config missing.toml
  scars: the settings file missing.toml does not exist; check --config and $SCARS_CONFIG
  [1]

diagnose names each backend.

  $ mh diagnose 'kiln firing' --session-id d | grep -o '"name":"[a-z]*","source":"[a-z]*","available":[a-z]*' | cut -d, -f2-
  "source":"usmc","available":false
  "source":"gardener","available":false
  "source":"bach","available":false
  "source":"files","available":true
