"""The files that a Python script on the command line writes. Agents often edit with `python - <<EOF`.

The script is only parsed. A path counts if it is a literal, or a variable that was given one.
"""

from __future__ import annotations

import ast
import warnings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MAX_SCRIPT_CHARS = 200_000
MAX_VALUES = 100


def script_writes(script: str) -> list[tuple[str, str, str]]:
    """For each: the path, the text that the script puts there, and the text that this replaces."""
    if len(script) > MAX_SCRIPT_CHARS:
        return []
    reader = _Reader()
    try:
        with warnings.catch_warnings(action="ignore"):  # about the script's own escapes
            reader.visit(ast.parse(script))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    return [(path, "\n".join(write.added), "\n".join(write.old)) for write in reader.writes for path in write.paths]


class _Write:
    def __init__(self) -> None:
        self.paths: list[str] = []
        self.added: list[str] = []
        self.old: list[str] = []


class _Reader(ast.NodeVisitor):
    """Visits in the order of the source."""

    def __init__(self) -> None:
        self.variables: dict[str, list[str]] = {}
        self.writes: list[_Write] = []
        self.next = _Write()  # gathers replacements until a file is written

    def visit_Assign(self, node: ast.Assign) -> None:
        self.visit(node.value)
        self.bind(node.targets[0], node.value)

    def visit_For(self, node: ast.For) -> None:
        self.bind(node.target, node.iter)
        self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> None:
        self.generic_visit(node)
        name = _called(node)
        if name == "replace" and len(node.args) > 1:
            self.next.old += self.values(node.args[0])
            self.next.added += self.values(node.args[1])
        elif name == "open" and self.opens_to_write(node):
            self.write_to(node.func.value if isinstance(node.func, ast.Attribute) else node.args[0])
        elif name in ("write_text", "write_bytes") and isinstance(node.func, ast.Attribute):
            self.write_to(node.func.value)
        if name in ("write", "write_text") and self.writes and node.args:
            self.writes[-1].added += self.next.added + list(self.values(node.args[0]))
            self.writes[-1].old += self.next.old
            self.next = _Write()

    def opens_to_write(self, node: ast.Call) -> bool:
        is_method = isinstance(node.func, ast.Attribute)
        if not is_method and not node.args:
            return False
        modes = node.args[0:1] if is_method else node.args[1:2]
        modes += [keyword.value for keyword in node.keywords if keyword.arg == "mode"]
        return any(text.rstrip("bt+") in ("w", "a", "x") for mode in modes for text in self.values(mode))

    def write_to(self, path: ast.expr) -> None:
        self.next.paths = list(self.values(path))
        self.writes.append(self.next)
        self.next = _Write()

    def bind(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Name):
            self.variables[target.id] = list(self.values(value))[:MAX_VALUES]

    def values(self, node: ast.expr) -> Iterator[str]:
        """The texts that an expression may stand for."""
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, ast.Name):
            yield from self.variables.get(node.id, [])
        elif isinstance(node, ast.List | ast.Tuple):
            for item in node.elts:
                yield from self.values(item)
        elif isinstance(node, ast.Call) and _called(node) == "Path" and len(node.args) == 1:
            yield from self.values(node.args[0])


def _called(node: ast.Call) -> str:
    if isinstance(node.func, ast.Attribute):
        return node.func.attr
    return node.func.id if isinstance(node.func, ast.Name) else ""
