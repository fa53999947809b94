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
add after ago alreadi alway ander anoth answer anyth app around ask away back bad becaus befor best better between big
bit bottom break bring broken build button call case chang check class clean clear click close code come continu copi
correct creat current data datei dateien day default differ down dure easi einfach els empti end enough error erst
even ever everi everyth exampl exist explain fail featur fehler few field file find fine finish first fix folder
follow full function funktion ganz gehen geht gerad get gibt give go good got great gut happen help heut hier high
idea immer implement improv includ input insid instead issu item jetzt keep know last later least leav less like line
list littl long look lot mach machen made make mani mean mehr messag method more most move much name need neu neue
neuen never new next nie note noth number off ohn old onc one open order other output over own page part peopl place
point possibl problem project put question quick read real realli remov result return right run same say see seem sehr
seit send set short show side simpl sinc singl small someth start step stop such sure take talk tell test text thing
think three through time today togeth top tri turn two type under until updat use user valu version viel vor wait want
way week weil weiter well whether while wieder without word work write wrong year yet zeigen zwei ändern
一些 一次 不能 不要 之前 之后 今天 代码 使用 修改 内容 函数 功能 增加 实现 所有 改成 数据 文件 方法 显示 检查 测试
添加 用户 直接 看看 继续 运行 还有 进行 里面 错误 问题 页面 项目
"""
FILLER, EVERYDAY = frozenset(_FILLER.split()), frozenset(_EVERYDAY.split())
# A pair of characters with one of these in it is most often cut across two words.
PARTICLES = frozenset("的了吗呢吧啊是我你他她它这那把被和在就也都么")
