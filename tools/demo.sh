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
hook() { # sends a shell command to the hook as Claude Code would, and prints what the model would read
  printf '{"hook_event_name":"PreToolUse","session_id":"tuesday","tool_use_id":"t1","tool_name":"Bash","tool_input":{"command":"%s"}}' "$1" |
    scars-hook claude | python -c '
import json, sys
reply = json.loads(sys.stdin.read() or "{}").get("hookSpecificOutput", {})
print(reply.get("permissionDecisionReason", "(silence: the command runs)"))'
}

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
