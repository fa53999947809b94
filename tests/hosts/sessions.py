"""Writes one story as each host would store it. A step is a typed prompt, or (command, exit code, output)."""

import json
import sqlite3

import zstandard

from scars.base.clock import timestamp

START = 1_780_000_000


def write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        file.writelines(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)
    return path


def claude_row(kind, content, n=0, cwd="/shop", session="s1", **extra):
    row = {"parentUuid": None, "isSidechain": False, "type": kind, "message": {"id": f"m{n}", "content": content}}
    return row | {"uuid": f"u{n}", "timestamp": timestamp(START + n), "cwd": str(cwd), "sessionId": session} | extra


def bash(call_id, command):
    return {"type": "tool_use", "id": call_id, "name": "Bash", "input": {"command": command}}


def claude(home, cwd, session, steps):
    rows = [{"type": "queue-operation", "content": "a copy of the prompt"}]
    for n, step in enumerate(steps):
        if isinstance(step, str):
            rows.append(claude_row("user", step, n, cwd, session, promptId=f"t{n}"))
        else:
            result = {"type": "tool_result", "tool_use_id": f"c{n}", "content": step[2], "is_error": step[1] != 0}
            rows += [claude_row("assistant", [bash(f"c{n}", step[0])], n, cwd, session)]
            rows += [claude_row("user", [result], n, cwd, session)]
    return write_rows(home / f".claude/projects/-shop/{session}.jsonl", rows)


def codex_row(kind, payload, n=0):
    return {"timestamp": timestamp(START + n), "ordinal": n, "type": kind, "payload": payload}


def codex_item(item, n=0):
    return codex_row("event_msg", {"type": "item_completed", "turn_id": f"t{n}", "item": item}, n)


def codex(home, cwd, session, steps, **meta):
    rows = [codex_row("session_meta", {"id": session, "cwd": str(cwd)} | meta)]
    for n, step in enumerate(steps):
        if isinstance(step, str):
            rows.append(codex_item({"type": "UserMessage", "content": [{"type": "text", "text": step}]}, n))
        else:
            item = {"type": "CommandExecution", "id": f"c{n}", "command": ["/bin/bash", "-lc", step[0]]}
            rows.append(codex_item(item | {"cwd": cwd.as_uri(), "exit_code": step[1], "aggregated_output": step[2]}, n))
    return write_rows(home / f".codex/sessions/2026/05/28/rollout-1-{session}.jsonl", rows)


def kimi_event(event, n=0):
    return {"type": "context.append_loop_event", "event": event, "time": (START + n) * 1000}


def kimi(home, cwd, session, steps):
    folder = home / f".kimi-code/sessions/wd_shop/{session}"
    write_rows(folder / "state.json", [{"id": session, "cwd": str(cwd)}])
    rows = [{"type": "metadata", "protocol_version": "1.5"}]
    for n, step in enumerate(steps):
        if isinstance(step, str):
            parts = [{"type": "text", "text": text} for text in ("<hook_result>never do that</hook_result>", step)]
            message = {"role": "user", "id": f"t{n}", "content": parts, "origin": {"kind": "user"}}
            rows += [{"type": "turn.prompt", "input": parts, "origin": {"kind": "user"}}]
            rows += [{"type": "context.append_message", "message": message, "time": (START + n) * 1000}]
        else:
            output = step[2] + (f"\nCommand failed with exit code: {step[1]}." if step[1] else "")
            call = {"type": "tool.call", "toolCallId": f"c{n}", "name": "Bash", "args": {"command": step[0]}}
            result = {
                "type": "tool.result",
                "toolCallId": f"c{n}",
                "result": {"output": output, "isError": step[1] != 0},
            }
            rows += [kimi_event(call, n), kimi_event(result, n)]
    return write_rows(folder / "agents/main/wire.jsonl", rows)


def agy(home, cwd, session, steps):
    rows = []
    for n, step in enumerate(steps):
        if isinstance(step, str):
            text = f"<USER_REQUEST>\n{step}\n</USER_REQUEST>\n<ADDITIONAL_METADATA>noon</ADDITIONAL_METADATA>"
            new = [{"source": "USER_EXPLICIT", "type": "USER_INPUT", "content": text}]
        else:
            call = {"name": "run_command", "args": {"CommandLine": json.dumps(step[0]), "Cwd": json.dumps(str(cwd))}}
            text = f"Command exited with code {step[1]}.\n\nCommand output:\n{step[2]}"
            new = [{"type": "PLANNER_RESPONSE", "tool_calls": [call]}, {"type": "GENERIC", "content": text}]
        for row in new:
            rows.append({"step_index": len(rows), "source": "MODEL", "created_at": timestamp(START + n)} | row)
    return write_rows(home / f".gemini/antigravity-cli/brain/{session}/.system_generated/logs/transcript.jsonl", rows)


def openclaw(home, cwd, session, steps, key="agent:main:main"):
    """A step may also be a message as OpenClaw stores it."""
    rows = [(0, {"type": "session", "cwd": str(cwd)})]
    for n, step in enumerate(steps):
        if isinstance(step, tuple):
            call = {"type": "toolCall", "id": f"c{n}", "name": "exec", "arguments": {"command": step[0]}}
            details = {"status": "completed", "exitCode": step[1], "aggregated": step[2]}
            result = {"role": "toolResult", "toolCallId": f"c{n}", "details": details, "isError": False}
            messages = [{"role": "assistant", "content": [call]}, result]
        else:
            messages = [
                {"role": "user", "content": step, "idempotencyKey": f"t{n}:user"} if isinstance(step, str) else step
            ]
        rows += [(n, {"type": "message", "timestamp": timestamp(START + n), "message": m}) for m in messages]
    path = home / ".openclaw/agents/main/agent/openclaw-agent.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    db = sqlite3.connect(path)
    db.executescript("""
        PRAGMA synchronous = OFF;
        CREATE TABLE IF NOT EXISTS session_windows
            (session_id, session_key, created_at, transcript_updated_at, spawned_by);
        CREATE TABLE IF NOT EXISTS transcript_events (session_id, seq, event_json, created_at, event_zstd);""")
    db.execute("INSERT INTO session_windows VALUES (?, ?, 0, ?, NULL)", (session, key, (START + len(steps)) * 1000))
    for seq, (n, row) in enumerate(rows):
        text = json.dumps(row)
        plain, packed = (text, None) if len(text) < 1024 else (None, zstandard.compress(text.encode()))
        db.execute(
            "INSERT INTO transcript_events VALUES (?, ?, ?, ?, ?)", (session, seq, plain, (START + n) * 1000, packed)
        )
    db.commit()
    db.close()
    return path


def gemini(home, cwd, session, steps):
    folder = home / f".gemini/tmp/{session}"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / ".project_root").write_text(str(cwd))
    rows = [{"sessionId": session, "projectHash": "0", "kind": "main"}]
    for n, step in enumerate(steps):
        row = {"id": f"m{n}", "timestamp": timestamp(START + n)}
        if isinstance(step, str):
            rows.append(
                row | {"type": "user", "content": [{"text": step}, {"text": "<hook_context>hm</hook_context>"}]}
            )
        elif isinstance(step, dict):
            rows.append(row | step)
        else:
            output = f"Output: {step[2]}" + (f"\nExit Code: {step[1]}" if step[1] else "") + "\nProcess Group PGID: 7"
            call = {"id": f"c{n}", "name": "run_shell_command", "args": {"command": step[0]}, "status": "success"}
            call["result"] = [{"functionResponse": {"response": {"output": output}}}]
            rows += [row | {"type": "gemini", "content": ""}, *[row | {"type": "gemini", "toolCalls": [call]}] * 2]
    return write_rows(folder / f"chats/session-1-{session[:8]}.jsonl", rows)


def copilot(home, cwd, session, steps):
    """A step may also be a list: an event's type and its data."""
    rows = [{"type": "session.start", "data": {"sessionId": session, "context": {"cwd": str(cwd)}}}]
    for n, step in enumerate(steps):
        if isinstance(step, str):
            events = [("user.message", {"content": step, "transformedContent": "more"})]
        elif isinstance(step, list):
            events = [step]
        else:
            result = {"content": f"{step[2]}\n<shellId: 5 completed with exit code {step[1]}>"}
            events = [
                (
                    "tool.execution_start",
                    {"toolCallId": f"c{n}", "toolName": "bash", "arguments": {"command": step[0]}},
                ),
                ("tool.execution_complete", {"toolCallId": f"c{n}", "success": True, "result": result}),
            ]
        rows += [
            {"type": kind, "data": data, "id": f"e{n}", "timestamp": timestamp(START + n)} for kind, data in events
        ]
    return write_rows(home / f".copilot/session-state/{session}/events.jsonl", rows)


def opencode(home, cwd, session, steps, version=1):
    """A step may also be a tool's part."""
    path = home / ".local/share/opencode/opencode.db"
    path.parent.mkdir(parents=True, exist_ok=True)
    table = "session" if version == 1 else "session_v2"
    db = sqlite3.connect(path)
    db.executescript(f"""
        PRAGMA synchronous = OFF;
        CREATE TABLE IF NOT EXISTS {table} (id, directory, parent_id, time_created, time_updated);
        CREATE TABLE IF NOT EXISTS message (id, session_id, time_created, data);
        CREATE TABLE IF NOT EXISTS part (id, message_id, data);
        CREATE INDEX IF NOT EXISTS parts ON part (message_id);
        CREATE TABLE IF NOT EXISTS session_message (id, session_id, seq, time_created, type, data);""")
    db.execute(f"INSERT INTO {table} VALUES (?, ?, NULL, 0, ?)", (session, str(cwd), (START + len(steps)) * 1000))
    for n, step in enumerate(steps):
        name, created, role = f"{session}-m{n}", (START + n) * 1000, "user" if isinstance(step, str) else "assistant"
        if isinstance(step, str):
            part = {"type": "text", "text": step}
        elif isinstance(step, dict):
            part = {"type": "tool", "callID": f"c{n}"} | step
        else:
            state = {"status": "completed", "input": {"command": step[0]}, "output": step[2]}
            part = {"type": "tool", "tool": "bash", "callID": f"c{n}", "state": state | {"metadata": {"exit": step[1]}}}
        if version == 1:
            db.execute("INSERT INTO message VALUES (?, ?, ?, ?)", (name, session, created, json.dumps({"role": role})))
            db.execute("INSERT INTO part VALUES (?, ?, ?)", (n, name, json.dumps(part)))
        else:
            data = json.dumps({"text": step} if role == "user" else {"content": [part]})
            db.execute("INSERT INTO session_message VALUES (?, ?, ?, ?, ?, ?)", (name, session, n, created, role, data))
    db.commit()
    db.close()
    return path


WRITERS = {writer.__name__: writer for writer in (claude, codex, kimi, agy, openclaw, gemini, copilot, opencode)}
