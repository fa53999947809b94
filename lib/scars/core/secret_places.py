"""Secrets that are known by where they stand: in a URL, a header, an option, an assignment or a sentence.

Gaps are bounded and values are taken whole, which keeps the time linear.
"""

from scars.core.secret_values import (
    is_assigned,
    is_literal,
    is_option_value,
    is_random,
    is_told,
    is_unlike_a_word,
)

_GAP = r"[ \t]{0,40}"
_QUOTE = r"""\\?["']?"""
_QUOTED = r"""\\"([^"\n\\]{1,4000}+)\\"|"((?:[^"\n\\]|\\.){1,4000})"|'([^'\n]{1,4000}+)'"""
# An unquoted value stops before a closing mark, the next field or Chinese prose.
_BARE = r"""((?:[!#-%(-+\--:<-\[\]-_a-~À-ÿ]|[,;&](?![\w-]{1,30}=)(?=\w))+(?<![.)}]))"""
_VALUE = rf"""(?:{_QUOTED}|["']?{_BARE})"""
_TOLD = rf"""(?:{_QUOTED}|[“„「‘]([^“”」’\n]{{1,200}}+)[“”」’]|(?:`|\*\*)?{_BARE}(?<![:?*]))"""
_ARGUMENTS = r"(?:[^\n|;&]|\\\n){0,300}?[ \t]"

_PASSWORD = r"pass(?:word|wd|phrase|wort|code)|kennwort|(?<=[_.])(?:pass|pwd?)|\b(?:pass|pw)(?==)|\bpwd"
_KEY = r"(?:api|access|secret|private|signing|encryption|master|license|account|auth|app|client|subscription)[_ -]?key"
_NAME = rf"(?:{_PASSWORD}|secret|token|credentials?|{_KEY}(?:[_-]data)?|(?<=[_\"])auth)"
_SUFFIX = r"(?:[_-]?(?:\d{1,2}|base|value|prod|production|dev|test|staging|live|old|new|confirmation))?"
_NAME_CLUES = ("pass", "pw", "kennwort", "secret", "token", "credential", "key", "auth")
_OPTION = rf"--(?:[a-z]{{1,20}}-){{0,3}}(?<!-no-)(?:pass|pw|{_NAME})"
_VERB = r"(?:is|was|to|be|as|ist|war|lautet|auf|heißt)(?: (?:now|still|just|set to|changed to|jetzt|nun))?"


def _option_of(programs: str, option: str) -> str:
    return rf"\b(?:{programs})(?![\w-]){_ARGUMENTS}{option}{_VALUE}"


# (lowercase clues of which the text must hold one, pattern whose last group is the value, judge)
PLACES = (
    (("://",), r"""://[^\s/:@"'<>]{0,200}+:([^\s/"'<>]{1,2000})@(?=[\w\[$<{])""", is_literal),
    (("://",), r"""://([\w-]{20,2000}+)(?::x-oauth-basic|:)?@""", is_random),
    (("@tcp(",), r"""\w:([^\s:"']{1,200})@tcp\(""", is_literal),
    (
        ("sig=", "signature=", "key=", "code="),
        r"(?i)[?&](?:sig|(?:[\w-]{0,10}signature)|key|code)=([\w%+/=.~-]{16,})",
        is_random,
    ),
    (("hooks.slack.com",), r"hooks\.slack\.com/(?:services|workflows|triggers)/([\w/]{20,})", is_literal),
    (("/webhooks/",), r"/api/webhooks/\d{5,30}/([\w-]{30,})", is_literal),
    (("/bot/v2/hook/",), r"/bot/v2/hook/([\w-]{20,})", is_literal),
    ((":aa",), r"\d{8}:(AA[\w-]{30,})", is_literal),  # Telegram
    (
        ("authorization",),
        rf"(?i)authorization{_QUOTE}\]?{_GAP}[:=,]{_GAP}{_QUOTE}(?:(?:bearer|basic|token|bot|apikey|negotiate) +)?([\w+/=.~:-]{{6,}})",
        is_unlike_a_word,
    ),
    (("bearer ",), r"(?i)bearer ([\w+/=.~-]{12,})(?<!\.)", is_random),
    (
        ("cookie",),
        rf"""(?i)cookie{_QUOTE}(?::| ){_GAP}{_QUOTE}[\w.-]{{1,60}}=([^\s;"'\\]++(?:; ?[\w.-]{{1,60}}=[^\s;"'\\]*+)*)""",
        is_random,
    ),
    (("mysql", "mariadb"), _option_of(r"mysql\w{0,10}|mariadb(?:-\w{1,10})?", r"-p(?!\s)"), is_literal),
    (("sshpass",), rf"sshpass {_GAP}-p{_GAP}{_VALUE}", is_option_value),
    (
        ("login", "mongo"),
        _option_of(r"(?:docker|podman|az|oc|registry) login|mongo(?:sh|dump|restore)?", r"-p +(?!\d+:\d)"),
        is_option_value,
    ),
    (("redis-cli",), _option_of("redis-cli", "-a +"), is_option_value),
    (("zip", "sqlcmd"), _option_of("zip|unzip|sqlcmd", "-P +"), is_option_value),
    (
        ("curl", "http"),
        rf"""\b(?:curl|https?(?= )){_ARGUMENTS}(?:-[a-zA-Z]{{0,4}}[uU] ?|--(?:proxy-)?user[ =]|-a |--auth[ =])(?:"[^\s:"]{{0,100}}:([^"\n]{{1,500}})"|'[^\s:']{{0,100}}:([^'\n]{{1,500}})'|[^\s:]{{0,100}}:{_BARE})""",
        is_literal,
    ),
    (("pass:",), rf"-pass(?:in|out|word)? pass:{_VALUE}", is_literal),
    (
        ("--pass", "-pass", "--pw", "-secret", "-token", "-key", "-apikey"),
        rf"(?:{_OPTION}|-(?:store|key)pass)(?:=| +){_VALUE}",
        is_option_value,
    ),
    (
        ("identified ", "password '"),
        r"(?i)(?:identified (?:with \w{1,40} )?by|(?:with|encrypted|login) password) '([^'\n]{1,200})'",
        is_literal,
    ),
    (("</",), rf"(?i){_NAME}>([^<\n]{{1,500}}+)</", is_literal),
    (
        _NAME_CLUES,
        rf"(?i){_NAME}{_SUFFIX}{_QUOTE}\]?(?:\*\*)?{_GAP}(?::=|=>|=(?!=)|:(?!:)(?: str =|\*\*)?|：){_GAP}`?{_VALUE}",
        is_assigned,
    ),
    (("_key",), rf"_KEY{_QUOTE}{_GAP}[=:]{_GAP}{_VALUE}", is_random),
    (
        ("passw", "passphrase"),
        rf"(?im)^[ \t-]{{0,40}}[\w.-]{{0,60}}pass(?:word|wd|phrase|wort)(?:: | = )([a-z_-]{{4,100}})\r?$",
        is_literal,
    ),
    (("value",), rf"(?i){_NAME}{_QUOTE},?\s{{1,60}}{_QUOTE}value{_QUOTE}[:=] ?{_VALUE}", is_literal),
    (
        _NAME_CLUES,
        rf"(?i)(?:{_NAME}|\bpw)(?: (?:for|of|on|für|von|vom)(?: [^\s:]{{1,40}}){{1,4}}?(?::| {_VERB}:?)| {_VERB}:?)? +{_TOLD}",
        is_told,
    ),
    (
        ("密", "口令", "令牌", "秘钥", "是"),
        rf"(?i)(?:密码|密碼|口令|[密秘]钥|密鑰|令牌|token|key|password) ?(?:就是|还是|是|为|為|用|[改换设](?:置)?[成为]了?)?[ :：=]{{0,3}}{_TOLD}",
        is_told,
    ),
)
