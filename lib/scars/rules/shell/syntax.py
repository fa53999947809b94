"""Shell text → its simple commands, as written. Forgiving: what a shell would reject is read as far as it goes."""

from __future__ import annotations

import re

MAX_STEPS = 20_000  # words and operators; a quoted string or a heredoc of any size is one step
MAX_DEPTH = 12

_PLAIN = re.compile(r"""[^ \t\r\n'"\\;&|<>()`$]+""")
_QUOTED = re.compile(r'[^"\\`$]+')


class Command:
    """One simple command. `via` holds the wrappers and variable prefixes that were taken off `argv`."""

    __slots__ = ("argv", "piped", "stdin", "typed", "via", "writes")

    def __init__(self, piped: Command | None = None) -> None:
        self.argv: list[str] = []
        self.via: list[str] = []
        self.typed: list[str] = []  # its words as written, wrappers included
        self.writes: list[str] = []  # redirect targets
        self.stdin = ""  # a heredoc or here-string
        self.piped = piped  # the command whose output this one reads


def parse(text: str) -> list[Command]:
    """Every simple command, those inside `$(...)` and backticks included."""
    reader = _Reader(text)
    reader.commands("", 0)
    return [command for command in reader.found if command.argv or command.writes]


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.at, self.steps = text, 0, 0
        self.found: list[Command] = []
        self.heredocs: list[tuple[str, Command]] = []

    def peek(self) -> str:
        """The next character, or "" at the end of the text or of the budget."""
        self.steps += 1
        return self.text[self.at : self.at + 1] if self.steps < MAX_STEPS else ""

    def skip_to(self, mark: str) -> str:
        """The text up to `mark`, moving past both."""
        end = self.text.find(mark, self.at)
        end = len(self.text) if end < 0 else end
        skipped, self.at = self.text[self.at : end], end + len(mark)
        return skipped

    def commands(self, closer: str, depth: int) -> None:
        command, groups = Command(), 0
        while char := self.peek():
            if char in " \t\r" or self.text.startswith("\\\n", self.at):
                self.at += 2 if char == "\\" else 1
            elif char == closer and not groups:
                self.at += 1
                break
            elif char == "#":
                self.skip_to("\n")
                self.at -= 1
            elif char in "<>" or self.text.startswith("&>", self.at):
                self.redirect(command, closer, depth)
            elif char in "\n;&|()":
                doubled = char in "&|" and self.text.startswith(char * 2, self.at)
                self.at += 1 + doubled
                groups = max(0, groups + (char == "(") - (char == ")"))
                if char == "\n":
                    self.read_heredocs()
                if command.argv or command.writes:
                    self.found.append(command)
                    command = Command(command if char == "|" and not doubled else None)
            else:
                word = self.word(closer, depth)
                if not (word.isdigit() and self.text.startswith(("<", ">"), self.at)):
                    command.argv.append(word)
        self.found.append(command)

    def redirect(self, command: Command, closer: str, depth: int) -> None:
        operators = ("<<<", "<<-", "&>>", "<<", ">>", ">&", "<&", "&>", ">|", "<(", ">(", "<", ">")
        operator = next(o for o in operators if self.text.startswith(o, self.at))
        self.at += len(operator)
        if operator.endswith("("):
            self.substitute(")", depth)
            return
        while self.peek() in (" ", "\t"):
            self.at += 1
        word = self.word(closer, depth)
        if operator == "<<<":
            command.stdin = word
        elif operator.startswith("<<"):
            self.heredocs.append((word, command))
        elif ">" in operator and word and not word.startswith("/dev/") and not (operator == ">&" and len(word) == 1):
            command.writes.append(word)

    def read_heredocs(self) -> None:
        for mark, command in self.heredocs:
            start, end = self.at, len(self.text)
            while self.at < end and (found := self.text.find(mark, self.at)) >= 0:
                self.at = line = max(self.at, self.text.rfind("\n", self.at, found) + 1)
                if self.skip_to("\n").strip() == mark:
                    end = line
            self.at = max(self.at, end)
            command.stdin = self.text[start:end]
        self.heredocs = []

    def substitute(self, closer: str, depth: int) -> None:
        if depth < MAX_DEPTH:
            self.commands(closer, depth + 1)

    def word(self, closer: str, depth: int) -> str:
        parts, quoted = [], False
        while char := self.peek():
            start = self.at
            if run := (_QUOTED if quoted else _PLAIN).match(self.text, start):
                parts.append(run[0])
                self.at = run.end()
                continue
            if char not in "'\"\\`$" or char == closer:
                break
            self.at += 1
            following = self.text[self.at : self.at + 1]
            if char == '"':
                quoted = not quoted
            elif char == "'":
                parts.append(self.skip_to("'"))
            elif char == "\\":
                self.at += 1
                if following != "\n":
                    parts.append(char + following if quoted and following not in '"\\`$' else following)
            elif char == "`" or following == "(":
                self.at += char == "$"
                if self.text.startswith("$((", start):
                    self.skip_to("))")
                else:
                    self.substitute("`" if char == "`" else ")", depth)
                parts.append(self.text[start : self.at])
            elif quoted or following != "'":
                parts.append(char)
        return "".join(parts)
