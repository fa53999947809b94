"""A command's arguments as operands and options, each in one spelling however it was typed."""

from __future__ import annotations

from functools import cache

from scars.rules.shell.wrappers import program

# Each table is keyed on "program subcommand" or "program"; "" holds for all programs.
# Options that mean the same. `D=delete+force` is one option that stands for two.
_SAME_OPTIONS = {
    "": "f=force r=recursive R=recursive a=all y=yes g=global q=quiet o=output",
    "git add": "A=all u=update p=patch i=interactive n=dry-run",
    "git branch": "d=delete D=delete+force m=move M=move+force r=remotes",
    "git clean": "n=dry-run",
    "git commit": "n=no-verify m=message F=file s=signoff S=gpg-sign",
    "git pull": "r=rebase",
    "git push": "d=delete u=set-upstream n=dry-run",
    "git rebase": "i=interactive",
    "git restore": "S=staged W=worktree s=source",
    "git stash": "u=include-untracked m=message",
    "git switch": "c=create C=force-create",
    "git tag": "d=delete a=annotate m=message",
    "gh": "R=repo r=r t=title b=body B=base",
    "gh pr": "s=squash d=d m=merge r=rebase",
    "docker": "v=volume volumes=volume d=detach i=interactive t=tty p=publish e=env",
    "docker build": "f=file t=tag",
    "docker compose": "f=file p=project-name",
    "kubectl": "f=filename n=namespace A=all-namespaces l=selector",
    "helm": "f=values n=namespace",
    "make": "f=file n=dry-run C=directory j=jobs",
    "npm": "D=save-dev E=save-exact w=workspace",
    "pnpm": "D=save-dev E=save-exact F=filter C=dir w=workspace-root",
    "yarn": "D=dev",
    "bun": "d=dev D=dev",
    "pip": "U=upgrade e=editable r=requirement",
    "cargo": "r=release p=package",
    "pytest": "x=exitfirst v=verbose",
    "sed": "i=in-place e=expression E=regexp-extended r=regexp-extended n=quiet f=file",
    "grep": "i=ignore-case E=extended-regexp P=perl-regexp e=regexp f=file",
    "curl": "k=insecure X=request d=data H=header L=location s=silent f=fail",
    "rsync": "n=dry-run a=archive",
    "psql": "c=command f=file h=host d=dbname U=username",
    "kill": "KILL=9 SIGKILL=9",
}
# Options that take a value, by the name that they have after the table above.
_VALUED = {
    "": "message title body description notes comment namespace context profile filter",
    "git": "git-dir work-tree",
    "git commit": "file author date",
    "gh": "repo base head label jq json search",
    "docker compose": "file project-name env-file",
    "docker build": "file tag",
    "kubectl": "filename selector output",
    "helm": "values",
    "make": "file directory",
    "npm": "workspace prefix",
    "pnpm": "dir",
    "yarn": "cwd",
    "bun": "cwd",
    "uv": "directory project",
    "curl": "request data header output",
    "psql": "command file host dbname username",
    "sed": "expression file",
    "pytest": "k m",
}
_SAME_SUBCOMMANDS = {
    "npm": "i=install add=install rm=uninstall remove=uninstall un=uninstall t=test run-script=run up=update",
    "pnpm": "i=install rm=remove uninstall=remove un=remove t=test up=update",
    "bun": "i=install a=add rm=remove",
    "cargo": "b=build t=test r=run c=check",
    "docker": "remove=rm",
    "helm": "delete=uninstall del=uninstall un=uninstall",
    "kubectl": "ns=namespace namespaces=namespace po=pod pods=pod svc=service services=service cm=configmap "
    "configmaps=configmap deploy=deployment deployments=deployment secrets=secret sts=statefulset "
    "statefulsets=statefulset persistentvolumeclaim=pvc nodes=node",
}
# Their long options have one dash, so `-delete` is not `-d -e -l -e -t -e`.
_ONE_DASH = ("find", "go", "terraform", "tofu", "java", "ffmpeg", "xcodebuild", "openssl", "kill", "sqlite3", "gcc")


class Arguments:
    """`operands` in order; `options` maps each name to the values that it may have been given."""

    __slots__ = ("doubtful", "operands", "options", "program")

    def __init__(self, argv: list[str]) -> None:
        self.program = program(argv[0])
        self.operands: list[str] = []
        self.doubtful: set[int] = set()  # places in `operands` that may be the value of the option before them
        self.options: dict[str, list[str]] = {}
        if self.program == "docker-compose":
            self.program, self.operands = "docker", ["compose"]
        self._read(argv[1:])
        self._spell_out_shortcuts()

    def _read(self, words: list[str]) -> None:
        last_option = ""  # if the word before was one, and had no value attached
        for at, word in enumerate(words):
            if last_option and self._takes_value(last_option):
                self.options[last_option].append(word)
                last_option = ""
            elif word == "--" and self.program in ("git", "rm"):  # to other programs it passes options on
                self.operands += words[at + 1 :]
                return
            elif word.startswith("-") and word != "-":
                last_option = self._add_option(word)
            else:
                self._add_operand(word, last_option)
                last_option = ""

    def _add_operand(self, word: str, last_option: str) -> None:
        if last_option:
            self.options[last_option].append(word)
        if last_option or (self.program == "cargo" and word.startswith("+")):  # +nightly
            self.doubtful.add(len(self.operands))
        if len(self.operands) - len(self.doubtful) < (2 if self.program == "kubectl" else 1):
            word = _pairs(_SAME_SUBCOMMANDS.get(self.program, "")).get(word, word)
        self.operands.append(word)

    def _add_option(self, word: str) -> str:
        """Returns the option to which the next word may belong, or ""."""
        if word.startswith("--") or self.program in _ONE_DASH:
            name, equals, value = word.lstrip("-").partition("=")
            name = self._add(name, value)
            return "" if equals else name
        name = ""
        for at, letter in enumerate(word[1:], start=2):
            rest = word[at:]
            name = self._add(letter, "")
            if rest and (self._takes_value(name) or not rest[0].isalpha()):  # -mtext, -n5, -i.bak
                self.options[name].append(rest.removeprefix("="))
                return ""
        return name

    def _add(self, typed: str, value: str) -> str:
        names = _pairs(self._entry(_SAME_OPTIONS)).get(typed, typed).split("+")
        for name in filter(None, names):
            self.options.setdefault(name, []).extend([value] if value else [])
        return names[-1]

    def _takes_value(self, name: str) -> bool:
        if self.program == "git" and not self.operands and name in ("C", "c"):
            return True
        return name in self._entry(_VALUED).split()

    def _entry(self, table: dict[str, str]) -> str:
        """What holds for all programs, then for this one, then for its subcommand."""
        subcommand = self.operands[0] if self.operands else ""
        return " ".join(table.get(key, "") for key in ("", self.program, f"{self.program} {subcommand}"))

    def _spell_out_shortcuts(self) -> None:
        first = self.operands[:1]
        if self.program == "git" and first == ["push"] and any(word.startswith("+") for word in self.operands):
            self.options.setdefault("force", [])
        runs_script = self.program in ("pnpm", "yarn") or (self.program == "npm" and self.operands[1:2] == ["test"])
        if runs_script and first == ["run"] and len(self.operands) > 1:  # `pnpm run lint` is `pnpm lint`
            del self.operands[0]
            self.doubtful = {place - 1 for place in self.doubtful}

    def first_operands(self) -> list[str]:
        """Each operand that may be the subcommand."""
        for place in range(len(self.operands)):
            if place not in self.doubtful:
                return self.operands[: place + 1]
        return self.operands


@cache
def _pairs(entry: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in entry.split())
