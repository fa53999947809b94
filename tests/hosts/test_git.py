"""Git's hooks, with real git."""

import shutil

import pytest

GIT = "git -c user.name=t -c user.email=t@example.com"


def add_lesson(project, name, trigger):
    text = f"---\ntrigger:\n  {trigger}\nchecklist: [mind the {name}]\n---\n# {name}\n"
    project.write(f"memory/lessons/{name}.md", text)


@pytest.fixture
def repo(project):
    add_lesson(project, "schema", "paths: ['db/*.sql']")
    add_lesson(project, "force", "commands: [git push --force]")
    project.write("db/new table.sql", "")
    project.run("git init -q -b main && git init -q -b main --bare ../remote && scars init")
    return project


def test_git_hooks_remind_and_never_block(repo):
    repo.run("scars install-snippet --provider git --out .git/hooks")
    assert "mind the schema" in repo.run(f"git add db && {GIT} commit -qm one").stderr
    assert "mind the" not in repo.run("git push -q ../remote main").stderr
    assert "mind the force" in repo.run(f"{GIT} commit -q --amend -m two && git push -qf ../remote main").stderr
    repo.run("sed -i.old s/scars-hook/gone/g .git/hooks/pre-commit")
    assert repo.run(f"{GIT} commit -q --allow-empty -m uninstalled").stderr == ""


@pytest.mark.parametrize("ours_first", [True, False])
def test_joining_a_hook_keeps_its_input_and_its_status(repo, ours_first):
    repo.run("scars install-snippet --provider git --out ../printed")
    for event, theirs in (("pre-commit", "test -f allowed\n"), ("pre-push", "cat >../refs\n")):
        ours = (repo.root.parent / "printed" / event).read_text().partition("\n")[2]
        repo.write(f".git/hooks/{event}", "#!/bin/sh\n" + (ours + theirs if ours_first else theirs + ours)).chmod(0o755)

    refused = repo.run(f"git add db && {GIT} commit -qm one", check=False)
    assert refused.returncode == 1 and "mind the schema" in refused.stderr
    repo.run(f"touch allowed && {GIT} commit -qm one && git push -q ../remote main")
    head = repo.run("git rev-parse HEAD").stdout.strip()
    assert (repo.root.parent / "refs").read_text() == f"refs/heads/main {head} refs/heads/main {'0' * len(head)}\n"
    repo.run("git push -q ../remote main")
    assert (repo.root.parent / "refs").read_text() == ""


def test_doctor_names_the_line_of_the_first_release_in_a_joined_hook(repo):
    repo.write(
        ".git/hooks/pre-push", '#!/bin/sh\n/bin/scars-hook git pre-push "$@" >&2 || true\ngit lfs pre-push "$@"\n'
    )
    assert "takes the input" in repo.run("scars doctor", check=False).stdout


def test_a_remote_that_is_ahead_is_no_force_push(repo):
    repo.run("scars install-snippet --provider git --out .git/hooks")
    repo.run(f"git add db && {GIT} commit -qm one && git push -q ../remote main && git clone -q ../remote ../other")
    repo.run(f"cd ../other && {GIT} commit -q --allow-empty -m theirs && git push -q")
    repo.run(f"{GIT} commit -q --allow-empty -m mine")
    for fetch in ("true", "git fetch -q ../remote main"):
        rejected = repo.run(f"{fetch} && git push ../remote main", check=False).stderr
        assert "rejected" in rejected and "mind the force" not in rejected
    repo.run(f"cd ../other && {GIT} commit -q --allow-empty -m unseen && git push -q")
    forced = repo.run("git push -f ../remote main").stderr
    assert ("mind the force" in forced) == bool(shutil.which("ps"))


def test_a_workspace_in_a_subfolder(make_project):
    top, app = make_project("top"), make_project("top/app")
    top.run(
        "git init -q -b main && git init -q --bare ../remote && scars install-snippet --provider git --out .git/hooks"
    )
    app.run("scars init")
    add_lesson(app, "schema", "paths: ['db/*.sql']")
    add_lesson(app, "push", "commands: [git push]")
    top.write("db/other.sql", "")
    assert "mind the" not in top.run(f"git add db && {GIT} commit -qm outside").stderr
    app.write("db/table.sql", "")
    assert "mind the schema" in top.run(f"git add app/db && {GIT} commit -qm inside").stderr
    assert "mind the push" in top.run("git push -q ../remote main").stderr


def test_hooks_that_git_would_not_run_are_named(repo):
    repo.run("git config core.hooksPath .husky")
    done = repo.run("scars install-snippet --provider git --out .git/hooks", check=False)
    assert done.returncode == 1 and ".husky/pre-commit" in done.stderr
    assert "core.hooksPath" in repo.run("scars doctor", check=False).stdout
    repo.run('scars install-snippet --provider git --out "$(git rev-parse --git-path hooks)"')
    assert "mind the schema" in repo.run(f"git add db && {GIT} commit -qm one").stderr
