"""The words by which a correction says what it is about, in English, Chinese and German."""

from __future__ import annotations

# What people say for a word of a command or a path.
SPOKEN = {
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
    "lock": "lockfile 锁文件 lockdatei",
}
FILLER = """a an the to in on of and or is it this that for with not no do don t s i you we use run here all my be
from"""
# In a command these are mostly just English, unless the correction speaks of running something.
EVERYDAY = "make just add build test start new set get up go app src main dev"

RECOMMENDS = "use uses using run prefer always 用 nimm nutze nutzen benutze benutzen verwende verwenden"
BLAMES = "not no don't dont never stop why you didn't 不 别 谁 怎么 为什么 nicht nie niemals kein keine warum du"

ABOUT_ANSWERS = """answer reply respond response explain explanation summary summarize verbose apologize tone emoji
english german chinese speak talk claim spelling wording 回答 回复 解释 总结 中文 英文 啰嗦 废话 道歉 语气
antwort antworte antworten erklär deutsch englisch zusammenfassung"""
ABOUT_FILES = """edit file touch modify overwrite overwrote generated regenerate folder directory alone
文件 目录 修改 改错 改动 要改 别改 要动 别动 datei dateien ordner ändern anfassen bearbeiten finger"""
ABOUT_COMMANDS = "run ran command execute flag script 命令 运行 执行 befehl ausführen"
ABOUT_ACTS = "push commit merge rebase deploy"
REFUSES = """no nope not undo revert stop instead never don dont shouldn why
不对 不是 不要 撤销 回滚 谁让 别再 nein nee rückgängig nicht nie stopp"""
# It says what was wrong ("tabs, not spaces"), or states a fact about something ("the meeting is on Tuesday").
OTHER_SUBJECT = (
    r"(?<!\bno)(?<!nein), (not|nicht) \w|\b(instead of|rather than|(n't|not|never) use|(an)?statt) \w"
    r"|不要用|别用|而不是|(^|[,.;!] )(the|der|die) (\w+ ){1,3}(is|are|was|should|must|ist|sind|soll|muss)\b"
)
