"""Which command or file a correction is about. That one is paused next time, so in doubt it is none."""

from __future__ import annotations

import os
import re
import shlex

from scars.core.programs import is_check, program, rivals
from scars.core.shell import commands, only_looks, written_paths
from scars.core.words import terms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scars.core.records import Action, Record

MAX_COMMAND_CHARS = 1000

# What people say for a word of a command.
_SPOKEN = {
    "rm": "delete remove wipe 删除 删掉 删了 löschen lösch gelöscht",
    "push": "推送 强推 推到 pushen gepusht",
    "force": "强推 强制 erzwingen",
    "f": "force 强推 强制",
    "commit": "提交 committen committet",
    "install": "dependency 安装 依赖 installieren installiert",
    "restart": "重启 neustart",
    "deploy": "部署 发布 deployen",
    "merge": "合并 mergen",
    "rebase": "变基 rebasen",
    "migrate": "migration 迁移",
    "kill": "杀掉 killen",
    "pkill": "kill 杀掉 killen",
    "mv": "move rename 移动 verschieben umbenennen",
    "chmod": "permission 权限 rechte",
}
_FILLER = "a an the to in on of and or is it this that for with not no do don t s i you we use run here all my be from"
_RECOMMENDS = "use uses using run prefer always 用 nimm nutze nutzen benutze benutzen verwende verwenden"
_BLAMES = "not no don't dont never stop why you didn't 不 别 谁 怎么 为什么 nicht nie niemals kein keine warum du"
_ABOUT_ANSWERS = """answer reply respond response explain explanation summary summarize verbose apologize tone emoji
english german chinese speak talk said say claim 回答 回复 解释 总结 中文 英文 啰嗦 废话 道歉 语气
antwort antworte antworten erklär deutsch englisch zusammenfassung"""
_ABOUT_FILES = "edit file touch modify overwrite 文件 修改 改错 改动 datei dateien ändern anfassen bearbeiten"
_ABOUT_COMMANDS = "run ran command execute flag 命令 运行 执行 befehl ausführen"
_POINTS_BACK = """undo revert wrong stop instead never don dont didn shouldn use why did
不对 不要 撤销 回滚 错了 谁让 别再 falsch rückgängig nicht nie stopp"""


def subject(correction: str, actions: Iterable[Action]) -> Record:
    """{"command": ...}, {"target": ...} or {}, chosen among what the agent did in the turn before."""
    said = set(terms(correction))
    wanted = _recommended(correction)
    blamed = said - set(terms(_FILLER + " " + " ".join(wanted)))
    latest_first = list(_changes(actions))[::-1]
    scores = [_evidence(change, argv, blamed, wanted) for change, argv in latest_first]
    if any(scores):
        return latest_first[scores.index(max(scores))][0]
    if _says(said, _ABOUT_ANSWERS) or not _says(said, _POINTS_BACK) or _names_something(correction, said):
        return {}
    files, runs = _says(said, _ABOUT_FILES), _says(said, _ABOUT_COMMANDS)
    for change, argv in latest_first:
        if (files == runs or runs == bool(argv)) and not (argv and is_check(argv)):
            return change
    return {}


def _says(said: set[str], words: str) -> bool:
    return not said.isdisjoint(terms(words))


def _names_something(correction: str, said: set[str]) -> bool:
    """It names a tool, an act or a file, and the turn holds none of them."""
    named = any(rivals(word) for word in said - {"just", "make", "task", "servic", "black"})
    return named or _says(said, "push commit merge rebase deploy") or bool(re.search(r"\w\.[a-z]{2,4}\b", correction))


def _recommended(correction: str) -> set[str]:
    """The words that say what to use, as opposed to what was wrong: pnpm in "no, use pnpm, not npm"."""
    wanted = set()
    for clause in re.split(r"[,;!?\n，。；！？]|\. | - |^no ", correction.lower().replace("’", "'")):
        words = re.findall(r"[a-zäöüß0-9'+-]+|怎么|为什么|\w", clause)
        for at, word in enumerate(words):
            if word in _BLAMES.split():
                break
            if word in _RECOMMENDS.split():
                wanted.update([after for after in words[at + 1 : at + 3] if after not in ("the", "a", "bitte")][:1])
    return wanted


def _changes(actions: Iterable[Action]) -> Iterator[tuple[Record, list[str]]]:
    for action in actions:
        if action["action"] == "write":
            yield {"target": _relative(action["target"], action.get("cwd"))}, []
            continue
        for each in commands(action["text"]):
            # As typed, since the fault may lie in a wrapper such as sudo.
            if not only_looks(each.argv) and len(command := " ".join(map(_quoted, each.typed))) <= MAX_COMMAND_CHARS:
                yield {"command": command}, each.argv
        for path in written_paths(action["text"]):
            if not path.startswith(("/dev/", "/tmp/")):
                yield {"target": _relative(path, action.get("cwd"))}, []


def _quoted(word: str) -> str:
    name, equals, value = word.partition("=")
    return f"{name}={shlex.quote(value)}" if equals and name.isidentifier() else shlex.quote(word)


def _relative(path: str, cwd: object) -> str:
    path = os.path.normpath(path)
    return path.removeprefix(os.path.normpath(cwd) + "/") if cwd and isinstance(cwd, str) else path


def _evidence(change: Record, argv: list[str], blamed: set[str], wanted: set[str]) -> float:
    if not argv:
        folder, _, name = change["target"].rpartition("/")
        stem, extension = os.path.splitext(name)
        weighted = ((stem, 2.0), (extension, 0.5), (folder, 1.0))
        score = sum(weight * len(blamed.intersection(terms(part))) for part, weight in weighted)
        return score if score >= 1 else 0
    name = program(argv)
    # An argument with spaces is free text, such as a commit message: it shares words with anything.
    words = set(terms(" ".join(word for word in shlex.split(change["command"]) if " " not in word)))
    score = 1.5 * len(blamed & words) + sum(
        _says(blamed, spoken) for word, spoken in _SPOKEN.items() if words.issuperset(terms(word))
    )
    if name not in wanted and not rivals(name).isdisjoint(wanted | blamed):
        score += 3
    return score * (0.7 if is_check(argv) else 1)
