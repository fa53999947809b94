#!/usr/bin/env bash
# `make demo`: the whole story with the real commands, in a scratch workspace.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset "${!SCARS_@}" "${!XDG_@}"
export HOME=$scratch
mkdir "$scratch/shop" && cd "$scratch/shop"
scars init > /dev/null

say() { printf '\n# %s\n' "$1"; }
run() { printf '$ %s\n' "$1"; eval "$1"; }
send() { # EVENT FIELDS: calls the hook as Claude Code would, and prints what the model would read
  printf '{"hook_event_name":"%s","session_id":"%s","cwd":"%s","transcript_path":"%s",%s}' \
    "$1" "$session" "$PWD" "$scratch/$session.jsonl" "$2" | scars-hook claude | python -c '
import json, sys
reply = json.loads(sys.stdin.read() or "{}")
print(reply.get("reason") or reply.get("hookSpecificOutput", {}).get("permissionDecisionReason", "(silence: it goes ahead)"))'
}
hook() { send PreToolUse "\"tool_use_id\":\"t1\",\"tool_name\":\"Bash\",\"tool_input\":{\"command\":\"$1\"}"; }
write() { # FILE TEXT: unless the hook pauses it, the write goes into the transcript too
  local id=w$RANDOM input="{\"file_path\":\"$PWD/$1\",\"content\":\"$2\"}" reply
  reply=$(send PreToolUse "\"tool_use_id\":\"$id\",\"tool_name\":\"Write\",\"tool_input\":$input")
  echo "$reply"
  [[ $reply == '(silence'* ]] || return 0
  transcribe assistant "[{\"type\":\"tool_use\",\"id\":\"$id\",\"name\":\"Write\",\"input\":$input}]"
  transcribe user "[{\"type\":\"tool_result\",\"tool_use_id\":\"$id\",\"content\":\"written\"}]"
}
finish() { send Stop '"stop_hook_active":false,"last_assistant_message":"Done."'; }
transcribe() { # ROLE CONTENT
  printf '{"type":"%s","uuid":"u%s","sessionId":"%s","cwd":"%s","timestamp":"%s","message":{"role":"%s","content":%s}}\n' \
    "$1" "$RANDOM" "$session" "$PWD" "$(date -u +%FT%TZ)" "$1" "$2" >> "$scratch/$session.jsonl"
}

session=tuesday
say 'Monday. The user corrects the agent, and scars notices.'
run "scars detect 'No, never force push to main' | cut -d, -f2-"
say 'The agent writes the lesson.'
run "scars add --title 'Never force push a shared branch' --keyword 'git push --force' \\
    --priority high --check 'use --force-with-lease, on your own branch'"
say 'Tuesday, a new session. The hook pauses the same mistake in another spelling; the safe command runs.'
run "hook 'cd api && git push -f origin main'"
run "hook 'git push --force-with-lease origin fix'"
cat > tuesday.jsonl <<'END'
{"id":"t1","session":"tuesday","action":"exec","text":"cd api && git push -f origin main","denied":true}
{"id":"t2","session":"tuesday","action":"exec","text":"git push --force-with-lease origin fix","ok":true}
END
say 'The session is judged, and the outcome shows in the stats.'
run 'scars judge < tuesday.jsonl | scars append'
run 'scars log | scars stats'

session=wednesday
transcribe user '"Add a discount to the cart"'
say 'Wednesday. A rule on code pauses the edit that breaks it, and no other.'
run "scars add --title 'No any in TypeScript: use unknown' --before edit --file 'src/**/*.ts' --adds ':\s*any\b'"
run "write src/cart.ts 'let discount: any'"
run "write src/cart.ts 'let discount: number'"
say 'A rule at the finish sends the agent back for the step that it left out.'
run "scars add --title 'Note each change in the changelog' --before finish --file 'src/**' --unless-changed CHANGELOG.md"
run finish
run "write CHANGELOG.md '- The cart takes a discount.'"
run finish
