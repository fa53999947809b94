"""The places of secrets in URLs, headers and command lines."""

from scars.privacy.secret_syntax import ASSIGN, BARE, GAP, NAME, QUOTE, QUOTED, VALUE
from scars.privacy.secret_values import (
    is_cookie,
    is_generated,
    is_literal,
    is_operand,
    is_option_value,
    is_random,
    is_unlike_a_word,
)

_PIPE_CLUES = ("sudo -s", "-stdin", "passwd ", "secret", "with-token")


def _option_of(programs: str, option: str, value: str = VALUE) -> str:
    """Its arguments are scanned up to the next mention of the program, so no text is scanned twice."""
    return rf"(?:{programs})(?=[ \t])(?:(?!{programs})[^\n|;&]|\\\n){{0,600}}?(?<=\s){option}{value}"


def _operand_of(command: str, before: int) -> str:
    """The operand that follows this many others."""
    switches = r"(?:-C ?\d{1,2} |-[\w-]{1,20}+ ){0,6}+"
    operand = r"""(?:"[^"\n]{1,200}+" |'[^'\n]{1,200}+' |[^\s|;&]{1,200}+ )"""
    return rf"{command} {switches}{operand}{{{before}}}{VALUE}"


_USER_AND_PASSWORD = rf"""(?:"[^\s:"]{{0,99}}:([^"\n]+)"|'[^\s:']{{0,99}}:([^'\n]+)'|[^\s:]{{0,99}}:{BARE})"""
_SCHEME = "(?:(?:bearer|basic|token|bot|apikey|negotiate) +)?"
_COOKIES = r"""[\w.-]{1,60}=([^\s;"'\\]++(?:; ?[\w.-]{1,60}=[^\s;"'\\]*+)*+)"""
_MYSQL = "mysql(?:dump|admin|sh)?|mariadb(?:-dump)?"
_LOGINS = "(?:docker|podman|az|oc|registry|skopeo|cf) login|mongo(?:sh|dump|restore)|twine upload|cqlsh|-keychain"
_CAPITAL_P = "zip|sqlcmd|ipmitool|mosquitto_[ps]ub"
_HTPASSWD = r"htpasswd(?=[ \w-]{0,30}? -[a-zA-Z]{0,5}b)"
_TO_STDOUT = r"[ \w-]{0,30}? -[a-zA-Z]{0,5}n[a-zA-Z]{0,5} "
_READS_ONE = r"(?:sudo -S|(?:sudo )?passwd |[^\n|]{0,200}(?:--password-stdin|--with-token| secrets? ))"
# Whatever is handed to a store of secrets is one.
_STORES = r"put-parameter|[ -]secrets?(?:-value| set| create| put| add| generic)?"
_STORED_VALUE = r"(?:--(?:value|secret-string|secret-binary)[ =]|--from-literal[ =][\w.-]{1,99}+=)"
_PUTS_A_SECRET = r"\bsecrets?[ :](?:set|put|add|create)"
_SESSION = r"sess(?:ion)?_?id|_session|connect\.sid"

URLS = (
    (("@",), r"""://[\w.-]{1,99}+:(?!\d{1,5}/)([^\s"'<>@/]{1,99}+@[^\s"'<>,;]{1,99})@[\w.-]""", is_literal),  # a raw @
    (("jdbc:oracle",), r"jdbc:oracle:\w{1,9}:\w{1,60}+/([^\s@]{1,99}+)@", is_literal),
    (("@",), r"""://[^\s/:@"'<>]{0,200}+:([^\s/"'<>]{1,2000})@(?=[\w\[$<{])""", is_literal),
    (("@",), r"://[\w.-]{1,99}+:(?!\d{1,5}/)([\w%+=]{1,99}+/[\w%+=/]{1,99}+)@", is_literal),  # unescaped base64
    (("@",), r"://([\w-]{20,2000}+)(?::x-oauth-basic|:)?@", is_random),
    (("@tcp(",), r""":([^\s:"']{1,200})@tcp\(""", is_literal),
    (
        ("sig=", "signature=", "?key=", "&key="),
        r"(?i)[?&](?:sig|[\w-]{0,10}signature|key)=([\w%+/=.~-]{16,})",
        is_random,
    ),
    (("?secret=", "&secret="), r"[?&]secret=([A-Z2-7]{16,})", is_literal),  # the seed of one-time codes
    (("appid=", "?code=", "&code="), r"(?i)[?&](?:appid|code)=([\w%+/=.~-]{16,})", is_generated),
    ((".io/v3/", ".com/v2/"), r"(?:infura\.io/v3|alchemy\.com/v2)/([\w-]{20,})", is_literal),
    (("hooks.slack.com",), r"hooks\.slack\.com/(?:services|workflows|triggers)/([\w/]{20,})", is_literal),
    (("/api/webhooks/", "/bot/v2/hook/"), r"/(?:api/webhooks/\d{5,30}|bot/v2/hook)/([\w-]{30,})", is_literal),
    ((":aa",), r":(?<=\d{8}:)(AA[\w-]{30,})", is_literal),  # Telegram
)
HEADERS = (
    (("authorization",), rf"(?i)authorization{ASSIGN}{QUOTE}{_SCHEME}([\w+/=.~:-]{{6,}})", is_unlike_a_word),
    (("authorization",), rf"(?i)authorization{ASSIGN}{QUOTE}(?:basic|bearer) ([a-z]{{8,}}+)(?![ \w-])", is_literal),
    (("bearer ",), r"(?i)bearer ([\w+/=.~-]{12,})", is_random),
    (("cookie",), rf"(?i)cookie{QUOTE}(?: =|[:= ]){GAP}{QUOTE}{_COOKIES}", is_cookie),
    (("curl ",), _option_of("curl", rf"(?:-[a-zA-Z]{{0,4}}b ?|--cookie[ =]){QUOTE}", _COOKIES), is_cookie),
    (("sessid", "sessionid", "_session", ".sid"), rf"(?i)(?:{_SESSION}){ASSIGN}{VALUE}", is_generated),
    (("\ttrue\t", "\tfalse\t"), r"\t(?:TRUE|FALSE)\t\d{1,12}\t\S{1,99}+\t(\S++)", is_random),  # a cookie jar
)
OPTIONS = (
    (("mysql", "mariadb"), _option_of(_MYSQL, r"-p(?!\d+:\d)"), is_literal),
    (("sshpass",), rf"sshpass {GAP}-p{GAP}{VALUE}", is_option_value),
    ((" login ", "mongo", "twine ", "cqlsh", "-keychain"), _option_of(_LOGINS, "-p +"), is_option_value),
    (("redis-cli",), _option_of("redis-cli", "-a +"), is_option_value),
    (("zip ", "sqlcmd", "ipmitool", "mosquitto_"), _option_of(_CAPITAL_P, "-P +"), is_option_value),
    (("7z ", "7za ", "rar "), _option_of(r"\b(?:7za?|(?:un)?rar)", "-h?p"), is_literal),
    (("ssh-keygen",), _option_of("ssh-keygen", "-[NP] +"), is_option_value),
    (("ldap",), _option_of("ldap[a-z]{3,6}", "-w +"), is_option_value),
    (("openssl ",), _option_of("openssl (?:enc|aes[\\w-]{0,9})", "-[kK] +"), is_option_value),
    (("smbclient",), _option_of("smbclient", rf"(?:-U ?|--user=){QUOTE}[^\s%]{{1,99}}+%", BARE), is_literal),
    (("lftp ",), _option_of("lftp", rf"-u {QUOTE}[^\s,]{{1,99}}+,", BARE), is_literal),
    (("freerdp",), _option_of("freerdp3?", "/p:"), is_literal),
    (("sqlplus ", "pdp "), r"(?:sqlplus|(?:ex|im)pdp) (?:-\w{1,9} )?\w{1,60}+/([^\s@]{1,99}+)", is_literal),
    (
        ("http -a", "https -a", "xh -a", "--auth "),
        _option_of(r"\b(?:https?|xh)", "(?:-a |--auth[ =])", _USER_AND_PASSWORD),
        is_literal,
    ),
    (("curl ",), _option_of("curl", "(?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =])", _USER_AND_PASSWORD), is_literal),
    (("gh secret",), _option_of("gh secret set", "(?:-b|--body)[ =]"), is_literal),
    (("--value", "--secret-", "--from-literal"), _option_of(_STORES, _STORED_VALUE), is_option_value),
    (("secret",), _option_of(_PUTS_A_SECRET, "<<< ?"), is_literal),
    (("secret",), _option_of(_PUTS_A_SECRET, r"[A-Z][A-Z\d_]{1,60}+=(?!\[REDACTED)"), is_literal),
    (("snmp",), _option_of("snmp(?:bulk)?(?:walk|get|set)", "-[cAX] +"), is_option_value),
    (("chpasswd",), r""":([^\s:"']{1,200}+)["']? ?\| ?(?:sudo )?chpasswd""", is_literal),
    (("chpasswd",), rf"chpasswd ?<<< ?{_USER_AND_PASSWORD}", is_literal),
    (("securestring",), rf"ConvertTo-SecureString (?:-String )?(?:{QUOTED})", is_literal),
    (("pass:",), rf"-pass(?:in|out|word)? pass:{VALUE}", is_literal),
    (_PIPE_CLUES, rf"(?:echo(?: -n)?|printf(?: {QUOTE}%s(?:\\n)?{QUOTE})?) {VALUE} ?\| ?{_READS_ONE}", is_literal),
    (("<<<",), _option_of("sudo -S|--password-stdin|--with-token", "<<< ?"), is_literal),
    (
        ("-pass", "--pw", "-secret", "-token", "-key", "-apikey", "-storepass"),
        rf"-(?:-(?!no-|ask-)(?:[a-z]{{1,20}}-){{0,3}}(?:pass|pw|{NAME})|storepass|keypass|(?<=\s-)password)"
        rf"(?:=| +){VALUE}",
        is_option_value,
    ),
)
OPERANDS = (
    (("htpasswd -",), _operand_of(f"{_HTPASSWD}(?={_TO_STDOUT})", 1), is_operand),
    (("htpasswd -",), _operand_of(f"{_HTPASSWD}(?!{_TO_STDOUT})", 2), is_operand),
    (("openssl passwd",), _operand_of(r"openssl passwd(?: -\w{1,4})?+(?: -salt \S{1,40})?+(?! -in )", 0), is_operand),
    (
        ("rabbitmqctl", "wpa_passphrase", "net user "),
        _operand_of("(?:rabbitmqctl (?:add_user|change_password|authenticate_user)|wpa_passphrase|net user)", 1),
        is_operand,
    ),
    (("mysqladmin", "nmcli "), _option_of("mysqladmin|nmcli", r"(?:password|wifi-sec\.psk) "), is_operand),
    (("secret",), rf"{_PUTS_A_SECRET} (?:[A-Z][A-Z\d_]{{1,60}}+|\w{{1,30}}+:[\w:]{{1,60}}+) {VALUE}", is_operand),
    (("mc alias set ",), _operand_of("mc alias set", 3), is_operand),
    (("vault login ",), rf"vault login (?!-|\w+=){VALUE}", is_random),
    (("> auth ",), rf"(?i)\d(?:\])?> auth (?:\S{{1,60}}+ )?{VALUE}", is_literal),  # at the prompt of redis-cli
    (
        ("_password ", "_secret ", "_token ", "_key ", "env password ", "setx "),
        rf"\b(?:ENV|setx|setenv|set -[a-zA-Z]{{1,3}}) [A-Z_]{{0,40}}(?:PASSWORD|SECRET|TOKEN|API_KEY) {VALUE}",
        is_operand,
    ),
)
