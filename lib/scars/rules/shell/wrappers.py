"""Programs that only run another program, and how to find that one among their arguments."""

from __future__ import annotations

SHELLS = ("sh", "bash", "zsh", "dash", "ksh", "fish", "su", "pwsh", "powershell")
_CONTAINER = "-e --env -u --user -w --workdir --env-file -v --volume -p --publish --name --network --entrypoint --mount"
_PACKAGE = "-p --package --with --from --python --project --directory --group --extra --env-file --spec"
KEYWORDS = ("if", "then", "else", "elif", "do", "while", "until", "!", "{")

# Wrapper → its options that take a value, and how many operands stand before the command.
_WRAPPERS = {
    **dict.fromkeys((*KEYWORDS, "time"), ("", 0)),
    **dict.fromkeys(("nohup", "exec", "command", "builtin", "setsid", "eval", "caffeinate", "unbuffer"), ("", 0)),
    **dict.fromkeys(("bundle exec", "poetry run", "pipenv run", "pdm run", "hatch run", "rye run"), ("", 0)),
    **dict.fromkeys(
        ("corepack", "composer exec", "cross-env", "xvfb-run", "busybox", "python -m", "coverage run"), ("", 0)
    ),
    **dict.fromkeys(("npx", "bunx", "uvx", "uv run", "pipx run", "npm exec", "pnpm exec"), (_PACKAGE, 0)),
    **dict.fromkeys(
        ("bun x", "pnpm dlx", "yarn dlx", "yarn exec", "pixi run", "mise exec", "rtk", "rtk proxy"), (_PACKAGE, 0)
    ),
    **dict.fromkeys(("docker exec", "podman exec", "docker run", "podman run"), (_CONTAINER + " --platform", 1)),
    **dict.fromkeys(("docker compose exec", "docker compose run"), (_CONTAINER, 1)),
    **dict.fromkeys(("sudo", "doas"), ("-u -g -h -p -C -D --user --group", 0)),
    **dict.fromkeys(("timeout", "gtimeout"), ("-s -k --signal --kill-after", 1)),
    "conda run": ("-n --name -p --prefix", 0),
    "env": ("-u -C --unset --chdir", 0),
    "nice": ("-n", 0),
    "ionice": ("-c -n", 0),
    "stdbuf": ("-i -o -e", 0),
    "watch": ("-n --interval", 0),
    "dotenv": ("-e -f", 0),
    "xargs": ("-I -n -P -L -d -a -s -E", 0),
    "flock": ("-w", 1),
    "chroot": ("", 1),
    "ssh": ("-b -c -D -E -F -i -J -L -l -o -p -R -S -W", 1),
}
_HAND_TO_A_SHELL = ("ssh", "eval", "watch")
_AFTER_DASHES = ("kubectl", "oc", "aws-vault", "op", "doppler", "mise", "infisical", "vagrant")
_ELSEWHERE = ("ssh", "docker", "docker-compose", "podman", "kubectl", "oc", "vagrant", "chroot")


def program(word: str) -> str:
    """`/usr/bin/python3.12` → `python`; `prisma@latest` → `prisma`."""
    if word.startswith(("$(which ", "$(command -v ")):
        word = word.rpartition(" ")[2].removesuffix(")")
    name = word.rpartition("/")[2] or word
    name = name.partition("@")[0] or name
    bare = name.rstrip("0123456789.")
    return bare if bare in ("python", "pip") else name


def is_assignment(word: str) -> bool:
    name, equals, _ = word.partition("=")
    return bool(equals) and name.isidentifier()


def leads_elsewhere(wrapper: list[str]) -> bool:
    """Whether what it wraps runs on another machine or in a container, among other files."""
    return program(wrapper[0]) in _ELSEWHERE


def wrapped(argv: list[str]) -> tuple[list[str], list[str] | str] | None:
    """The wrapper's own words and what it runs (words, or a script to parse); None if `argv` wraps nothing."""
    if argv[0] in SHELLS:
        return _shell_script(argv)
    start = _start_of_wrapped(argv)
    if not 0 < start < len(argv):
        return None
    if argv[0] in _HAND_TO_A_SHELL:
        return argv[:start], " ".join(argv[start:])
    return argv[:start], argv[start:]


def _shell_script(argv: list[str]) -> tuple[list[str], str] | None:
    for at, word in enumerate(argv[:-1]):
        is_short_option = word.startswith("-") and not word.startswith("--")
        if is_short_option and ("c" in word or word == "-Command"):
            return argv[: at + 1], argv[at + 1]
    return None


def _start_of_wrapped(argv: list[str]) -> int:
    """0 if `argv` begins with no wrapper."""
    if argv[0] in _AFTER_DASHES and "--" in argv:
        return argv.index("--") + 1
    if argv[0] in ("pnpm", "npm", "uv") and len(argv) > 3 and argv[1].startswith("-"):
        return _start_after_an_option(argv)
    names = (" ".join(argv[:length]) for length in (3, 2, 1) if length < len(argv))
    name = next((name for name in names if name in _WRAPPERS), None)
    if name is None or argv[:2] in (["command", "-v"], ["command", "-V"]):
        return 0
    valued, operands = _WRAPPERS[name]
    at = len(name.split())
    while at < len(argv) and (argv[at].startswith("-") or operands):
        if not argv[at].startswith("-"):
            operands -= 1
        at += 2 if argv[at] in valued.split() else 1
    return at


def _start_after_an_option(argv: list[str]) -> int:
    """`pnpm --filter web exec vitest`."""
    skipped = 1 if "=" in argv[1] or argv[2] in ("exec", "run") else 2
    rest = argv[1 + skipped :]
    start = 0 if rest[0].startswith("-") else _start_of_wrapped([argv[0], *rest])
    return start + skipped if start else 0
