"""A stand-in for Claude Code: it calls the real hook and writes a transcript in that host's shape."""

import json
import os
import subprocess
from datetime import UTC, datetime
from pathlib import Path


class Session:
    """`start` is seconds since the epoch; every step takes twenty."""

    def __init__(self, root, name, start):
        self.root, self.name, self.clock, self.steps = root, name, start, 0
        self.notices = []  # what the person was told
        self.path = Path(os.environ["HOME"], ".claude/projects", str(root).replace("/", "-"), f"{name}.jsonl")
        self.path.parent.mkdir(parents=True, exist_ok=True)

    def now(self):
        return datetime.fromtimestamp(self.clock, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def _step(self):
        self.clock, self.steps = self.clock + 20, self.steps + 1
        return f"{self.name}-{self.steps}"

    def scars(self, program, *arguments, stdin=""):
        environment = os.environ | {"SCARS_NOW": self.now()}
        done = subprocess.run(
            [program, *arguments], input=stdin, cwd=self.root, env=environment, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0 and (program != "scars-hook" or not done.stderr), done.stderr
        return done.stdout

    def hook(self, event, **fields):
        common = {"session_id": self.name, "cwd": str(self.root), "transcript_path": str(self.path)}
        reply = self.scars("scars-hook", "claude", stdin=json.dumps({"hook_event_name": event, **common, **fields}))
        self.reply = json.loads(reply or "{}")
        if "systemMessage" in self.reply:
            self.notices.append(self.reply["systemMessage"])
        return self.reply.get("hookSpecificOutput", {})

    def _row(self, kind, content, **fields):
        common = {"uuid": f"{self.name}-{self.steps}-{kind}", "sessionId": self.name, "cwd": str(self.root)}
        row = {"type": kind, **common, "timestamp": self.now(), "message": {"role": kind, "content": content}, **fields}
        with self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(row, separators=(",", ":")) + "\n")

    def prompt(self, text):
        """What the hook added to it."""
        turn = self._step()
        self._row("user", text, promptId=turn, origin={"kind": "human"})
        return self.hook("UserPromptSubmit", prompt=text, prompt_id=turn).get("additionalContext", "")

    def act(self, what, error=None, despite_a_pause=False):
        """Run a command, or edit the file after `edit:`. Returns the reason if the call was paused, else None."""
        call = self._step()
        name, given = "Bash", {"command": what}
        if what.startswith("edit:"):
            name, given = "Edit", {"file_path": str(self.root / what[5:]), "old_string": "1", "new_string": "2"}
        tool = {"tool_name": name, "tool_input": given, "tool_use_id": call}
        self._row("assistant", [{"type": "tool_use", "id": call, "name": name, "input": given}])
        reason = self.hook("PreToolUse", **tool).get("permissionDecisionReason")
        reason = None if despite_a_pause else reason
        content = reason or (f"Exit code 1\n{error}" if error else "done")
        result = {"type": "tool_result", "tool_use_id": call, "content": content, "is_error": bool(reason or error)}
        self._row("user", [result], **({"toolDenialKind": "permission-rule"} if reason else {}))
        failed = error and not reason
        self.note = self.hook("PostToolUseFailure", error=content, **tool).get("additionalContext") if failed else None
        return reason

    def stop(self, words="Done."):
        """Returns the reason if the agent was sent back, else None."""
        self._step()
        self._row("assistant", [{"type": "text", "text": words}])
        return self.hook("Stop", stop_hook_active=False).get("additionalContext") or self.reply.get("reason")

    def turn(self, prompt, *actions):
        """A whole turn. Returns each action's reason for a pause."""
        self.prompt(prompt)
        reasons = [self.act(action) for action in actions]
        self.stop()
        return reasons
