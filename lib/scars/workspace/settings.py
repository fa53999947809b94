"""Settings: the defaults, under the user's file, under the workspace's, under `--config`."""

from __future__ import annotations

import json
import os

from scars.base import ScarsError, cast
from scars.base.files import read_clean
from scars.base.places import config_home, expand, is_in_git, is_inside
from scars.workspace import defaults

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any

    from scars.base.records import Record, Settings

MAX_BYTES = 1 << 20
DEFAULT_FOLDER: str = defaults.DEFAULTS["memory"]["folder"]
KINDS = {bool: "true or false", int: "a whole number, 0 or more", float: "a number, 0 or more", str: "text"}


def settings_files(own_file: str | None, config: str | None) -> list[str]:
    """The files that apply, weakest first."""
    if config and not os.path.exists(config):
        raise ScarsError(f"the settings file {config} does not exist; check --config and $SCARS_CONFIG")
    user = [os.path.join(config_home(), name) for name in ("config.toml", "config.json")]
    return [path for path in (*user, own_file, config) if path and os.path.exists(path)]


def named_folder(own_file: str) -> str | None:
    """`memory.folder` of the workspace's own file, which is needed before the rest. None if the file is unreadable."""
    try:
        if not os.path.isfile(own_file):
            return None
        leaves = _leaves(_read(own_file), dict(defaults.DEFAULTS), "", own_file)
        return next((str(value) for _, _, name, value in leaves if name == "memory.folder"), DEFAULT_FOLDER)
    except (OSError, ScarsError):  # loading the settings says why
        return None


def is_set_by_user(setting: str) -> bool:
    paths = settings_files(None, None)
    return any(
        name == setting for path in paths for _, _, name, _ in _leaves(_read(path), dict(defaults.DEFAULTS), "", path)
    )


def checked_folder(name: str) -> str:
    folder = os.path.normpath(name.strip())
    if os.path.isabs(folder) or folder.split("/")[0] in (".", "..") or not folder.isprintable():
        raise ScarsError(f"memory.folder must name a folder inside the workspace, not {name[:60]!r}")
    return folder


def load_settings(root: str, own_file: str | None, config: str | None) -> tuple[Settings, list[str]]:
    """The merged settings, and a remark on each key that was left out."""
    settings, remarks = _copy(defaults.DEFAULTS), []
    paths = settings_files(own_file, config)
    for number, path in enumerate(paths, 1):
        is_own = path == own_file and not (config and number == len(paths))
        for table, key, name, value in _leaves(_read(path), settings, "", path):
            if key not in table:
                remarks.append(f"{path}: {name} is not a setting")
                continue
            value = _checked(value, table[key], name, path)
            if name == "memory.folder" and path != own_file:
                remarks.append(f"{path}: {name} is ignored, since only a workspace's own file can name its folder")
                continue
            if is_own:
                value = _confined(name, value, root)
            if value is None:
                remarks.append(f"{path}: {name} is ignored, since only your own settings may reach outside a workspace")
                continue
            table[key] = list(map(_composed, value)) if name == "clue.triggers" else value
    return cast("Settings", settings), remarks  # each value has the type of its default


def _composed(text: str) -> str:
    """macOS may store an accent apart from its letter, which a prompt does not."""
    if text.isascii():
        return text
    import unicodedata

    return unicodedata.normalize("NFC", text)


def _copy(table: Mapping[str, object]) -> Record:
    return {key: _copy(value) if isinstance(value, dict) else value for key, value in table.items()}


def _read(path: str) -> Any:
    text = read_clean(path, MAX_BYTES)
    is_json = path.lower().endswith(".json") or text.lstrip().startswith("{")
    try:
        if is_json:
            return json.loads(text.strip() or "{}")
        from scars.workspace.toml_cache import parse_toml

        return parse_toml(text, path)
    except (ValueError, RecursionError) as error:
        hint = "; JSON takes no comments and no comma after the last item" if is_json else ""
        raise ScarsError(f"{path} cannot be read as settings: {error}{hint}") from None


def _leaves(given: Any, table: Record, prefix: str, path: str) -> Iterator[tuple[Record, str, str, Any]]:
    if not isinstance(given, dict):
        raise ScarsError(f"{path}: {prefix.rstrip('.') or 'the whole file'} must be a table of keys and values")
    spelled = {key.lower(): key for key in table}
    for written, value in given.items():
        key: str = spelled.get(written.lower()) or written
        if value is None or prefix + key in defaults.UNUSED_TABLES:
            continue
        if isinstance(table.get(key), dict):
            yield from _leaves(value, table[key], f"{prefix}{key}.", path)
        else:
            yield table, key, prefix + key, value


def _checked(value: Any, default: Any, name: str, path: str) -> Any:
    """The value in the type of its default, or ScarsError."""
    kind = type(default)
    if kind is list or (name.endswith(".path") and isinstance(value, list)):
        items = [value] if isinstance(value, str) else value
        if isinstance(items, list) and all(isinstance(item, str) for item in items):
            return items
        wanted = "a list of texts"
    elif name in defaults.CHOICES:
        value = str(value).strip().lower()
        if value in defaults.CHOICES[name]:
            return value
        wanted = "one of " + ", ".join(defaults.CHOICES[name])
    elif kind in (int, float):
        is_share = name in defaults.SHARES
        most = 1 if is_share else 1e12
        if type(value) in (int, float) and 0 <= value <= most and kind(value) == value:
            return kind(value)
        wanted = "a number from 0 to 1" if is_share else KINDS[kind]
    elif type(value) is kind:
        return value
    else:
        wanted = KINDS[kind]
    raise ScarsError(f"{path}: {name} must be {wanted}, not {str(value)[:60]!r}")


def _confined(name: str, value: Any, root: str) -> Any:
    """A value from the workspace's own file, or None when it would run a command or reach outside."""
    if not name.startswith(defaults.WORKSPACE_MAY_SET):
        return None
    if not name.startswith("backend.") or not value:
        return value
    items = value if isinstance(value, list) else [value]
    if name in ("backend.kind", "backend.order"):
        return value if set(items) <= {"files", "bach"} else None
    if any("\0" in item or "$" in item for item in items):  # a variable could carry the environment into a path
        return None
    paths = [os.path.realpath(os.path.join(root, expand(item))) for item in items]
    if not all(is_inside(path, root) and not is_in_git(path[len(root) :]) for path in paths):
        return None
    return paths if isinstance(value, list) else paths[0]
