A session is written into the day's log, below what is there, and into the SESSION-STATE.md that the workspace has.

  $ export SCARS_NOW=2026-09-07T12:00:00Z TZ=UTC
  $ mkdir shop && cd shop && scars init > /dev/null 2>&1
  $ echo '# Mine' > SESSION-STATE.md
  $ { echo '- We decided to bake rye on Mondays.'; echo '- [ ] Order flour'; seq -f '| %g | loaves |' 150; } > memory/2026-09-07.md
  $ cat > ../actions <<END
  > {"id":"a1","session":"s1","ts":"2026-09-07T09:30:00Z","action":"prompt","text":"No, use pnpm here, not npm"}
  > {"id":"a2","session":"s1","ts":"2026-09-07T09:31:00Z","action":"write","target":"package.json","ok":true}
  > {"id":"a3","session":"s1","ts":"2026-09-07T09:32:00Z","action":"other","role":"agent","text":"It builds."}
  > END
  $ { head -2 ../actions | scars journal; scars journal < ../actions; } | scars append && scars apply
  $ tail -5 memory/2026-09-07.md
  
  ## Session s1
  - 09:30 Corrected: No, use pnpm here, not npm
  - 09:31 Changed: `package.json`
  - 09:32 Concluded: It builds.
  $ cat SESSION-STATE.md
  # Mine
  
  <!-- scars:begin session -->
  ## Session s1, last active 2026-09-07 09:32
  - Corrected: No, use pnpm here, not npm
  - Changed: `package.json`
  - Concluded: It builds.
  <!-- scars:end session -->

After a long pause the log is old, but it stays until its week has a digest.

  $ export SCARS_NOW=2026-12-01T12:00:00Z
  $ scars expire
  $ scars compact | scars append && scars apply
  $ cp memory/2026-09-07.md ../log

An expired entry leaves with its children. The archive has its very bytes, and the event log none of its secret.

  $ printf -- '- [P0] Grams\r\n- [P2][2026-10-31] Caf\xe9 till, password: hunter2hunter2\r\n  - lent\r\n- [P1][01/02/2026] Oven\r\n' > MEMORY.md
  $ cp MEMORY.md ../memory
  $ scars expire | scars append && scars apply
  scars: MEMORY.md:4: '01/02/2026' is no day, or an ambiguous one, so it stays; write it like 2027-01-02
  $ tr -d '\r' < MEMORY.md
  - [P0] Grams
  - [P1][01/02/2026] Oven
  $ grep -c hunter2 <(cat memory/events/*)
  0
  [1]
  $ find memory/archive/MEMORY-* memory/insights/* ! -perm 600

The digest's links have followed the log.

  $ cat memory/insights/2026-W37.md
  # 2026-W37
  
  ## Decisions
  - We decided to bake rye on Mondays. [09-07](../archive/2026-09-07.md)
  
  ## Corrections
  - No, use pnpm here, not npm [09-07](../archive/2026-09-07.md)
  
  ## Open tasks
  - [ ] Order flour [09-07](../archive/2026-09-07.md)
  
  ## Also
  - It builds. [09-07](../archive/2026-09-07.md)

What is restored comes back as it was, and stays.

  $ scars restore | grep -o '"kind":"[a-z]*"' | sort
  "kind":"entry"
  "kind":"log"
  $ scars restore toaster
  scars: nothing in the archive matches 'toaster'; `scars restore` lists it
  [1]
  $ scars restore till 2026-09-07.md 2> /dev/null
  $ cmp MEMORY.md ../memory && cmp memory/2026-09-07.md ../log
  $ grep -c '(../2026-09-07.md)' memory/insights/2026-W37.md
  4
  $ scars expire 2> /dev/null; scars compact
