"""Secrets that are known by where they stand: in a URL, a header, an option, an assignment or a sentence.

A place is (lowercase clues, of which the text must hold one; a pattern whose last group is the value; a judge).
Gaps are bounded and values are taken whole, which keeps the time linear.
"""

from scars.core.privacy.secret_values import (
    is_assigned,
    is_literal,
    is_option_value,
    is_random,
    is_told,
    is_unlike_a_word,
)

_GAP = r"[ \t]{0,40}+"
_QUOTE = r"""\\?["']?"""
_QUOTED = r"""\\"([^"\n\\]{1,4000}+)\\"|"((?:[^"\n\\]|\\.){1,4000})"|'([^'\n]{1,4000}+)'"""
# An unquoted value stops before a closing mark, the next field or Chinese prose.
_BARE = r"((?:[!#-%(-+\--:<-\[\]-_a-~À-ÿ]++|[,;&](?![\w -]{1,30}=)(?=\w))*+)"
_VALUE = rf"""(?:{_QUOTED}|["']?{_BARE})"""
_TOLD = rf"(?:{_QUOTED}|[“„「‘]([^“„「‘”」’\n]{{1,200}}+)[“”」’]|`([^`\n]{{1,200}}+)`|(?:\*\*)?{_BARE})"

_PASSWORD = r"pass(?:word|wd|phrase|wort|code)|kennwort"
_KEY = r"(?:api|access|secret|private|signing|encryption|master|license|account|auth|app|client|subscription)[_ -]?key"
_NAME = rf"(?:{_PASSWORD}|{_KEY}(?:[_-]data)?|secret|token|credentials?|schlüssel)"
_SHORT_NAME = r"""[_.](?:pass|pwd?|auth)|\bpwd?|["'](?:auth|pass)|(?-i:\bpass(?==[A-Za-z]|: ))"""
# DB_PASSWORD_REPLICA is a password; PASSWORD_FILE and TOKEN_TTL are about one.
_ABOUT = "file|path|dir|ur[il]|name|id|arn|type|len|m[ai][xn]|ttl|exp|time|count|limit|env|var|head|field|re[gqs]|polic"
_SUFFIX = rf"(?:\d{{1,2}}|(?-i:_(?!(?i:{_ABOUT}))[A-Z\d]{{1,12}})|_(?:base|value|prod|dev|test|staging|confirmation))?"
_ASSIGN = rf"{_QUOTE}\]?(?:\*\*)?{_GAP}(?::=|=>|=(?!=)|:(?!:|\d{{1,6}}:)(?: str =|\*\*)?|：){_GAP}"
_VERB = r"(?:is|was|to|(?:should|must|will) be|ist|war|lautet|auf|heißt|->?)(?: (?:now|still|actually|jetzt|nun))?"
_CHINESE_VERB = "(?:(?:[就还]|应该)?是|[为為用]|[改换设]置?[成为]了?)?"
_LOGIN_PAIR = r"(?:log ?in|cred(?:ential)?s|zugangsdaten)(?::| with| is| are| sind) [\w.@-]{1,60}+(?: / |:(?![\d/]))"
_BEFORE_ITS_NAME = (
    r"""(?<![!#-&(-_a-~])([!#-&(-_a-~]{6,99}+)["'`]? ?(?:(?:as|is) (?:the|my) password|als passwort|作为密码)"""
)
_OWNER = r" (?:for|of|on|für|von|vom|zum)(?: [^\s:]{1,40}+){1,4}?"

_NAME_CLUES = (
    *("passw", "passphrase", "passcode", "kennwort", "secret", "token", "credential", "schlüssel", "key-data"),
    *(kind + joint + "key" for kind in ("api", "access", "private", "account") for joint in ("", " ", "_", "-")),
    *("ing_key", "ion_key", "ion-key", "ingkey", "ionkey", "master_key", "license_key", "auth_key", "app_key"),
)
_CALL_CLUES = tuple(f"{name}{quote}," for name in ("password", "secret", "token", "_key") for quote in "'\"")
_SHORT_CLUES = ("_pass", ".pass", "pass=", " pass: ", 'pass"', "pass'", "pwd", "pw=", "pw:", "_pw", "_auth", 'auth"')


def _option_of(programs: str, option: str, value: str = _VALUE) -> str:
    """Its arguments are scanned up to the next mention of the program, so no text is scanned twice."""
    return rf"(?:{programs})(?=[ \t])(?:(?!{programs})[^\n|;&]|\\\n){{0,600}}?(?<=\s){option}{value}"


_USER_AND_PASSWORD = rf"""(?:"[^\s:"]{{0,99}}:([^"\n]+)"|'[^\s:']{{0,99}}:([^'\n]+)'|[^\s:]{{0,99}}:{_BARE})"""
_SCHEME = "(?:(?:bearer|basic|token|bot|apikey|negotiate) +)?"
_COOKIES = r"""[\w.-]{1,60}=([^\s;"'\\]++(?:; ?[\w.-]{1,60}=[^\s;"'\\]*+)*+)"""
_MYSQL = "mysql(?:dump|admin|sh)?|mariadb(?:-dump)?"
_LOGINS = "(?:docker|podman|az|oc|registry) login|mongo(?:sh|dump|restore)"

_URLS = (
    (("@",), r"""://[^\s/:@"'<>]{0,200}+:([^\s/"'<>]{1,2000})@(?=[\w\[$<{])""", is_literal),
    (("@",), r"://[\w.-]{1,99}+:(?!\d{1,5}/)([\w%+=]{1,99}+/[\w%+=/]{1,99}+)@", is_literal),  # unescaped base64
    (("@",), r"://([\w-]{20,2000}+)(?::x-oauth-basic|:)?@", is_random),
    (("@tcp(",), r""":([^\s:"']{1,200})@tcp\(""", is_literal),
    (
        ("sig=", "signature=", "?key=", "&key="),
        r"(?i)[?&](?:sig|[\w-]{0,10}signature|key)=([\w%+/=.~-]{16,})",
        is_random,
    ),
    (("hooks.slack.com",), r"hooks\.slack\.com/(?:services|workflows|triggers)/([\w/]{20,})", is_literal),
    (("/api/webhooks/", "/bot/v2/hook/"), r"/(?:api/webhooks/\d{5,30}|bot/v2/hook)/([\w-]{30,})", is_literal),
    ((":aa",), r":(?<=\d{8}:)(AA[\w-]{30,})", is_literal),  # Telegram
)
_HEADERS = (
    (("authorization",), rf"(?i)authorization{_ASSIGN}{_QUOTE}{_SCHEME}([\w+/=.~:-]{{6,}})", is_unlike_a_word),
    (("authorization",), rf"(?i)authorization{_ASSIGN}{_QUOTE}(?:basic|bearer) ([a-z]{{8,}}+)(?![ \w-])", is_literal),
    (("bearer ",), r"(?i)bearer ([\w+/=.~-]{12,})", is_random),
    (("cookie",), rf"(?i)cookie{_QUOTE}[: ]{_GAP}{_QUOTE}{_COOKIES}", is_random),
)
_OPTIONS = (
    (("mysql", "mariadb"), _option_of(_MYSQL, r"-p(?!\d+:\d)"), is_literal),
    (("sshpass",), rf"sshpass {_GAP}-p{_GAP}{_VALUE}", is_option_value),
    ((" login ", "mongo"), _option_of(_LOGINS, "-p +"), is_option_value),
    (("redis-cli",), _option_of("redis-cli", "-a +"), is_option_value),
    (("zip ", "sqlcmd"), _option_of("zip|sqlcmd", "-P +"), is_option_value),
    (("curl ",), _option_of("curl", "(?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =])", _USER_AND_PASSWORD), is_literal),
    (("gh secret",), _option_of("gh secret set", "(?:-b|--body)[ =]"), is_literal),
    (("chpasswd",), r""":([^\s:"']{1,200}+)["']? ?\| ?(?:sudo )?chpasswd""", is_literal),
    (("securestring",), rf"ConvertTo-SecureString (?:-String )?(?:{_QUOTED})", is_literal),
    (("pass:",), rf"-pass(?:in|out|word)? pass:{_VALUE}", is_literal),
    (("sudo -s", "-stdin"), rf"echo (?:-n )?{_VALUE} ?\| ?(?:sudo -S|[^\n|]{{0,200}}--password-stdin)", is_literal),
    (
        ("-pass", "--pw", "-secret", "-token", "-key", "-apikey", "-storepass"),
        rf"-(?:-(?!no-|ask-)(?:[a-z]{{1,20}}-){{0,3}}(?:pass|pw|{_NAME})|storepass|keypass)(?:=| +){_VALUE}",
        is_option_value,
    ),
)
_ASSIGNMENTS = (
    (("identified ",), r"(?i)identified (?:with \w{1,40} )?by '([^'\n]{1,200})'", is_literal),
    (("word>", "secret>", "token>", "key>"), rf"(?i){_NAME}>([^<\n]{{1,500}}+)</", is_literal),
    (_NAME_CLUES, rf"(?i)(?<!/){_NAME}{_SUFFIX}{_ASSIGN}`?{_VALUE}", is_assigned),
    (_SHORT_CLUES, rf"(?i)(?:{_SHORT_NAME}){_ASSIGN}{_VALUE}", is_assigned),
    (("_key=", "_key:", '_key"', "_key ="), rf"_KEY{_QUOTE}{_GAP}[=:]{_GAP}{_VALUE}", is_random),
    (
        ("password:", "passwort:", "passphrase:", "password =", "passwd:"),  # a plain word, alone on its line
        rf"(?im)^[\w \t.*-]{{0,40}}?(?<![a-z] )(?:{_PASSWORD})(?::\**| =) +([a-z-]{{4,100}}+)(?= +#|\r?$)",
        is_literal,
    ),
    (_CALL_CLUES, rf"""(?:PASSWORD|SECRET|TOKEN|API_KEY)["'], ?(?=["'])(?:{_QUOTED})\)""", is_unlike_a_word),
    (("auth=(",), rf"""auth=\(["'][^"'\n]{{1,99}}+["'], ?(?:{_QUOTED})""", is_literal),
    (("value:", 'value"'), rf"(?i){_NAME}{_QUOTE},?\s{{1,60}}+{_QUOTE}value{_QUOTE}: ?{_VALUE}", is_literal),
)
_SENTENCES = (
    (("the password", "my password", "als passwort", "为密码"), rf"(?i){_BEFORE_ITS_NAME}", is_unlike_a_word),
    (("password is",), rf"(?i)password is(?:n't| not) [^\s,]{{1,99}}+, it(?:'s| is) {_TOLD}", is_unlike_a_word),
    (("login ", "log in ", "credentials", "creds", "zugangsdaten"), rf"(?i){_LOGIN_PAIR}{_BARE}", is_unlike_a_word),
    (
        (*_NAME_CLUES, " pw ", " pass is ", " key is ", "requirepass"),
        rf"(?i)(?<!/)(?:{_NAME}|\bpw|\b(?:pass|key)(?= is )|requirepass)"
        rf"(?:{_OWNER}(?::| {_VERB}:?)| {_VERB}:?|'s)?[ \t]+"
        rf"(?!{_NAME}\b|[\w-]{{1,30}}=[^=\s]){_TOLD}",
        is_told,
    ),
    (
        ("密码", "密碼", "口令", "密钥", "秘钥", "密鑰", "令牌", "token是", "token 是", "key是", "key 是"),
        rf"(?i)(?:密[码碼]|口令|[密秘][钥鑰]|令牌|(?:token|key)(?= ?是)) ?{_CHINESE_VERB}[ :：=]{{0,3}}{_TOLD}",
        is_told,
    ),
)
PLACES = (*_URLS, *_HEADERS, *_OPTIONS, *_ASSIGNMENTS, *_SENTENCES)
