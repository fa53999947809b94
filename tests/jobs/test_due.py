"""Jobs that a hook finds due."""

import os
import subprocess

from scars.jobs.running import run_job
from scars.workspace.workspace import Workspace

ALL = ["session-writer", "lessons-writer", "janitor", "compact-weekly"]


def start_session(project, at):
    payload = {"hook_event_name": "SessionStart", "session_id": "s1", "cwd": str(project.root)}
    done = project.run(f"SCARS_NOW={at} scars-hook claude jobs", [payload])
    assert done.stdout == done.stderr == ""


def jobs_run(project):
    return [event["job"] for event in project.records("scars log --type job.ran") if event["ok"]]


def test_each_job_runs_when_it_is_due_whoever_ran_it_last(project):
    project.write("memory/MEMORY.md", "- [P2][2020-08-02] Sprint notes\n")
    project.run("SCARS_NOW=2027-01-04T08:00:00Z scars-compact-weekly")
    start_session(project, "2027-01-04T09:00:00Z")
    assert sorted(jobs_run(project)) == sorted(ALL)
    assert (project.root / "memory/MEMORY.md").read_text() == ""
    start_session(project, "2027-01-04T10:00:00Z")
    start_session(project, "2027-01-04T14:00:00Z")
    assert jobs_run(project)[len(ALL) :] == ["session-writer"]


def test_they_change_no_tracked_file(make_project):
    project = make_project("repository")
    project.run("git init -q && scars init")
    project.write("memory/MEMORY.md", "- [P2][2020-08-02] Sprint notes\n")
    project.run("git add -A && git -c user.name=t -c user.email=t@example.invalid commit -qm first")
    start_session(project, "2027-01-04T09:00:00Z")
    assert jobs_run(project) == ALL
    assert project.run("git status --porcelain").stdout == ""


def test_they_can_be_left_to_cron(project):
    project.write("memory-config.json", '{"jobs": {"from_hook": false}}')
    start_session(project, "2027-01-04T09:00:00Z")
    assert jobs_run(project) == []


def test_a_job_past_its_time_ends_with_all_its_processes(project):
    os.mkfifo(project.root / "alive")
    script = project.write("slow", f"sleep 600 > {project.root}/alive &\nwait\n")
    reader = subprocess.Popen(["cat", project.root / "alive"])  # it ends once the last writer has
    assert not run_job(Workspace(str(project.root)), str(script), seconds=1)
    assert reader.wait(60) == 0
