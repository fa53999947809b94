"""How much a shared word says. It comes from fixed lists, so a score never depends on the other lessons."""

from __future__ import annotations

from functools import lru_cache

from scars.language.senses import EVERYDAY, key
from scars.language.words import is_han

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.language.senses import Sense

_EMPTY = """able above across actual afternoon afterwards against ago ahead allow almost alone along already although
another anybody anyone anything anyway anywhere appear around ask assume away back bad became become begin behind
believe below beside best better between both bring broke call came care carry case cause certain come consider correct
couple day decide differ different during earlier early easy eight either else end enough especially evening ever
everybody exact example except exist explain far fast feel few final find fine five follow forget forgot found four
friday full further gave give gone good great guess half happen hard hear help hold hope hour however idea important
inside instance keep kept kind knew know last late later learn least leave left less lesson little long look lose lost
lot made many matter maybe mean meant mention mind minute mistake moment monday month morning much myself near next nice
nine nobody none normal nothing notice number often once ones ordinary otherwise outside part people perhaps person
place plain point possible pretty probably problem proper put question quick quite ran rather ready real reason recent
rest result right said saturday saw say second see seem seen sent seven several short simple since six small somebody
someone something sometimes soon stay step sunday sure take talk tell ten think third though thought three through
thursday time today together told tomorrow took tried true try tuesday turn twice understand unless usual wednesday week
well went whatever whenever whether within wonder work wrong wrote year yesterday yet also andere anderen bis bleiben
danach davon dort durch eigene einfach etwas ganz geben gehen genau gestern gibt gilt gleich gut hat hatte hier jede
jeden kommen lang lassen machen man mehr morgen nehmen nichts nimm nutzen ohne sehen sehr sein selbst setzen sonst
stehen tag um verwenden viel vorher war waren weiter wieder will woche zuerst zwei"""
_EVERYDAY = """accept access action active age agent alias answer app application apply approve area argument array
attach author available average background balance bar base basic batch behavior behaviour bit blank block board body
book border bottom bound break bug bundle business busy byte calculate cancel capture card cart catch category cell
center chain channel character chat child choice choose city class click close collect colleague combine command common
company compare complete compute condition connect connection console constant contact contain content context continue
contract control core count counter country cover current custom cut cycle dashboard dead debug define definition delay
deliver depend describe description design detail detect dev develop developer device dict diff direct draft draw driver
effect element empty engine enter entity entry equal estimate event expect expire expression extend extension external
extra face factory false feature feed figure fill filter finish flag flat flow focus frame free freeze fresh front game
gateway general global goal grant graph green grid group guard guide handle handler head health heavy height helper
hidden hide high hit home human id identifier implement include info information init initial inline input int integer
interface internal interval invalid inventory isolate item jump label language laptop layer lead leak length letter
level line link list listen load location logic low main maintain major manage manager map mapping mark market master
match matrix measure media member meta middle minor miss mix mode multiple native negative nest note object office
online open operation operator option optional origin original output override owner pack pair panel paper parameter
parent parse party pass paste patch pattern pause pending percent period phone pick piece plan platform play player plot
plugin policy pool position post power prefer prefix prepare present prevent preview previous price primary priority
private produce product profile program progress protect provide provider quality quantity quiet quote range rate raw
reach read receive reference register regular reject relative reminder render repeat replay reply require requirement
reserve resolve return reuse reverse rewrite risk room round route rule safe sale sample scan scope score search section
secure security self separate sequence series serve setup shape sheet shift shop side signal single site slot snippet
special specific speed split stable stack standard state statement static status stock story strict string structure
student style subject submit success suffix suggest suite supply support switch symbol syntax system tab target team
temporary term terminal text theme ticket timer title tmp tool top total touch trace track traffic transfer tree trigger
trust unique unit unknown url usage valid vendor view visible visit visitor warn warning watch web website weekly weight
width window word worker wrap write zero src com org www etc usr bin txt md json yaml yml def const var str"""
_WEIGHTS = {key(word): weight for words, weight in ((_EMPTY, 0.1), (_EVERYDAY, EVERYDAY)) for word in words.split()}


@lru_cache(maxsize=50_000)
def rarity(sense: Sense) -> float:
    """From 0.1, for a word of any sentence, to 1 for the name of a tool."""
    word = sense[0]
    if sense[3]:
        return sense[3]
    if word.isdigit():
        return 0.5 if len(word) > 2 else 0.1
    return _WEIGHTS.get(word) or (0.4 if is_han(word[0]) or len(word) < 3 else 0.8)
