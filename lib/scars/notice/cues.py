"""Words that play the same part in English, German and Chinese, so that what is learned of one holds for all.

The model's weights belong to this table: after changing it, run tools/training/train.py.
"""

from __future__ import annotations

_ROLES = """
no: no nope nah noo nooo naw nein nee nö ne
not: not isnt arent wasnt werent aint nicht kein keine keinen keiner nichts nothing 不 不是 并不是 并非 不像
didnt: didnt havent hasnt hadnt 没 没有 并没有 未
doesnt: doesnt wont cant cannot couldnt 不了 不到 无法 不行 不会
dont: dont avoid 不要 别 不许 不准 禁止 不得 请勿
never: never ever niemals nie 永远 千万 绝对 绝不
shouldnt: shouldnt mustnt 不应该 不该 不能 不可以 不用 不需要 没必要 不必
should: should must supposed ought shouldve soll sollst solltest sollte sollen muss musst hättest 应该 必须 应当
always: always whenever immer grundsätzlich stets jedes 一律 统一 每次 始终 一定 务必 总是
henceforth: future forward general generally default permanently generell convention rule policy habit zukunft künftig
henceforth: zukünftig nächstes ab 以后 今后 下次 规范 约定 规矩
remember: remember merk merke denk 记住 记得 牢记 记一下 记下
you: you u ya youve youd du dir dich 你 您 你们
youre: youre
your: your ur dein deine deinen deiner deinem 你的
i: i ive im id ich 我
my: my mein meine meinen meiner 我的
we: we weve our wir uns unser unsere 我们 咱们
that: that thats this those das dies 这 这个 这样 那个 那 这么 这些
it: it its es 它
is: is are was were am ist sind war bist 是
did: did have has had hast habe hab hat haben 了
why: why whyd warum wieso weshalb 为什么 为啥 为何 干嘛 干什么
what: what whats how where which wie wo welche 什么 怎么 如何 哪 哪里 哪个 啥
who: who nobody wer niemand 谁
can: can could would kannst könntest kann würdest 能 可以 能不能 能否 可不可以 能够
if: if when unless wenn falls 如果 当 假如
but: but though however aber jedoch 但是 但 不过 可是
instead: instead rather statt anstatt sondern stattdessen 而不是 而是 而非
only: only just nur bloß 只 只是 只要 仅 直接
even: even überhaupt doch gar 根本 到底 完全 明明 压根
still: still noch 还是 还 依然 仍然 依旧
again: again keep keeps keeping wieder ständig dauernd 又 再 老是 一直 反复
already: already schon bereits längst 已经 早就 都
earlier: before earlier previously originally original previous vorher vorhin 之前 刚才 原来 刚刚 前面 原本 原有
actually: actually eigentlich tatsächlich 其实 实际上
said: said told asked meant mentioned wanted requested specified agreed discussed instructed explained gesagt gebeten
said: referring meinte gemeint wollte besprochen verlangt 说的 说了 说过 要的 问的 意思 告诉 强调 是说 是问
say: say tell ask mean asking talking saying telling sagen 说 让 叫 问
brief: instructions instruction request question requirements rules point anweisung frage 要求 需求
want: want need like prefer will möchte brauche brauchen 要 想 需要 想要
use: use uses using benutze benutzen benutzt nutze nutzen nimm verwende verwenden 用 使用 采用
wrong: wrong incorrect incorrectly false backwards mistake mistaken untrue nonsense outdated deprecated invalid falsch
wrong: falsche falschen falscher falsches quatsch unsinn veraltet 不对 错 错了 有误 不正确 反了 错的 不合理 偏了
right: right correct true correctly properly richtig stimmt korrekt 对 正确 对的 没错
spoiled: broke ruined messed screwed fucked destroyed wiped overwrote overwritten forgot forgotten missed skipped
spoiled: ignored ignoring misunderstood misread misunderstand misunderstanding confused confusing mixed assumed
spoiled: assuming invented hallucinated hallucinating lied claimed hardcoded guessing overcomplicating overcomplicated
spoiled: duplicated breaking messing introduced vergessen kaputt überschrieben vertauscht ignoriert übersehen
spoiled: missverstanden zerschossen erfunden 忘 忘了 忘记 漏 漏了 遗漏 搞错 弄错 改错 写错 坏 搞坏 改坏 覆盖 误会 误解
spoiled: wrecked clobbered nuked botched 瞎 乱 擅自 随便 忽略 写死 misinterpreted regressed 误导
changed: changed removed deleted added created edited modified renamed replaced moved rewrote dropped left made used
changed: wrote ran pushed committed installed touched reverted gave took switched reformatted commented disabled
changed: merged updated geändert gelöscht entfernt gemacht angelegt gepusht eingebaut 改了 删了 加了 写了 改的 写的
changed: 给的 动了 built sent kept swapped picked chose
changing: changing removing deleting adding creating editing modifying making rewriting touching running doing trying
changing: putting installing writing pushing committing looking generating suggesting
change: change remove delete add create edit modify rename replace move rewrite touch make put write run push commit
change: install update implement build generate ändern ändere löschen lösche anfassen bearbeiten erstelle mach füge
change: refactor fill send save deploy merge pull copy open start restart give take bring convert split
change: pushen 改 修改 删 删除 删掉 加 添加 新建 创建 动 写 提交 生成 实现 改成 更改
undo: undo revert rollback restore back discarded rejected rückgängig zurück 撤销 撤回 还原 回滚 恢复 改回 回退 redo
undo: 退回
stop: stop quit enough whoa stopp halt hör 停 停下 住手
wait: wait hold warte moment 等等 等一下
curse: fuck fucking fuckin wtf ffs shit hell damn dammit idiot stupid moron dumb dumbass useless garbage crap
curse: ridiculous insane seriously kidding omg ugh dude bro jesus terrible horrible awful scheiße verdammt mist 傻 蠢
curse: 垃圾 妈的 卧槽 玩意 搞什么 离谱 wth
excess: overkill complicated unnecessary verbose hack hacky workaround worse pointless umständlich kompliziert 复杂
excess: 啰嗦 废话 多余
too: too zu 太
praise: thanks thank thx cheers great perfect good nice awesome fine cool lovely excellent danke passt super gut prima
praise: 谢谢 好的 不错 很好 挺好 完美 没问题 辛苦
yes: yes yeah yep ok okay sure alright ja genau 嗯 是的 好
calm: worry worries rush idea know mind care bother sorry oops ahnung eile egal sorge 不急 不知道 不好意思 没事 不要紧
calm: 不确定
fault: error errors bug issue issues problem fails failing failed crash crashes exception fehler 报错 错误 问题 失败
fault: 异常
works: work works working worked loading load showing show shows visible appear appearing displayed rendering see
works: getting funktioniert geht läuft 显示 反应 效果 加载 生效 成功 变化
help: help fix check debug explain review analyze look find hilf prüfe schau 帮 帮我 修复 检查 分析 查看 看看 排查
please: please pls plz bitte 请
next: 所以 next also then lets dann auch 然后 另外 接下来 继续
now: now yet today later jetzt heute diesmal erstmal später 现在 这次 暂时 今天 先
tool: tool cli assistant agent chat session sessions conversation conversations memory assistent 工具 助手 对话 会话
lack: missing lacks lack miss fehlt fehlen 缺 缺少
exists: exist exists such existiert gibt 存在
wish: wish wishlist wishing hope hopefully shame pity wünschte wunsch schade 要是 真想 期待 希望 可惜 就好了 建议 最好
handy: handy itd useful helpful amazing love neat toll schön praktisch hilfreich wäre wär 方便
ability: able ability way feature support mode option capability integration möglichkeit funktion können modus 功能
ability: 支持 办法 能力
"""

ROLE: dict[str, str] = {}
for _line in _ROLES.splitlines():
    _role, _, _words = _line.partition(":")
    ROLE |= dict.fromkeys(_words.split(), _role)
