"""Words that say little about a subject, as `terms` spells them. A small memory is too small to show that itself."""

from __future__ import annotations

_FILLER = """
a aber about again all also am an and ani are aren as at auch auf aus be been bei bitt both but by can could d da dank
dann das dass dem den der des dich did didn die dies dieser dir do doch doe doesn don done du each ein einem einen
einer er es for from für habe haben had has hat hatt have he hello her here hey hi him his how i ich if ihr im in into
is isn ist it ja just kann kannst kein kind können let ll m mal may me mein mich might mir mit muss must my nach nein
nicht no noch nor not now nur oder of ok okay on onli or our out pleas re s schon sein she should sich sie sind so
soll sollen some still t than thank that the their them then there these they this those to too um un und unser up us
ve veri vom von wann war waren warum was wasn we wenn wer werden were what when where whi which who whom whose wie
will wir wird with wo would wurd yeah yes you your zu zum zur über
一下 一个 什么 他们 但是 你们 可以 因为 如何 如果 已经 帮我 应该 怎么 我们 所以 时候 没有 然后 现在 请问 谢谢 还是
这个 这些 这样 这里 那个 那些 需要
"""
_EVERYDAY = """
abl abov across actual add after afterward against ago allow almost along alreadi alway ander anoth answer anyth app
appear around ask assum away back bad becaus becom befor begin behind believ below best better between big bit bleiben
bottom break bring broken build button call care case caus certain chang check choos class clean clear click close
code come common complet consid contain continu copi correct cover creat current danach data datei dateien davon day
decid default describ detail differ dort down durch dure earli earlier easi eigen einfach either els empti end enjoy
enough entir error erst especi etwa even ever everi everyth exact exampl except exist expect explain extra fail far
fast favorit featur feel fehler few field file find fine finish first five fix folder follow forget found four free
full function funktion further ganz gave geben gehen geht genau general gerad get gibt give gleich go gone good got
great guess gut half handl happen hard hear help heut hier high hold hope hour howev idea immer implement import
improv includ input insid instanc instead interest issu item jede jetzt keep kept know kommen larg lassen last late
later learn least leav left less level like line list littl long look lose lot love mach machen made main make mani
matter mayb mean mehr mention messag method mind minut miss moment more morgen morn most move much name near need
nehmen neu neue neuen never new next nice nie normal note noth notic number off often ohn old onc one open option
order other otherwis output outsid over own page part peopl perhap person pick place plan point possibl prefer pretti
probabl problem project proper provid put question quick quit rather read readi real realli reason recent remov replac
requir rest result return right run said same save say second see seem seen sehen sehr seit selbst send set sever
share short show side similar simpl sinc singl small someon someth sometim sonst soon special start stay stehen step
stop stuff such suggest support sure take talk tell test text thing think thought three through time today togeth told
took top tri true turn twice two type under understand unless until updat use user usual valu version viel vor vorher
wait want way week weil weiter well went whatev whether while whole wieder within without wonder word work write wrong
year yet zeigen zuerst zwei ändern
一些 一次 不能 不要 之前 之后 今天 代码 使用 修改 内容 函数 功能 增加 实现 所有 改成 数据 文件 方法 显示 检查 测试
添加 用户 直接 看看 继续 运行 还有 进行 里面 错误 问题 页面 项目
"""
FILLER, EVERYDAY = frozenset(_FILLER.split()), frozenset(_EVERYDAY.split())
# A pair of characters with one of these in it is most often cut across two words.
PARTICLES = frozenset("的了吗呢吧啊是我你他她它这那把被和在就也都么")
