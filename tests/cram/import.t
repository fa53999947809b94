With no argument, `import` reads the places where other tools keep their notes for this workspace.

  $ export SCARS_NOW=2026-12-01T12:00:00Z F="$TESTDIR/../fixtures/formats" CLAUDE_CONFIG_DIR="$PWD/claude"
  $ mkdir shop && cd shop && scars init > /dev/null 2>&1
  $ mkdir .learnings .claude
  $ cp "$F/learnings/template-shape.md" .learnings/LEARNINGS.md
  $ cp "$F/learnings/duplicate-ids.md" .learnings/ERRORS.md
  $ cp "$F/learnings/feature-bom.md" .learnings/FEATURE_REQUESTS.md
  $ cp "$F/lessons/hookify.bad-escape.local.md" .claude/
  $ notes="$CLAUDE_CONFIG_DIR/projects/$(pwd -P | sed 's/[^A-Za-z0-9]/-/g')/memory"
  $ mkdir -p "$notes" && cp "$F/lessons/feedback_colon.md" "$notes"

A link that a stranger's repository could have set is not followed.

  $ cp "$F/learnings/dated-headings.md" ../elsewhere.md && ln -s ../../elsewhere.md .learnings/MORE.md

  $ scars import --dry-run 2>&1 > /dev/null | tail -1
  scars: would import 3 errors, 1 feature request, 4 lessons from 5 files
  $ scars import
  scars: .learnings/LEARNINGS.md: left out what is in no entry: "Status Definitions"
  scars: skipped .learnings/MORE.md: it is reached by a link that leads out of the folder; name it to import it
  scars: lessons/errors/ keeps 3 errors with no fix; write one in and move it up a folder
  scars: imported 3 errors, 1 feature request, 4 lessons from 5 files
  $ (cd memory/lessons && find . -name '[!_]*.md' | LC_ALL=C sort)
  ./LRN-20260901-K4Q.md
  ./LRN-20260905-002.md
  ./errors/ERR-20261010-001-*.md (glob)
  ./errors/ERR-20261010-001.md
  ./errors/ERR-20261011-????.md (glob)
  ./feature-requests/FEAT-20261105-001.md
  ./feedback_colon.md
  ./hookify.bad-escape.local.md
  $ cmp .learnings/LEARNINGS.md "$F/learnings/template-shape.md"

The hookify rule fires as it did.

  $ scars scan --action write --target books/may.ledger | grep -o '"lesson":"[^"]*"'
  "lesson":"hookify.bad-escape.local"

A second run adds nothing, not even what was deleted since.

  $ rm memory/lessons/feedback_colon.md
  $ scars import 2>&1 | tail -1
  scars: imported nothing (8 already here) from 5 files

A lesson file is copied byte for byte, with its BOM, its CRLF and a rule between its checklist items. A file that is
no Markdown is named, and the rest goes on.

  $ printf '\xef\xbb\xbf# Labels\r\n- [ ] measure\r\n---\r\n- [ ] print one' > ../labels.md
  $ echo '{}' > ../notes.json
  $ scars import ../notes.json ../labels.md
  scars: ../notes.json is not Markdown in UTF-8; save it as that, and import it again
  scars: imported 1 lesson from 1 file
  [1]
  $ cmp ../labels.md memory/lessons/labels.md
