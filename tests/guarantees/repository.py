"""A workspace in a git repository, and what happens in one."""

import os
import shutil
import subprocess
from pathlib import Path

from guarantees.place import Place
from guarantees.team import commit
from hosts import sessions

CAPTURED = "Nightjar"  # a word that only the user's prompts and the agent's commands hold
RISKY = "terraform apply"


def start(folder):
    """Its branch `old` is older than `init`."""
    place = Place(folder)
    place.git("init -q -b main")
    place.write("README", "A shop\n")
    commit(place)
    place.git("branch old")
    return place


def set_up(folder):
    place = start(folder)
    place.scars("init")
    place.lesson("plan", RISKY, "Read the plan", "critical")
    commit(place)
    return place


def work(place, session):
    """A session that leaves captured text in the log, a daily log, a draft and a capture."""
    steps = [f"Prepare the {CAPTURED} list for {session}", (f"make {CAPTURED}", 0, "done")]
    path = sessions.claude(Path(os.environ["HOME"]), place.root, session, steps)
    place.hook("Stop", session, transcript_path=str(path))
    fields = f"id: {session}\nstatus: confirmed\npriority: high\nkeywords: [{session}ctl wipe]\n"
    markdown = f"---\n{fields}---\n# {CAPTURED}\n"
    draft = {"type": "lesson.recorded", "lesson": session, "file": f"drafts/{session}.md", "markdown": markdown}
    capture = {"type": "capture.filed", "file": f"feature-requests/{session}.md", "text": f"Export {CAPTURED}"}
    place.scars("append", [draft, capture])
    place.jobs("session-writer")


def staged_captures(place):
    """The files with captured text that `git add -A` stages."""
    place.git("add -A")
    return place.git(f"grep --cached -il {CAPTURED}", check=False).stdout.split()


def worktree(place, name, options=""):
    folder = place.root.with_name(name)
    place.git(f"worktree add -q {options} -b {name} '{folder}' main")
    return Place(folder)


def moved(place, name):
    return Place(place.root.rename(place.root.with_name(name)))


def as_user(place, line, stdin=""):
    """A shell line for which file modes count, even if the tests run as root."""
    bound = [shutil.which("setpriv"), "--bounding-set", "-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    return subprocess.run([*bound, "sh", "-c", line], cwd=place.root, input=stdin, capture_output=True, text=True)
