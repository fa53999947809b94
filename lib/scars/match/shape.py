"""A command, or a phrase that names one, as words and flags in one spelling; and whether the one fits the other."""

from __future__ import annotations

from itertools import takewhile

from scars.match.situation import fits_glob

MAX_WORDS = 40

# Letters that stand for these options in most programs.
LETTERS = {"force": "f", "recursive": "r", "all": "a", "yes": "y", "global": "g", "interactive": "i", "in-place": "i"}
_ALIASES = """i=install remove=rm del=delete un=uninstall ns=namespace cm=configmap persistentvolumeclaim=pvc
svc=service po=pod sts=statefulset tofu=terraform gradlew=gradle mvnw=mvn apt-get=apt podman=docker mamba=conda
oc=kubectl bash=sh"""
_SPELLINGS = dict(pair.split("=") for pair in _ALIASES.split())
_REHEARSALS = ("dry-run", "dry_run", "dryrun", "check", "syntax-check", "noop", "pretend", "simulate", "what-if")


def spelling(word: str) -> str:
    word = word.lower().removesuffix(".sh").removesuffix(".py")
    word = "mkfs" if word.startswith("mkfs.") else word
    word = word[:-1] if word.endswith("s") and len(word) > 3 else word
    return _SPELLINGS.get(word, word)


def flag_names(word: str) -> list[str]:
    """`-fdx` → f, d, x; `--force` → f; `-auto-approve=true` → auto-approve."""
    name = word.lstrip("-").partition("=")[0]
    if not word.startswith("--") and name.isalpha() and len(name) < 5 and "=" not in word:
        return list(name.replace("R", "r"))
    return [LETTERS.get(name, name.lower())] if name else []


class Shape:
    """`words` pairs each operand with whether it may be an option's value, which a cue need not mention."""

    __slots__ = ("flags", "names", "options", "program", "rehearsal", "spoken", "typed", "verbs", "words", "wraps")

    def __init__(self, argv: list[str], via: list[str], wraps: bool = False) -> None:
        self.wraps = wraps  # it only carries another command, as ssh does
        argv = [word[:200] for word in argv[:MAX_WORDS]]
        self.typed = [word.lower() for word in (via + argv)[:5]]
        settings = [word.lower() for word in via if "=" in word]
        self.program = spelling(argv[0])
        self.words = [("sudo", False)] * ("sudo" in via) + [(self.program, False)]
        self.flags = {setting.partition("=")[0] or "=" for setting in settings}
        self.options = set(settings)
        for before, word, after in zip(argv, argv[1:], [*argv[2:], ""], strict=False):
            if word.startswith("-"):
                self.flags.update(["file"] if word == "-f" and _reads_file(argv[0], after) else flag_names(word))
                self.options.add((word if "=" in word else f"{word}={after}").lstrip("-").lower())
            else:
                self.words.append((spelling(word), before.startswith("-") and "=" not in before))
        if argv[0] == "git" and "push" in argv and any(word.startswith("+") for word in argv):
            self.flags.add("f")
        self.names = [word.partition("/")[0] or word for word, _ in self.words[:10]]
        self.spoken = {form for word, _ in self.words for form in _forms(word)}
        self.verbs = self._subcommands()
        previews = argv[0] in ("rsync", "make") or argv[:2] == ["git", "clean"]
        self.rehearsal = self.flags.intersection(_REHEARSALS + ("n",) * previews)  # the flags that make it a dry run

    def anchors(self) -> list[str]:
        """Every `anchor` of a cue that might fit."""
        heads = ["", *self.names]
        for at, name in enumerate(self.names[:5]):
            for later in range(at + 1, len(self.names)):
                heads.append(f"{name} {self.names[later]}")
                if not self.words[later][1]:
                    break
        endings = ["", *{f" -{flag[0]}" for flag in self.flags}]
        return [f"!{head}{ending}" for head in heads for ending in endings]

    def _subcommands(self) -> list[str]:
        """The first plain words after the program."""
        start = 1 + (self.names[0] == "sudo")
        plain = [(word, optional) for word, optional in self.words[start:] if word.replace("-", "").isalpha()]
        return [word for word, _ in sorted(plain[:4], key=lambda pair: pair[1])[:2]]

    def leading(self, wanted: list[str]) -> int:
        """How many of a cue's first words stand here in a row."""
        if not wanted or (wanted[0] not in self.spoken and "*" not in wanted[0]):
            return 0  # the usual case
        best = 0
        for start in [at for at, (word, _) in enumerate(self.words) if _same(wanted[0], word)]:
            count = 0
            for word, optional in self.words[start:]:
                if count < len(wanted) and _same(wanted[count], word):
                    count += 1
                elif count == len(wanted) or not count or not (optional or wanted[count - 1] == "*"):
                    break
            best = max(best, count)
        return best

    def has(self, flag: str) -> bool:
        """`flag` lists its spellings, parted by `|`; one with `=` asks for that value."""
        if "=" not in flag:
            return not self.flags.isdisjoint(flag.split("|"))
        return any(name in (self.options if "=" in name else self.flags) for name in flag.split("|"))


def _reads_file(program: str, value: str) -> bool:
    """Whether `-f` stands for --file and not for --force."""
    return program in ("kubectl", "oc", "helm", "make") or (program == "docker" and "." in value)


def _same(wanted: str, word: str) -> bool:
    if "*" in wanted:
        return fits_glob(word, wanted)
    return wanted == word or ("/" in word and wanted in _forms(word))


def _forms(word: str) -> tuple[str, ...]:
    """A path also stands for its first and its last part."""
    return (word, word.partition("/")[0], word.rpartition("/")[2]) if "/" in word else (word,)


def anchor(words: list[str], flags: list[str]) -> str:
    """Where the index files a cue."""
    head = [word.partition("/")[0] or word for word in takewhile(lambda word: "*" not in word, words[:2])]
    return "!" + " ".join(head) + "".join(f" -{flag[0]}" for flag in flags[:1])
