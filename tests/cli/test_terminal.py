"""What a person sees, on a real pseudo-terminal."""

import os
import pty
import re
import select
import subprocess

from rich.cells import cell_len

NASTY = "red \x1b[31m \x1b]0;title\x07 \x9b2J \u202e [bold]x[/] :smile:"
COLOUR = re.compile(r"\x1b\[[\d;]*m")


class Terminal:
    def __init__(self, project, line, **variables):
        self.master, slave = pty.openpty()
        environment = os.environ | {"TERM": "xterm", "COLUMNS": "90", **variables}
        streams = {"stdin": slave, "stdout": slave, "stderr": slave}
        self.process = subprocess.Popen(["bash", "-c", line], cwd=project.root, env=environment, **streams)
        os.close(slave)
        self.seen = b""

    def read(self, until=None):
        while not (until and until.encode() in self.seen):
            assert select.select([self.master], [], [], 60)[0], self.seen
            try:
                data = os.read(self.master, 1 << 16)
            except OSError:  # Linux's way to say that the other side has closed
                data = b""
            if not data:
                os.close(self.master)
                self.process.wait()
                break
            self.seen += data
        return self.seen.decode().replace("\r\n", "\n")

    def type(self, text):
        os.write(self.master, text.encode())
        return self


def lesson(project, name, title, more=""):
    text = f'---\nid: {name}\ntitle: "{title}"\n{more}trigger:\n  keywords: [rollback]\nchecklist: ["{title}"]\n---\n'
    return project.write(f"memory/lessons/{name}.md", text)


def outcomes(project, name, results):
    events = [
        {"type": "lesson.outcome", "lesson": name, "session": f"s{n}", "success": ok} for n, ok in enumerate(results)
    ]
    project.run("scars append", events)


def test_tables_align_chinese_and_fit_the_terminal(project):
    lesson(project, "教训-1", "回滚之前先备份数据库" * 9)
    lesson(project, "T-2", "Plain")
    lines = COLOUR.sub("", Terminal(project, "scars lessons").read()).splitlines()
    assert len({cell_len(re.split("state|confirmed", line)[0]) for line in lines}) == 1
    assert len(lines) == 3 and max(map(cell_len, lines)) <= 90


def test_trends_and_no_color(project):
    lesson(project, "T-1", "Plan it")
    outcomes(project, "T-1", [True, False, True])
    shown = Terminal(
        project, "scars status; scars show T-1; scars lessons; scars log | scars stats", NO_COLOR="1"
    ).read()
    assert shown.count("▇▁▇") == 4 and not re.search(r"\x1b\[[\d;]*3\dm", shown)
    assert "\x1b[31m▁" in Terminal(project, "scars lessons").read()


def test_text_cannot_send_escape_codes(project):
    lesson(project, "T-1", NASTY, "status: draft\n")
    lesson(project, "T-2", NASTY)
    project.run("scars append", [{"type": "hook.failed", "host": NASTY, "error": NASTY}])
    lines = ("status", "show T-1", "lessons", "log", "doctor", "review --list", "scan rollback", "diagnose rollback")
    shown = Terminal(
        project, "; echo NEXT; ".join(f"scars {line}" for line in lines), TERM="dumb", COLUMNS="300"
    ).read()
    assert shown.replace("\n", "").isprintable()
    assert all("[bold]x[/] :smile:" in part for part in shown.split("NEXT"))


def test_an_empty_table_says_what_to_do(project):
    shown = Terminal(project, "scars lessons; scars review").read()
    assert "scars add" in shown and "Nothing needs review" in shown


def test_a_stream_is_shown_before_it_ends(project):
    lesson(project, "T-1", "Plan it")
    terminal = Terminal(project, """(echo '{"text": "rollback"}'; read) | scars scan""")
    assert "Plan it" in terminal.read(until="Plan it") and terminal.process.poll() is None
    terminal.type("\n").read()


def test_long_indexing_shows_its_progress(project):
    for number in range(250):
        project.write(f"memory/notes/{number}.md", "A note\n")
    assert "Indexing" in Terminal(project, "scars status").read()


def test_review_asks_and_only_the_skipped_come_back(project):
    titles = ("Pin the compiler", "Water the ferns", "Quote every path", "Seed the dice", "Close each socket")
    paths = [lesson(project, f"D-{n}", title, "status: draft\n") for n, title in enumerate(titles)]
    paths[0] = paths[0].rename(paths[0].with_name('a "$(touch ran)".md'))
    terminal = Terminal(project, "scars review", EDITOR="echo Edited >>").type("e\nx\na\nr\nu\nD-2\nu\nD-0\n\nq\n")
    shown = terminal.read()
    assert "type one of" in shown and "cannot supersede itself" in shown and "3 settled, 2 left" in shown
    assert paths[0].read_text().endswith("Edited\n") and not (project.root / "ran").exists()
    statuses = [record["status"] for record in project.records("scars lessons")]
    assert statuses == ["accepted", "rejected", "superseded", "draft", "draft"]
    assert [item["lesson"] for item in project.records("scars review")] == ["D-3", "D-4"]


def test_review_shows_both_sides_and_enter_retires_the_draft(project):
    lesson(project, "A-1", "Quote every path in shell scripts", "status: draft\n")
    lesson(project, "B-2", "Quote every path in the shell scripts", "")
    shown = Terminal(project, "scars review").type("u\n\n").read()
    assert "The other: Quote every path in the shell scripts" in shown
    assert [record["state"] for record in project.records("scars lessons")] == ["retired", "confirmed"]
