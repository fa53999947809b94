"""Generated Claude Code transcripts, with the edits, failures and follow-ups from which scars learns."""

import inputs

CALLS_A_TURN = 10
OUTPUT = "src/shop/cart.py:12: a line of output\n" * 40
FOLLOW_UPS = ("add tests for that", "update the changelog", "run the linter")
TRAPS = (
    ("grep -P 'cart\\d' src", "grep: invalid option -- P"),
    ("python scripts/seed.py", "zsh: command not found: python"),
    ("gh pr reviews 12", 'unknown command "reviews" for "gh pr"'),
)


def path_of(project, session):
    path = project.parent / ".claude" / "projects" / "project" / f"{session}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def row(project, session, kind, name, content):
    common = {"cwd": str(project), "sessionId": session, "timestamp": f"{inputs.TODAY}T00:00:00.000Z"}
    message = {"id": f"m{name}", "role": kind, "content": content}
    return {"isSidechain": False, "type": kind, "uuid": f"{kind}{session}-{name}", "message": message, **common}


def call_row(project, session, name, tool, arguments):
    return row(
        project, session, "assistant", name, [{"type": "tool_use", "id": name, "name": tool, "input": arguments}]
    )


def _call(project, number, place):
    """The tool, its arguments and its error. One call in fifty runs into a trap."""
    file = str(project / "src" / "shop" / f"cart{number % 40}.py")
    if place < 3:
        return "Read", {"file_path": file}, None
    if place < 5:
        return "Edit", {"file_path": file, "old_string": "total = 0", "new_string": f"total = {number}"}, None
    if place == 5 and number % 5 == 0:
        command, error = TRAPS[number // 5 % len(TRAPS)]
        return "Bash", {"command": command}, f"Exit code 1\n{error}"
    return "Bash", {"command": inputs.case("exec", number * CALLS_A_TURN + place)}, None


def turn(project, session, number):
    """A prompt, ten calls with their results, and an answer. Every fourth prompt is a follow-up."""
    prompt = FOLLOW_UPS[number // 4 % len(FOLLOW_UPS)] if number % 4 == 3 else inputs.case("prompt", number)
    yield row(project, session, "user", number, prompt) | {"promptId": f"p{number}"}
    for place in range(CALLS_A_TURN):
        name = f"c{number}-{place}"
        tool, arguments, error = _call(project, number, place)
        yield call_row(project, session, name, tool, arguments)
        result = {"type": "tool_result", "tool_use_id": name, "content": error or OUTPUT, "is_error": bool(error)}
        yield row(project, session, "user", name, [result]) | {"toolUseResult": error or {"stdout": OUTPUT}}
    answer = row(project, session, "assistant", number, [{"type": "text", "text": "That is done."}])
    answer["message"]["stop_reason"] = "end_turn"
    yield answer


def write(project, session, turns):
    """`turns` is a range of numbers, which decide what happens in them."""
    rows = (each for number in turns for each in turn(project, session, number))
    return inputs.write_lines(path_of(project, session), rows)


def of_size(project, size):
    """One session of about `size` bytes."""
    path = path_of(project, f"bytes{size}")
    if not path.exists():
        one_turn = write(project, path.stem, range(1)).stat().st_size
        write(project, path.stem, range(max(1, size // one_turn)))
    return path


def backlog(project, count):
    """Sessions of twenty turns."""
    return [write(project, f"past{number}", range(20 * number, 20 * number + 20)) for number in range(count)]
