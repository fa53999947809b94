"""Secrets that are known by where they stand: in a URL, a header, an option, an assignment or a sentence.

A place is (lowercase clues, of which the text must hold one; a pattern whose last group is the value; a judge).
Gaps are bounded and values are taken whole, which keeps the time linear.
"""

from scars.core.privacy.secret_values import (
    is_assigned,
    is_block,
    is_cookie,
    is_generated,
    is_literal,
    is_operand,
    is_option_value,
    is_plain_password,
    is_random,
    is_told,
    is_unlike_a_word,
)

_GAP = r"[ \t]{0,40}+"
_QUOTE = r"""\\?["']?"""
_QUOTED = r""""{3}([^"\n]{1,4000}+)"{3}|\\"([^"\n\\]{1,4000}+)\\"|"((?:[^"\n\\]|\\.){1,4000})"|'([^'\n]{1,4000}+)'"""
# An unquoted value stops before a closing mark, the next field or Chinese prose.
_BARE = r"((?:[!#-%(-+\--:<-\[\]-_a-~À-ÿ]++|[,;&](?![\w -]{1,30}=)(?=\w))*+)"
_VALUE = rf"""(?:{_QUOTED}|["']?{_BARE})"""
_TOLD = rf"(?:{_QUOTED}|[“„「‘]([^“„「‘”」’\n]{{1,200}}+)[“”」’]|`([^`\n]{{1,200}}+)`|(?:\*\*)?{_BARE})"

_PASSWORD = r"pass(?:word|wd|phrase|wort|code)|kennwort"
_KEY = r"(?:api|access|secret|private|signing|encryption|master|license|account|auth|app|client|subscription)[_ -]?key"
# It opens with the first and second letters of its names, which rule out most places in a text at once.
_NAME = rf"(?=[aceklmpst][aceilnopru])(?:{_PASSWORD}|{_KEY}(?:[_-]data)?|secret|token|credentials?|schlüssel)"
_SHORT_NAME = r"""[_.](?:pass|pwd?|auth)|\bpwd?|["'](?:auth|pass)|(?-i:\bpass(?==[A-Za-z]|: ))"""
# DB_PASSWORD_REPLICA is a password; PASSWORD_FILE and TOKEN_TTL are about one.
_ABOUT = "file|path|dir|ur[il]|name|id|arn|type|len|m[ai][xn]|ttl|exp|time|count|limit|env|var|head|field|re[gqs]|polic"
_SUFFIX = rf"(?:\d{{1,2}}|(?-i:_(?!(?i:{_ABOUT}))[A-Z\d]{{1,12}})|_(?:base|value|prod|dev|test|staging|confirmation))?"
_ASSIGN = rf"{_QUOTE}\]?(?:\*\*)?{_GAP}(?::=|=>|=(?!=)|:(?!:|\d{{1,6}}:)(?: str =|\*\*)?|：){_GAP}"
_VERB = (
    r"(?:(?:has been|was|is) (?:set|reset|changed) to|is|was|to|(?:should|must|will) be|ist|war|lautet|auf|heißt|->?)"
    r"(?: (?:now|still|actually|jetzt|nun))?"
)
_CHINESE_VERB = "(?:(?:[就还]|应该)?是|[为為用]|[改换设]置?[成为]了?)?"
_LOGIN_PAIR = r"(?:log ?in|cred(?:ential)?s|zugangsdaten)(?::| with| is| are| sind) [\w.@-]{1,60}+(?: / |:(?![\d/]))"
_BEFORE_ITS_NAME = (
    r"""(?<![!#-&(-_a-~])([!#-&(-_a-~]{6,99}+)["'`]? ?(?:(?:as|is) (?:the|my) password|als passwort|作为密码)"""
)
_OWNER = r" (?:for|of|on|für|von|vom|zum)(?: [^\s:]{1,40}+){1,4}?"
_ODD_NAMES = r"_SALT|_PAT|sonar\.login|\.dockerconfigjson"
_PUBLIC_KEYS = ("public", "pub", "host", "cache", "idempotency", "object", "partition", "sort", "row", "gpg")
_KEPT_SECRET = "".join(f"(?<!{kind}key)(?<!{kind}.key)" for kind in _PUBLIC_KEYS)
_KEY_OF_ANY_NAME = rf"(?<=[\w.-]key){_ASSIGN}|(?<=the key): |(?:(?<=--key)|(?<=this key)|(?<=my key)| \d(?=:)):? "
# A plain word is a password only between words that introduce one and words that begin something else.
_INTRODUCED = (
    rf"(?:{_PASSWORD}|\bpw)(?:{_OWNER})? (?:is|ist|lautet)(?: (?:now|still|just|actually|jetzt))?|password's"
    r"|password (?:has been|was|is) (?:set|reset|changed) to:?"
    r"|\b(?:with|use|using|try|enter)(?: the)? pass(?:word|phrase)|\bmit(?: dem)? passwort(?! \w{1,40}e[lr]?n\b)"
    rf"|\b(?:(?:re)?set|changed?) (?:[\w']{{1,20}}+ ){{0,3}}?password to"
    r"|\b(?:user(?:name)?|as)(?: is|:)? [\w.@-]{1,60}+(?:,| and| /)? password|(?:password|_pass):(?= \w{1,40}+\r?$)"
    rf"|{_LOGIN_PAIR}(?<=/ )"
)
_GOES_ON = (
    r"(?=[.,;!)](?!\w)|[ \t]{0,9}\r?$| [-–—(]| (?:so|and|but|btw|then|now|if|or|because|since|though|please|for|on|in|"
    r"at|as|not|when|instead|today|yesterday|use|try|just|which|i|you|it|und|aber|also|dann|für|bitte)\b)"
)

_NAME_CLUES = (
    *("passw", "passphrase", "passcode", "kennwort", "secret", "token", "credential", "schlüssel", "key-data"),
    *(kind + joint + "key" for kind in ("api", "access", "private", "account") for joint in ("", " ", "_", "-")),
    *("ing_key", "ion_key", "ion-key", "ingkey", "ionkey", "master_key", "license_key", "auth_key", "app_key"),
)
_CALL_CLUES = tuple(name + end for name in ("password", "secret", "token", "key") for end in ("',", '",'))
_BLOCK_CLUES = tuple(
    f"{name}: {style}" for name in ("password", "passphrase", "secret", "token", "key", "credentials") for style in "|>"
)
_DEFAULT_CLUES = tuple(name + end for name in ("password", "secret", "token", "key") for end in (":-", " ||", " ??"))
_DIRECTIVES = ("rootpw ", "bindpw ", "masterauth ", "requirepass ")
_LOGIN_CLUES = ("login ", "log in ", "credentials", "creds", "zugangsdaten")
_PLAIN_CLUES = (
    *("password ", "password: ", "password's", "passwort ", "kennwort ", "passphrase ", "pw is ", "_pass: "),
    *("creds: ", "credentials: "),
)
_PIPE_CLUES = ("sudo -s", "-stdin", "passwd ", "gh secret", "with-token")
_SHORT_CLUES = ("_pass", ".pass", "pass=", " pass: ", 'pass"', "pass'", "pwd", "pw=", "pw:", "_pw", "_auth", 'auth"')
_KEY_CLUES = ("key=", "key =", "key:", 'key"', "--key ", "this key ", "my key ", "unseal key ")


def _option_of(programs: str, option: str, value: str = _VALUE) -> str:
    """Its arguments are scanned up to the next mention of the program, so no text is scanned twice."""
    return rf"(?:{programs})(?=[ \t])(?:(?!{programs})[^\n|;&]|\\\n){{0,600}}?(?<=\s){option}{value}"


def _operand_of(command: str, before: int) -> str:
    """The operand that follows this many others."""
    switches = r"(?:-C ?\d{1,2} |-[\w-]{1,20}+ ){0,6}+"
    operand = r"""(?:"[^"\n]{1,200}+" |'[^'\n]{1,200}+' |[^\s|;&]{1,200}+ )"""
    return rf"{command} {switches}{operand}{{{before}}}{_VALUE}"


_USER_AND_PASSWORD = rf"""(?:"[^\s:"]{{0,99}}:([^"\n]+)"|'[^\s:']{{0,99}}:([^'\n]+)'|[^\s:]{{0,99}}:{_BARE})"""
_SCHEME = "(?:(?:bearer|basic|token|bot|apikey|negotiate) +)?"
_COOKIES = r"""[\w.-]{1,60}=([^\s;"'\\]++(?:; ?[\w.-]{1,60}=[^\s;"'\\]*+)*+)"""
_MYSQL = "mysql(?:dump|admin|sh)?|mariadb(?:-dump)?"
_LOGINS = "(?:docker|podman|az|oc|registry|skopeo|cf) login|mongo(?:sh|dump|restore)|twine upload|cqlsh|-keychain"
_CAPITAL_P = "zip|sqlcmd|ipmitool|mosquitto_[ps]ub"
_HTPASSWD = r"htpasswd(?=[ \w-]{0,30}? -[a-zA-Z]{0,5}b)"
_TO_STDOUT = r"[ \w-]{0,30}? -[a-zA-Z]{0,5}n[a-zA-Z]{0,5} "
_READS_ONE = r"(?:sudo -S|(?:sudo )?passwd |gh secret set|[^\n|]{0,200}--(?:password-stdin|with-token))"
_SESSION = r"sess(?:ion)?_?id|_session|connect\.sid"
_ARGUMENT = r"""(?:"[^"\n]{1,200}+"|'[^'\n]{1,200}+'|[\w.]{1,60}+), ?"""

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
    (("appid=", "?code=", "&code="), r"(?i)[?&](?:appid|code)=([\w%+/=.~-]{16,})", is_generated),
    ((".io/v3/", ".com/v2/"), r"(?:infura\.io/v3|alchemy\.com/v2)/([\w-]{20,})", is_literal),
    (("hooks.slack.com",), r"hooks\.slack\.com/(?:services|workflows|triggers)/([\w/]{20,})", is_literal),
    (("/api/webhooks/", "/bot/v2/hook/"), r"/(?:api/webhooks/\d{5,30}|bot/v2/hook)/([\w-]{30,})", is_literal),
    ((":aa",), r":(?<=\d{8}:)(AA[\w-]{30,})", is_literal),  # Telegram
)
_HEADERS = (
    (("authorization",), rf"(?i)authorization{_ASSIGN}{_QUOTE}{_SCHEME}([\w+/=.~:-]{{6,}})", is_unlike_a_word),
    (("authorization",), rf"(?i)authorization{_ASSIGN}{_QUOTE}(?:basic|bearer) ([a-z]{{8,}}+)(?![ \w-])", is_literal),
    (("bearer ",), r"(?i)bearer ([\w+/=.~-]{12,})", is_random),
    (("cookie",), rf"(?i)cookie{_QUOTE}(?: =|[:= ]){_GAP}{_QUOTE}{_COOKIES}", is_cookie),
    (("curl ",), _option_of("curl", rf"(?:-[a-zA-Z]{{0,4}}b ?|--cookie[ =]){_QUOTE}", _COOKIES), is_cookie),
    (("sessid", "sessionid", "_session", ".sid"), rf"(?i)(?:{_SESSION}){_ASSIGN}{_VALUE}", is_generated),
    (("\ttrue\t", "\tfalse\t"), r"\t(?:TRUE|FALSE)\t\d{1,12}\t\S{1,99}+\t(\S++)", is_random),  # a cookie jar
)
_OPTIONS = (
    (("mysql", "mariadb"), _option_of(_MYSQL, r"-p(?!\d+:\d)"), is_literal),
    (("sshpass",), rf"sshpass {_GAP}-p{_GAP}{_VALUE}", is_option_value),
    ((" login ", "mongo", "twine ", "cqlsh", "-keychain"), _option_of(_LOGINS, "-p +"), is_option_value),
    (("redis-cli",), _option_of("redis-cli", "-a +"), is_option_value),
    (("zip ", "sqlcmd", "ipmitool", "mosquitto_"), _option_of(_CAPITAL_P, "-P +"), is_option_value),
    (("7z ", "7za ", "rar "), _option_of(r"\b(?:7za?|(?:un)?rar)", "-h?p"), is_literal),
    (("ssh-keygen",), _option_of("ssh-keygen", "-[NP] +"), is_option_value),
    (("ldap",), _option_of("ldap[a-z]{3,6}", "-w +"), is_option_value),
    (("openssl ",), _option_of("openssl (?:enc|aes[\\w-]{0,9})", "-[kK] +"), is_option_value),
    (("smbclient",), _option_of("smbclient", rf"(?:-U ?|--user=){_QUOTE}[^\s%]{{1,99}}+%", _BARE), is_literal),
    (("lftp ",), _option_of("lftp", rf"-u {_QUOTE}[^\s,]{{1,99}}+,", _BARE), is_literal),
    (("freerdp",), _option_of("freerdp3?", "/p:"), is_literal),
    (("sqlplus ", "pdp "), r"(?:sqlplus|(?:ex|im)pdp) (?:-\w{1,9} )?\w{1,60}+/([^\s@]{1,99}+)", is_literal),
    (("http -a", "https -a", "xh -a", "--auth "), _option_of(r"\b(?:https?|xh)", "(?:-a |--auth[ =])", _USER_AND_PASSWORD), is_literal),
    (("curl ",), _option_of("curl", "(?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =])", _USER_AND_PASSWORD), is_literal),
    (("gh secret",), _option_of("gh secret set", "(?:-b|--body)[ =]"), is_literal),
    (("chpasswd",), r""":([^\s:"']{1,200}+)["']? ?\| ?(?:sudo )?chpasswd""", is_literal),
    (("chpasswd",), rf"chpasswd ?<<< ?{_USER_AND_PASSWORD}", is_literal),
    (("securestring",), rf"ConvertTo-SecureString (?:-String )?(?:{_QUOTED})", is_literal),
    (("pass:",), rf"-pass(?:in|out|word)? pass:{_VALUE}", is_literal),
    (_PIPE_CLUES, rf"(?:echo(?: -n)?|printf(?: {_QUOTE}%s(?:\\n)?{_QUOTE})?) {_VALUE} ?\| ?{_READS_ONE}", is_literal),
    (("<<<",), _option_of("sudo -S|--password-stdin|--with-token", "<<< ?"), is_literal),
    (
        ("-pass", "--pw", "-secret", "-token", "-key", "-apikey", "-storepass"),
        rf"-(?:-(?!no-|ask-)(?:[a-z]{{1,20}}-){{0,3}}(?:pass|pw|{_NAME})|storepass|keypass|(?<=\s-)password)"
        rf"(?:=| +){_VALUE}",
        is_option_value,
    ),
)
_OPERANDS = (
    (("htpasswd -",), _operand_of(f"{_HTPASSWD}(?={_TO_STDOUT})", 1), is_operand),
    (("htpasswd -",), _operand_of(f"{_HTPASSWD}(?!{_TO_STDOUT})", 2), is_operand),
    (("openssl passwd",), _operand_of(r"openssl passwd(?: -\w{1,4})?+(?: -salt \S{1,40})?+(?! -in )", 0), is_operand),
    (
        ("rabbitmqctl", "wpa_passphrase", "net user "),
        _operand_of("(?:rabbitmqctl (?:add_user|change_password|authenticate_user)|wpa_passphrase|net user)", 1),
        is_operand,
    ),
    (("mysqladmin", "nmcli "), _option_of("mysqladmin|nmcli", r"(?:password|wifi-sec\.psk) "), is_operand),
    (("vault login ",), rf"vault login (?!-|\w+=){_VALUE}", is_random),
    (("> auth ",), rf"(?i)\d(?:\])?> auth (?:\S{{1,60}}+ )?{_VALUE}", is_literal),  # at the prompt of redis-cli
    (
        ("_password ", "_secret ", "_token ", "_key ", "env password ", "setx "),
        rf"\b(?:ENV|setx|setenv|set -[a-zA-Z]{{1,3}}) [A-Z_]{{0,40}}(?:PASSWORD|SECRET|TOKEN|API_KEY) {_VALUE}",
        is_operand,
    ),
)
_ASSIGNMENTS = (
    (("identified ",), r"(?i)identified (?:with \w{1,40} )?by '([^'\n]{1,200})'", is_literal),
    (("word>", "secret>", "token>", "key>"), rf"(?i){_NAME}>([^<\n]{{1,500}}+)</", is_literal),
    (
        _BLOCK_CLUES,  # its first line is indented further than the name, and the others as far as the first
        rf"(?im)^([+-]?[ \t]*+)[\w .-]{{0,60}}?{_NAME}{_SUFFIX}: [|>][\d+-]{{0,2}}(?: +#.*)?(?:[ \t\r]*+\n)++"
        r"(\1[ \t]++)(\S.*+(?:\n(?:[ \t\r]*+\n)*+\2.*+)*+)",
        is_block,
    ),
    (_BLOCK_CLUES, rf"(?i){_NAME}: [|>][+-]?\\n {{1,40}}+{_BARE}", is_literal),  # the same within a string
    (("password:\n", "password:\r"), r"(?im)password:\r?\n[ \t]++([^\s:]{1,200}+)\r?$", is_operand),
    (
        _DEFAULT_CLUES,
        rf"(?:PASSWORD|SECRET|TOKEN|API_KEY)(?::-([^\s{{}}]{{1,200}}+)\}}| (?:\|\||\?\?) (?:{_QUOTED}))",
        is_literal,
    ),
    (_NAME_CLUES, rf"(?i)(?<!/){_NAME}{_SUFFIX}{_ASSIGN}(?:`|String::from\(|b(?=['\"]))?{_VALUE}", is_assigned),
    (_SHORT_CLUES, rf"(?i)(?:{_SHORT_NAME}){_ASSIGN}{_VALUE}", is_assigned),
    (("_key=", "_key:", '_key"', "_key ="), rf"_KEY{_QUOTE}{_GAP}[=:]{_GAP}{_VALUE}", is_random),
    (_KEY_CLUES, rf"(?i)key{_KEPT_SECRET}(?:{_KEY_OF_ANY_NAME}){_VALUE}", is_generated),
    (("_salt", "_pat=", "sonar.login", "configjson"), rf"(?:{_ODD_NAMES}){_ASSIGN}{_VALUE}", is_random),
    (("psk=",), rf"\bpsk={_VALUE}", is_literal),
    (_DIRECTIVES, rf"(?m)^{_GAP}(?:{'|'.join(_DIRECTIVES)}){_GAP}{_VALUE}", is_operand),
    (("set password",), r"(?i)set password (?:for \S{1,99}+ )?= ?(?:password\()?'([^'\n]{1,200}+)'", is_literal),
    (("identified by",), rf"IDENTIFIED BY (?!PASSWORD|RANDOM|')(?:{_QUOTED}|([\w#$!@-]{{1,99}}+))", is_operand),
    (
        ("password:", "passwort:", "passphrase:", "password =", "passwd:"),  # a plain word, alone on its line
        rf"(?im)^[\w \t.*-]{{0,40}}?(?<![a-z] )(?:{_PASSWORD})(?::\**| =) +([a-z-]{{4,100}}+)(?= +#|\r?$)",
        is_literal,
    ),
    (_CALL_CLUES, rf"""(?i)(?:password|secret|token|api[_-]?key)["'], ?(?:{_QUOTED})\)""", is_unlike_a_word),
    (_CALL_CLUES, rf"""(?:_PASSWORD|#password)["'], ?(?:{_QUOTED})\)""", is_plain_password),
    (("password(",), rf"(?i)(?:set_?|with_?|\.)password\((?:{_QUOTED})\)", is_literal),
    (
        ("auth=(", "auth(", "login(", "getconnection(", "credential("),
        rf"(?:auth=|BasicAuth|DigestAuth|\.login|getConnection|NetworkCredential)\((?:{_ARGUMENT}){{1,2}}(?:{_QUOTED})\)",
        is_literal,
    ),
    (('" value=',), rf"""(?i){_NAME}" value="([^"\n]{{1,500}}+)\"""", is_literal),
    (
        ('variable "',),
        rf"""variable "\w{{0,40}}(?:password|secret|token|_key)" \{{[^{{}}]{{0,300}}?default += (?:{_QUOTED})""",
        is_literal,
    ),
    (
        ("password |", "secret |", "token |", "key |"),
        rf"(?i){_NAME} \| {{1,40}}+`?([^\s|`]{{1,200}}+)`? {{1,40}}+\|",
        is_unlike_a_word,
    ),
    ((":5432:", ":*:"), r"(?m)^[\w.*-]{1,99}+:(?:5432|\*):[\w*-]{1,63}+:[\w*-]{1,63}+:(\S++)", is_literal),  # .pgpass
    (("value:", 'value"'), rf"(?i){_NAME}{_QUOTE},?\s{{1,60}}+{_QUOTE}value{_QUOTE}: ?{_VALUE}", is_literal),
)
_SENTENCES = (
    (("the password", "my password", "als passwort", "为密码"), rf"(?i){_BEFORE_ITS_NAME}", is_unlike_a_word),
    (("password is",), rf"(?i)password is(?:n't| not) [^\s,]{{1,99}}+, it(?:'s| is) {_TOLD}", is_unlike_a_word),
    (_LOGIN_CLUES, rf"(?i){_LOGIN_PAIR}{_BARE}", is_unlike_a_word),
    (
        (*_NAME_CLUES, " pw ", "pw is ", " pass is ", " key is ", "requirepass"),
        rf"(?i)(?<!/)(?:{_NAME}|\bpw|\b(?:pass|key)(?= is )|requirepass)"
        rf"(?:{_OWNER}(?::| {_VERB}:?)| {_VERB}:?|'s)?[ \t]+"
        rf"(?!{_NAME}\b|[\w-]{{1,30}}=[^=\s]){_TOLD}",
        is_told,
    ),
    (("password is generated",), r"password is generated for \S{1,99}: (\S++)", is_literal),  # MySQL's first start
    (_PLAIN_CLUES, rf"(?im)(?=[aceklmprstuwz_][aehinoprsuw])(?:{_INTRODUCED})(?: |(?<= ))([a-zäöüß]{{4,40}}+){_GOES_ON}", is_plain_password),
    (
        ("密码", "密碼", "口令", "密钥", "秘钥", "密鑰", "令牌", "token是", "token 是", "key是", "key 是"),
        rf"(?i)(?:密[码碼]|口令|[密秘][钥鑰]|令牌|(?:token|key)(?= ?是)) ?{_CHINESE_VERB}[ :：=]{{0,3}}{_TOLD}",
        is_told,
    ),
)
PLACES = (*_URLS, *_HEADERS, *_OPTIONS, *_OPERANDS, *_ASSIGNMENTS, *_SENTENCES)


def _by_common_part(clues: set[str]) -> dict[str, set[str]]:
    """One search for "key" rules out dozens of clues. Those that share nothing stand under ""."""
    groups = {}
    for part in ("passw", "pass", "key", "secret", "token", "auth", "pw", "sess", "cred", "log", ""):
        groups[part] = {clue for clue in clues if part in clue}
        clues = clues - groups[part]
    return groups


CLUES = _by_common_part({clue for clues, _, _ in PLACES for clue in clues})
