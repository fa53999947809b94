"""The command by which a host starts our hook. Codex trusts it by its text, so it names no version of ours."""

from __future__ import annotations

import os
import re
import shlex
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from typing import NamedTuple

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
LIBRARIES = ("orjson", "Stemmer", "zstandard", "fastjsonschema", "more_itertools")
OPTIONS = ("--root", "--config", "--state-dir")


def script_path(name: str) -> str:
    """The absolute path of one of our programs: hosts and cron do not share the user's PATH."""
    import sysconfig

    user_scripts = sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user"))
    folders = [os.path.dirname(os.path.abspath(sys.argv[0])), os.path.dirname(sys.executable), user_scripts]
    paths = [os.path.join(folder, name) for folder in folders]
    return next(filter(os.path.isfile, paths), os.path.join(sysconfig.get_path("scripts"), name))


def _python() -> str:
    """An environment has its Python under several names; whichever ran us, take the same one."""
    plain = os.path.join(os.path.dirname(sys.executable), "python")
    return plain if os.path.isfile(plain) and os.path.samefile(plain, sys.executable) else sys.executable


def _library_folders() -> list[str]:
    """Where our libraries are, when that is not beside our package."""
    folders = set()
    for spec in filter(None, map(find_spec, LIBRARIES)):
        module = os.path.dirname(spec.origin or "") if spec.submodule_search_locations else spec.origin
        folders.add(os.path.dirname(module or ""))
    return sorted(folders - {os.path.dirname(PACKAGE)})


class Launch(NamedTuple):
    options: Sequence[str] = ()  # words that every call of the hook carries

    def quick(self, *words: str) -> list[str]:
        libraries = [word for folder in _library_folders() for word in ("--libraries", folder)]
        return [_python(), "-I", "-S", os.path.join(PACKAGE, "start.py"), *libraries, *words, *self.options]

    def by_script(self, *words: str) -> list[str]:
        return [script_path("scars-hook"), *words, *self.options]

    def if_installed(self, *words: str) -> str:
        """A shell line that does nothing once we are uninstalled, and never fails: that would block some hosts."""
        return f"test -x {shlex.quote(script_path('scars-hook'))} && {shlex.join(self.by_script(*words))} || true"

    def command(self, *words: str) -> str:
        """The quick start. It fails once our package has moved, as to a newer Python; then the script serves."""
        return f"{shlex.join(self.quick(*words))} 2>/dev/null || {{ {self.if_installed(*words)}; }}"


def is_ours(command: object) -> bool:
    """Also true of the commands that earlier releases printed."""
    return isinstance(command, str) and bool(re.search(r"""(?:^|[/\s'"])scars-hook['"]?\s""", command))


def options_of(command: str) -> list[str]:
    """The options that a registered command carries, for the one that replaces it."""
    words = [word.removesuffix(";") for word in shlex.split(command)]
    found = {name: words[words.index(name) + 1] for name in OPTIONS if name in words[:-1]}
    return [word for pair in found.items() for word in pair]
