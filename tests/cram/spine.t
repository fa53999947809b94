From an empty folder to a checklist and its stats.

  $ export SCARS_NOW=2027-01-02T12:00:00Z TZ=UTC
  $ scars init > /dev/null
  $ ID=$(scars add --title 'Check the schema first' --keyword openclaw.json --action write --priority high --check 'validate the types')
  $ scars scan --action write --target openclaw.json | scars rank | scars checklist
  <scars>
  Paused. If the call is still right, send it again unchanged: the retry passes.
  Check the schema first [LRN-20270102-????] (glob)
  - [ ] validate the types
  </scars>
  $ scars outcome $ID --success && scars log | scars stats | cut -d, -f2-6
  "trigger_count":0,"pauses":0,"successes":1,"failures":0,"success_rate":1.0
  $ grep -c "openclaw.json.*$ID.*helped 1 of 1" memory/.abstract
  1
  $ scars add --title 先备份 --keyword 配置 --keyword 修改 > /dev/null
  $ scars scan 帮我修改一下配置 | scars checklist | grep -c 先备份
  1

The same lesson is not written twice, and a dry run writes nothing.

  $ scars add --title 先备份 --keyword 配置 --keyword 修改 2>&1 | grep -c 'is this lesson already'
  1
  $ scars add --title Other --dry-run | grep -c lesson.recorded
  1
  $ scars lessons | wc -l | tr -d ' '
  2

The gate lets a lesson through once a session, in one stream and across runs.

  $ edit='{"session":"s1","action":"write","target":"openclaw.json","mine":7}'
  $ printf '%s\n' "$edit" "$edit" | scars scan | scars gate | scars shown | tee shown | scars append; grep -c lesson.shown shown
  1
  $ echo "$edit" | scars scan | scars gate | scars rank
  {"session":"s1","action":"write","target":"openclaw.json","mine":7,"text":"","matches":[]}

A bad line is named, the rest goes on, and the status is 1. An id counts once.

  $ good='{"id":"e1","ts":"2026-03-01 10:00+02:00","type":"lesson.shown","lesson":"L","session":"old"}'
  $ printf '%s\n' "$good" '[1]' '{"type":"lesson.outcome","lesson":"L"}' "$good" | scars append
  scars: line 2: not a JSON object
  scars: line 3: lesson.outcome: must contain ['success'] properties
  [1]
  $ echo "$good" | scars append; scars log --until 2026-03-01
  {"v":1,"id":"e1","ts":"2026-03-01T08:00:00Z","type":"lesson.shown","lesson":"L","session":"old"}
  $ scars log --since 30d --session old; scars log --lesson $ID --type lesson.outcome | wc -l | tr -d ' '
  1

Counts that a file brings with it are kept, and only its stats lines change.

  $ printf -- '---\r\nid: OLD-1\r\nsuccess_rate: 0.75 # mine\r\ntrigger_count: 4\r\n---\r\n# Old\r\n' > memory/lessons/old.md
  $ scars outcome old-1 --success; cat -v memory/lessons/old.md
  ---^M
  id: OLD-1^M
  success_rate: 0.8 # mine^M
  trigger_count: 4^M
  first_seen: 2027-01-02^M
  last_seen: 2027-01-02^M
  outcomes: 5^M
  ---^M
  # Old^M

The L0 index stays within 4 KB, and leaves handwritten text alone.

  $ for n in $(seq 150); do printf '# 第 %s 课：一条相当长的标题，用来占满索引\n' $n > memory/lessons/n$n.md; done
  $ scars apply; test $(wc -c < memory/.abstract) -le 4096
  $ echo Mine > memory/.abstract; scars apply; head -1 memory/.abstract
  Mine

Each feature can be turned off.

  $ echo '{"features": {"lessons": false, "triggers": false, "autoStats": false}}' > memory-config.json
  $ scars scan --target openclaw.json | scars checklist; scars detect 'No, this repo uses uv, not pip'
  $ scars outcome old-1 --failure; grep -c 'success_rate: 0.8' memory/lessons/old.md
  1

Outside a workspace, a command says what to do.

  $ mkdir ../empty; cd ../empty; scars add --title x
  scars: there is no memory-config.json here or above; run `scars init`, or name a workspace with --root
  [1]
