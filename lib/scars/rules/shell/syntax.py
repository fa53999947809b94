"""Shell text → its simple commands, as written. Forgiving: what a shell would reject is read as far as it goes."""

from __future__ import annotations

import re

MAX_DEPTH = 12  # of substitutions within each other
# Words and operators. A heredoc or a quoted text is one word, and Linux hands a shell at most 131,072 bytes to run.
MAX_TOKENS = 300_000

_PLAIN = re.compile(r"""[^ \t\r\n'"\\;&|<>()`$]+""")
_QUOTED = re.compile(r'[^"\\`$]+')
# Longest first, so that the first one found is the one written.
_REDIRECTS = ("<<<", "<<-", "&>>", "<<", ">>", ">&", "<&", "&>", ">|", "<(", ">(", "<", ">")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "'": "'", '"': '"', "\\": "\\"}


class Command:
    """One simple command. `parse` fills in what is written; `commands` then takes the wrappers off `argv`."""

    def __init__(self, piped: Command | None = None) -> None:
        self.argv: list[str] = []
        self.via: list[str] = []  # the wrappers and variable prefixes that were taken off `argv`
        self.layers: list[list[str]] = []  # the words of each wrapper, then its own, with programs as they were typed
        self.typed: list[str] = []  # its words as written, wrappers included
        self.globs: list[str] = []  # those of them that the shell expands, since a * ? or [ stands outside quotes
        self.quoted: dict[str, str] = {}  # those with a space in them → as they stand in the text
        self.writes: list[str] = []  # redirect targets
        self.appends = False  # with >>
        self.reads: list[str] = []  # with <
        self.stdin = ""  # a heredoc or here-string
        self.piped = piped  # the command whose output this one reads
        self.prints_a_script = False  # that a shell then runs
        self.scope: tuple[int, ...] = ()  # the subshells that it runs in, outermost first; a `cd` ends with its own


def parse(text: str) -> list[Command]:
    """Every simple command, those inside `$(...)` and backticks included."""
    reader = _Reader(text)
    reader.commands(closer="", depth=0)
    return reader.found


def input_text(command: Command) -> str:
    """The literal text that a command reads: a heredoc, or what `echo` or `cat <<` pipes into it."""
    if command.stdin or not command.piped:
        return command.stdin
    return printed_text(command.piped)


def printed_text(command: Command) -> str:
    return " ".join(command.argv[1:]) if command.argv[:1] in (["echo"], ["printf"]) else command.stdin


def unescaped(text: str) -> str:
    """As `$'...'`, `printf` and `echo -e` read a backslash."""
    if "\\" not in text:
        return text
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), text)


class _Reader:
    """`closer` is the character that ends the substitution being read, or "" outside of any."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.tokens = 0
        self.found: list[Command] = []
        self.heredocs: list[tuple[str, Command]] = []  # announced, and waiting for the end of the line
        self.scope: list[int] = []  # each open subshell, by the place where it begins

    def peek(self) -> str:
        return self.text[self.at : self.at + 1]

    def sees(self, start: str | tuple[str, ...]) -> bool:
        return self.text.startswith(start, self.at)

    def skip_to(self, mark: str) -> str:
        """The text up to `mark`, moving past both."""
        end = self.text.find(mark, self.at)
        if end < 0:
            end = len(self.text)
        skipped = self.text[self.at : end]
        self.at = end + len(mark)
        return skipped

    def commands(self, closer: str, depth: int) -> None:
        command = Command()
        outer = len(self.scope)
        while char := self.peek():
            if char in " \t\r":
                self.at += 1
                continue
            self.tokens += 1
            if self.tokens > MAX_TOKENS:
                break
            if char == "\\" and self.sees(("\\\n", "\\\r\n")):
                self.skip_to("\n")
            elif char == closer and (char == "`" or len(self.scope) == outer):
                self.at += 1
                break
            elif char == "#":
                self.skip_to("\n")
                self.at -= 1
            elif char in "<>" or self.sees("&>"):
                self.redirect(command, closer, depth)
            elif char in "\n;&|()":
                command = self.separator(command, outer)
            else:
                self.argument(command, closer, depth)
        self.keep(command)
        del self.scope[outer:]

    def keep(self, command: Command) -> bool:
        if not command.argv and not command.writes:
            return False
        command.scope = tuple(self.scope[:MAX_DEPTH])
        self.found.append(command)
        return True

    def separator(self, command: Command, outer: int) -> Command:
        """Ends `command`, and returns the one to fill next."""
        operator = self.text[self.at : self.at + 2] if self.sees(("&&", "||", "|&")) else self.peek()
        self.at += len(operator)
        if self.keep(command):
            command = Command(piped=command if operator in ("|", "|&") else None)
        if operator == "\n":
            self.read_heredocs()
        elif operator == "(":
            self.scope.append(self.at)
        elif operator == ")" and len(self.scope) > outer:
            self.scope.pop()
        return command

    def argument(self, command: Command, closer: str, depth: int) -> None:
        start = self.at
        word, is_glob = self.word(closer, depth)
        if " " in word or "\n" in word:
            command.quoted[word] = self.text[start : self.at]
        if word.isdigit() and self.sees(("<", ">")):  # the 2 of `2>`
            return
        if word.endswith("=") and self.sees("("):  # the items of an array are no command
            word += self.skip_to(")") + ")"
        command.argv.append(word)
        if is_glob:
            command.globs.append(word)

    def redirect(self, command: Command, closer: str, depth: int) -> None:
        operator = next(filter(self.sees, _REDIRECTS))
        self.at += len(operator)
        if operator.endswith("("):
            self.substitution(")", depth)
            return
        while self.sees((" ", "\t")):
            self.at += 1
        word, _ = self.word(closer, depth)
        is_stream = word.startswith("/dev/") or (operator.endswith("&") and len(word) == 1)
        if operator == "<<<":
            command.stdin = word
        elif operator.startswith("<<"):
            self.heredocs.append((word, command))
        elif not word or is_stream:
            return
        elif operator == "<":
            command.reads.append(word)
        elif ">" in operator:
            command.writes.append(word)
            command.appends = operator.endswith(">>")

    def read_heredocs(self) -> None:
        for mark, command in self.heredocs:
            command.stdin = self.lines_before(mark)
        self.heredocs = []

    def lines_before(self, mark: str) -> str:
        """The lines up to the one that is `mark`, moving past that too."""
        start = self.at
        while self.at < len(self.text):
            line_start = self.at
            if self.skip_to("\n").strip() == mark:
                return self.text[start:line_start]
        return self.text[start:]

    def substitution(self, closer: str, depth: int) -> None:
        if depth >= MAX_DEPTH:
            return
        self.scope.append(self.at)
        self.commands(closer, depth + 1)
        self.scope.pop()

    def word(self, closer: str, depth: int) -> tuple[str, bool]:
        """Its text without quotes, and whether the shell expands it as a glob."""
        parts = []
        quoted = is_glob = False
        while char := self.peek():
            run = (_QUOTED if quoted else _PLAIN).match(self.text, self.at)
            if run:
                parts.append(run[0])
                self.at = run.end()
                is_glob = is_glob or (not quoted and _has_wildcard(run[0]))
                continue
            if char not in "'\"\\`$" or char == closer:
                break
            self.at += 1
            if char == '"':
                quoted = not quoted
            elif char == "'":
                parts.append(self.skip_to("'"))
            elif char == "\\":
                parts.append(self.escaped(quoted))
            elif char == "$" and not quoted and self.sees("'"):
                parts.append(self.dollar_quoted())
            else:
                parts.append(self.expansion(char, depth))
        return "".join(parts), is_glob

    def escaped(self, quoted: bool) -> str:
        char = self.peek()
        self.at += 1
        if char == "\n":
            return ""
        return "\\" + char if quoted and char not in '"\\`$' else char

    def dollar_quoted(self) -> str:
        """`$'it\\'s'`, in which a backslash also escapes the quote."""
        self.at += 1
        start = self.at
        while (char := self.peek()) and char != "'":
            self.at += 2 if char == "\\" else 1
        self.at += 1
        return unescaped(self.text[start : self.at - 1])

    def expansion(self, opener: str, depth: int) -> str:
        """What begins with `$` or a backtick, as it is written. Commands inside it are kept on the way."""
        start = self.at - 1
        if opener == "`":
            self.substitution("`", depth)
        elif self.sees("(("):
            self.skip_to("))")
        elif self.sees("(") and depth < MAX_DEPTH:  # any deeper, it is read as a plain group
            self.at += 1
            self.substitution(")", depth)
        elif self.sees("{") and depth < MAX_DEPTH:
            self.braces(depth + 1)
        elif self.sees(("?", "*")):  # variables, and no wildcards
            self.at += 1
        return self.text[start : self.at]

    def braces(self, depth: int) -> None:
        """`${x:-a #b}` is one word, whatever it holds."""
        while (char := self.peek()) and char != "\n":
            self.at += 1
            if char == "}":
                return
            if char == "\\":
                self.at += 1
            elif char in "$`":
                self.expansion(char, depth)


def _has_wildcard(text: str) -> bool:
    return "*" in text or "?" in text or ("[" in text and text not in ("[", "[["))
