"""The user of a real host: a scratch home, a project and a terminal."""

import os
import pty
import select
import signal
import subprocess
import sys
import termios
import time
from contextlib import contextmanager
from pathlib import Path

HOSTS = Path(__file__).parents[2] / ".hosts"
PROGRAMS = Path(sys.executable).parent


class Terminal:
    def __init__(self, descriptor):
        self.descriptor, self.screen = descriptor, ""

    def read(self, seconds):
        end = time.monotonic() + seconds
        while select.select([self.descriptor], [], [], max(0, end - time.monotonic()))[0] and time.monotonic() < end:
            self.screen += os.read(self.descriptor, 1 << 16).decode(errors="replace")

    def wait_until(self, condition):
        for _ in range(240):
            if condition():
                return
            self.read(0.5)
        raise AssertionError(self.screen[-3000:])

    def type(self, line):
        os.write(self.descriptor, line.encode())
        self.read(1)  # a quicker Enter is taken for part of a paste
        os.write(self.descriptor, b"\r")


class User:
    """A scratch home and a git project, with a space in every path."""

    def __init__(self, folder):
        self.home, self.project, self.tools = folder / "my home", folder / "my shop", folder / "my tools"
        for path in (self.home, self.project, self.tools):
            path.mkdir()
        for program in PROGRAMS.glob("scars*"):
            (self.tools / program.name).symlink_to(program)
        path = f"{HOSTS}/node/node_modules/.bin:{HOSTS}/node_modules/.bin:/usr/bin:/bin"
        self.env = {"HOME": str(self.home), "PATH": path, "LANG": "C.UTF-8", "TMPDIR": str(folder)}
        self.run("git", "init", "-q", "-b", "main")

    def run(self, *command, check=True):
        options = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True, "timeout": 300}
        done = subprocess.run(command, cwd=self.project, env=self.env, **options)
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def scars(self, *words):
        return self.run(self.tools / "scars", *words).stdout

    @contextmanager
    def terminal(self, *command):
        """Runs a program in a pseudo-terminal."""
        ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (40, 120))
        env = self.env | {"TERM": "xterm-256color"}
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        with subprocess.Popen(command, cwd=self.project, env=env, start_new_session=True, **streams) as program:
            os.close(theirs)
            try:
                yield Terminal(ours)
            finally:
                os.killpg(program.pid, signal.SIGKILL)
                os.close(ours)

    def write(self, name, text):
        (self.home / name).parent.mkdir(parents=True, exist_ok=True)
        (self.home / name).write_text(text)
