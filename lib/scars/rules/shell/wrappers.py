"""Programs that only run another program, and how to find that one among their arguments."""

from __future__ import annotations

SHELLS = ("sh", "bash", "zsh", "dash", "ksh", "fish", "su", "pwsh", "powershell")
_CONTAINER = "-e --env -u --user -w --workdir --env-file -v --volume -p --publish --name --network --entrypoint --mount"
_PACKAGE = "-p --package --with --from --python --project --directory --group --extra --env-file --spec"

# Wrapper → its options that take a value, and how many operands stand before the command.
_WRAPPERS = {
    **dict.fromkeys(("if", "then", "else", "elif", "do", "while", "until", "!", "{", "time"), ("", 0)),
    **dict.fromkeys(("nohup", "exec", "command", "builtin", "setsid", "eval", "caffeinate", "unbuffer"), ("", 0)),
    **dict.fromkeys(("bundle exec", "poetry run", "pipenv run", "pdm run", "hatch run", "rye run"), ("", 0)),
    **dict.fromkeys(("composer exec", "cross-env", "xvfb-run", "busybox", "python -m", "coverage run"), ("", 0)),
    **dict.fromkeys(("npx", "bunx", "uvx", "uv run", "pipx run", "npm exec", "pnpm exec"), (_PACKAGE, 0)),
    **dict.fromkeys(("pnpm dlx", "yarn dlx", "yarn exec", "pixi run"), (_PACKAGE, 0)),
    **dict.fromkeys(("docker exec", "podman exec", "docker run", "podman run"), (_CONTAINER + " --platform", 1)),
    **dict.fromkeys(("docker compose exec", "docker compose run"), (_CONTAINER, 1)),
    **dict.fromkeys(("sudo", "doas"), ("-u -g -h -p -C -D --user --group", 0)),
    "conda run": ("-n --name -p --prefix", 0),
    "env": ("-u -C --unset --chdir", 0),
    "nice": ("-n", 0),
    "ionice": ("-c -n", 0),
    "stdbuf": ("-i -o -e", 0),
    "watch": ("-n --interval", 0),
    "dotenv": ("-e -f", 0),
    "xargs": ("-I -n -P -L -d -a -s -E", 0),
    "timeout": ("-s -k --signal --kill-after", 1),
    "flock": ("-w", 1),
    "chroot": ("", 1),
    "ssh": ("-b -c -D -E -F -i -J -L -l -o -p -R -S -W", 1),
}
_REREAD = ("ssh", "eval", "watch")  # these hand their words to a shell
_AFTER_DASHES = ("kubectl", "oc", "aws-vault", "op", "doppler", "mise", "infisical", "vagrant")


def program(word: str) -> str:
    """`/usr/bin/python3.12` → `python`; `prisma@latest` → `prisma`."""
    name = word.rpartition("/")[2] or word
    name = name.partition("@")[0] or name
    bare = name.rstrip("0123456789.")
    return bare if bare in ("python", "pip") else name


def is_assignment(word: str) -> bool:
    name, equals, _ = word.partition("=")
    return bool(equals) and name.isidentifier()


def wrapped(argv: list[str]) -> tuple[list[str], list[str] | str] | None:
    """The wrapper's own words and what it runs (words, or a script to parse); None if `argv` wraps nothing."""
    name = argv[0]
    if name in SHELLS:
        flag = next(
            (i for i, w in enumerate(argv[:-1]) if w[:1] == "-" and w[1:2] != "-" and ("c" in w or w == "-Command")),
            None,
        )
        return None if flag is None else (argv[: flag + 1], argv[flag + 1])
    if name in _AFTER_DASHES and "--" in argv[:-1]:
        start = argv.index("--") + 1
        return argv[:start], argv[start:]
    start = next((n for n in (3, 2, 1) if n < len(argv) and " ".join(argv[:n]) in _WRAPPERS), 0)
    if not start or argv[:2] == ["command", "-v"]:
        return None
    valued, operands = _WRAPPERS[" ".join(argv[:start])]
    while start < len(argv) and (argv[start].startswith("-") or operands):
        operands -= not argv[start].startswith("-")
        start += 2 if argv[start] in valued.split() else 1
    if start >= len(argv):
        return None
    return argv[:start], " ".join(argv[start:]) if name in _REREAD else argv[start:]
