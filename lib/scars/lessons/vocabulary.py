"""The words in which people write a lesson's status, priority and sections, as `markdown.key_of` spells them."""

from __future__ import annotations

from scars.markdown.syntax import key_of


def _table(**spellings: str) -> dict[str, str]:
    return {word: meaning for meaning, words in spellings.items() for word in (meaning, *words.split())}


STATES = _table(
    retired="rejected superseded wontfix archived deprecated obsolete disabled inactive outdated replaced duplicate "
    "invalid dismissed expired abgelehnt veraltet ersetzt archiviert 已废弃 废弃 已拒绝 已归档 已过时 不修复 已取代",
    draft="candidate proposed entwurf 草稿",
    confirmed="accepted approved active resolved fixed promoted promotedtoskill bestätigt aktiv 已确认 已应用 已解决",
)
PRIORITIES = _table(
    critical="blocker urgent highest kritisch 严重 紧急 致命 极高",
    high="major important hoch 高 重要",
    medium="normal moderate med mittel 中 中等 一般",
    low="minor trivial niedrig gering 低",
)
ACTIONS = _table(
    exec="bash shell command run execute 执行 命令",
    write="edit file multiedit modify 写入 修改 编辑",
    read="读取",
    prompt="userpromptsubmit message",
)
LABELS = _table(
    date="logged created datum 时间 日期",
    priority="severity priorität 优先级 严重程度",
    status="状态",
    category="kategorie 类别",
    area="bereich 领域",
    tags="标签",
    summary="requestedcapability zusammenfassung 摘要 请求",
    cause="rootcause ursache 原因 根因 根本原因",
    error="errors errormessage fehler fehlermeldung 错误 错误信息",
    checklist="checkliste 检查清单 清单",
    fix="rightway therightway correctway correctapproach solution suggestedaction suggestedfix lesson rule workaround "
    "doinstead instead correction prevention action lösung richtig regel "
    "正确做法 解决 解决方案 解决办法 修复 处置 教训 规则",
)


def meaning(table: dict[str, str], written: str | None) -> str | None:
    """By the whole text, else by its first word: `Won't fix` and `superseded by L-9` both count."""
    text = (written or "")[:80]
    words = [key for word in text.replace("（", " ").split() if (key := key_of(word))]
    return next((table[key] for key in ("".join(words), "".join(words[:2]), *words[:1]) if key in table), None)
