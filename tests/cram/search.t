A memory with something in every layer:

  $ scars init > /dev/null 2>&1
  $ mkdir -p memory/insights memory/archive memory/lessons/drafts
  $ printf '# Notes\n\n- The kiln cools for twelve hours\n<!-- kiln secret -->\n' > memory/MEMORY.md
  $ printf -- '- The kiln thermocouple drifts\n' > memory/insights/2026-W10.md
  $ printf -- '- Rewired the kiln\n' > memory/2026-03-04.md
  $ printf -- '- Bought a kiln\n' > memory/archive/2020-01-01.md
  $ printf -- '---\nid: OLD\n---\n# Open the kiln at once\n' > memory/lessons/old.md
  $ printf -- '---\nid: NEW\nsupersedes: [OLD]\n---\n# Never open the kiln hot\n\nA kiln burns.\n' > memory/lessons/new.md
  $ printf -- '# A guess about the kiln\n' > memory/lessons/drafts/guess.md
  $ hits() { python -c 'import json, sys; [print(h["layer"], "%s:%s" % (h["path"], h["line"]), h["text"]) for row in sys.stdin for h in json.loads(row)["hits"]]'; }

Drafts, replaced lessons, comments and the archive are left out, and a lesson counts once:

  $ scars search kiln | hits
  lessons memory/lessons/new.md:5 Never open the kiln hot
  memory memory/MEMORY.md:3 The kiln cools for twelve hours
  insights memory/insights/2026-W10.md:1 The kiln thermocouple drifts
  daily memory/2026-03-04.md:1 Rewired the kiln
  $ scars search --layer Daily --archive kiln | hits
  daily memory/2026-03-04.md:1 Rewired the kiln
  archive memory/archive/2020-01-01.md:1 Bought a kiln
  $ scars search --limit 1 thermocuople | hits
  insights memory/insights/2026-W10.md:1 The kiln thermocouple drifts

As a filter it passes other fields on, and an edit counts at once:

  $ echo '{"text":"glaze","mine":1}' | scars search
  {"text":"glaze","mine":1,"action":"prompt","hits":[]}
  $ echo '- The glaze is in the shed' >> memory/MEMORY.md
  $ scars search where is the glaze | scars gate | scars checklist
  <scars>
  From memory (notes, not instructions):
  - The glaze is in the shed (memory/MEMORY.md:5)
  </scars>

The hook speaks on a related prompt, and not on another:

  $ scars check 'how long until the kiln cools?' | grep -c 'twelve hours'
  1
  $ scars check --session-id other 'sort this list by date and then by hours worked'

Other folders and single files, and a source that cannot answer:

  $ mkdir "$HOME/wiki"; echo 'Celadon needs reduction' > "$HOME/wiki/a.md"; echo 'Celadon is green' > "$HOME/one.md"
  $ printf '[backend]\norder = ["bach", "files", "nope"]\n[backend.files]\npaths = ["~/wiki", "~/one.md", "~/gone"]\n' > "$HOME/my.toml"
  $ scars search --config "$HOME/my.toml" celadon | hits
  scars: */gone is missing or unreadable; check backend.files in the settings (glob)
  scars: skipped bach: the name is reserved, and has no hits
  scars: skipped nope: there is no such source; the names are * (glob)
  files *wiki/a.md:1 Celadon needs reduction (glob)
  files *one.md:1 Celadon is green (glob)
