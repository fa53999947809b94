"""Importing modules whose place is known without searching for them, which would be a tenth of a hook's time.

A hook loads some fifty small modules, and nearly always Python has their bytecode ready. Any other case is left to the
usual import. Nothing is locked here, so only the entry points turn this on: a user of the API may have threads.
"""

from __future__ import annotations

import builtins
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType
    from typing import Any

# What a hook needs of the standard library, unless an older installer's launcher has loaded it already.
STANDARD = "collections copyreg datetime enum functools json keyword operator re reprlib shlex sqlite3 types"
# The folder that holds each top-level name.
HOMES = dict.fromkeys(STANDARD.split(), os.path.dirname(os.__file__))
HOMES["scars"] = os.path.dirname(os.path.dirname(__file__))
# The classes of importlib.machinery, which would itself take a millisecond to import.
_Spec: Any = type(__spec__)
_Loader: Any = type(__spec__.loader)
_usual_import = builtins.__import__
_answered: dict[tuple[str, tuple[str, ...]], ModuleType] = {}


def turn_on() -> None:
    builtins.__import__ = _import  # type: ignore[assignment]


def _import(name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0) -> Any:
    if not level and type(fromlist) is tuple and (module := _answered.get((name, fromlist))):
        return module  # an import inside a function runs on each of its calls
    full_name = name if not level else f"{globals.get('__package__')}.{name}".rstrip(".") if level == 1 else ""
    module = _loaded(full_name) if full_name.partition(".")[0] in HOMES else None
    if module and fromlist and all(part in vars(module) or _loaded(f"{full_name}.{part}") for part in fromlist):
        _answered[full_name, tuple(fromlist)] = module
        return module
    return _usual_import(name, globals, locals, fromlist, level)


def _loaded(name: str) -> ModuleType | None:
    package, _, own_name = name.rpartition(".")
    if name in sys.modules or (package and not _loaded(package)) or name in sys.modules:  # its package may load it
        return sys.modules.get(name)
    place = f"{HOMES[name.partition('.')[0]]}/{name.replace('.', '/')}"
    code = _fresh_code(path := f"{place}.py") or _fresh_code(path := f"{place}/__init__.py")
    if not code:
        return None
    module = sys.modules[name] = type(sys)(name)
    module.__spec__ = spec = _Spec(name, _Loader(name, path), origin=path)
    if path != f"{place}.py":
        module.__path__ = spec.submodule_search_locations = [place]
    module.__file__, module.__loader__, module.__package__ = path, spec.loader, spec.parent
    try:
        exec(code, vars(module))
    except BaseException:
        del sys.modules[name]
        raise
    if package:
        setattr(sys.modules[package], own_name, module)
    return module


def _bytecode(path: str) -> bytes:
    folder, _, name = path.rpartition("/")
    try:
        descriptor = os.open(f"{folder}/__pycache__/{name[:-3]}.{sys.implementation.cache_tag}.pyc", os.O_RDONLY)
    except OSError:
        return b""
    try:
        return os.pread(descriptor, os.lseek(descriptor, 0, os.SEEK_END), 0)
    finally:
        os.close(descriptor)


_MAGIC = _bytecode(__file__)[:4]  # Python has just checked it


def _fresh_code(path: str) -> Any:
    """None unless the bytecode's header, as PEP 552 lays it out, fits this Python and the source as it is now."""
    if not (data := _bytecode(path)):
        return None
    try:
        source = os.stat(path)
    except OSError:  # the module is gone, and has left its bytecode behind
        return None
    stamp = source.st_size << 32 | int(source.st_mtime) & 0xFFFFFFFF
    return marshal.loads(data[16:]) if data[:16] == _MAGIC + bytes(4) + stamp.to_bytes(8, "little") else None
