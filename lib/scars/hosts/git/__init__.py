"""Git's hooks."""

TITLE = "git"
VARIABLES: tuple[str, ...] = ()


def home() -> str:
    """The folder from which git runs this repository's hooks: `core.hooksPath`, if that is set."""
    import os

    from scars.hosts.git.payload import git

    return os.path.abspath(git("rev-parse", "--git-path", "hooks").stdout.strip() or ".git/hooks")


def is_present() -> bool:
    import shutil

    return bool(shutil.which("git"))
