"""The places of secrets in settings, code and sentences."""

from scars.privacy.secret_syntax import ASSIGN, BARE, GAP, NAME, PASSWORD, QUOTE, QUOTED, VALUE
from scars.privacy.secret_values import (
    is_assigned,
    is_block,
    is_card_number,
    is_generated,
    is_literal,
    is_loose_words,
    is_operand,
    is_plain_password,
    is_random,
    is_stated,
    is_unlike_a_word,
)

_STATED = rf"(?:{QUOTED}|[“„「‘]([^“„「‘”」’\n]{{1,200}}+)[“”」’]|`([^`\n]{{1,200}}+)`|(?:\*\*)?{BARE})"
_SHORT_NAME = r"""[_.](?:pass|pwd?|auth)|\bpwd?|["'](?:auth|pass)|(?-i:\bpass(?==[A-Za-z]|: ))"""
# DB_PASSWORD_REPLICA is a password; PASSWORD_FILE and TOKEN_TTL are about one.
_ABOUT = "file|path|dir|ur[il]|name|id|arn|type|len|m[ai][xn]|ttl|exp|time|count|limit|env|var|head|field|re[gqs]|polic"
_SUFFIX = rf"(?:\d{{1,2}}|(?-i:_(?!(?i:{_ABOUT}))[A-Z\d]{{1,12}})|_(?:base|value|prod|dev|test|staging|confirmation))?"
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
_KEY_OF_ANY_NAME = rf"(?<=[\w.-]key){ASSIGN}|(?<=the key): |(?:(?<=--key)|(?<=this key)|(?<=my key)| \d(?=:)):? "
# A plain word is a password only between words that introduce one and words that begin something else.
_INTRODUCED = (
    rf"(?:{PASSWORD}|\bpw)(?:{_OWNER})? (?:is|ist|lautet)(?: (?:now|still|just|actually|jetzt))?|password's"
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
_SHORT_CLUES = ("_pass", ".pass", "pass=", " pass: ", 'pass"', "pass'", "pwd", "pw=", "pw:", "_pw", "_auth", 'auth"')
_KEY_CLUES = ("key=", "key =", "key:", 'key"', "--key ", "this key ", "my key ", "unseal key ")
_PHRASE_CLUES = ("mnemonic", "seed", "phrase")
_PHRASE_NAME = "mnemonic|seed|(?:recovery|backup|secret|seed|mnemonic)[ _-]?phrase"  # of a wallet: twelve words or more
_CODE_CLUES = ("pin ", "pin:", "pin=", "cvv", "cvc", "otp", "backup code", "recovery code", "2fa code")
_CODE_NAME = r"(?-i:PIN)|(?:my|the) pin(?= is)|cv[vc]|t?otp|(?:backup|recovery|2fa) code"
_FOREIGN_PASSWORDS = ("contraseña", "mot de passe", "senha", "wachtwoord", "hasło", "пароль", "パスワード")
_ARGUMENT = r"""(?:"[^"\n]{1,200}+"|'[^'\n]{1,200}+'|[\w.]{1,60}+), ?"""
ASSIGNMENTS = (
    (("identified ",), r"(?i)identified (?:with \w{1,40} )?by '([^'\n]{1,200})'", is_literal),
    (("word>", "secret>", "token>", "key>"), rf"(?i){NAME}>([^<\n]{{1,500}}+)</", is_literal),
    (
        _BLOCK_CLUES,  # its first line is indented further than the name, and the others as far as the first
        rf"(?im)^([+-]?[ \t]*+)[\w .-]{{0,60}}?{NAME}{_SUFFIX}: [|>][\d+-]{{0,2}}(?: +#.*)?(?:[ \t\r]*+\n)++"
        r"(\1[ \t]++)(\S.*+(?:\n(?:[ \t\r]*+\n)*+\2.*+)*+)",
        is_block,
    ),
    (_BLOCK_CLUES, rf"(?i){NAME}: [|>][+-]?\\n {{1,40}}+{BARE}", is_literal),  # the same within a string
    (("password:\n", "password:\r"), r"(?im)password:\r?\n[ \t]++([^\s:]{1,200}+)\r?$", is_operand),
    (
        _DEFAULT_CLUES,
        rf"(?:PASSWORD|SECRET|TOKEN|API_KEY)(?::-([^\s{{}}]{{1,200}}+)\}}| (?:\|\||\?\?) (?:{QUOTED}))",
        is_literal,
    ),
    (_NAME_CLUES, rf"(?i)(?<!/){NAME}{_SUFFIX}{ASSIGN}(?:`|String::from\(|b(?=['\"]))?{VALUE}", is_assigned),
    (_SHORT_CLUES, rf"(?i)(?:{_SHORT_NAME}){ASSIGN}{VALUE}", is_assigned),
    (("_key=", "_key:", '_key"', "_key ="), rf"_KEY{QUOTE}{GAP}[=:]{GAP}{VALUE}", is_random),
    (_KEY_CLUES, rf"(?i)key{_KEPT_SECRET}(?:{_KEY_OF_ANY_NAME}){VALUE}", is_generated),
    (("_salt", "_pat=", "sonar.login", "configjson"), rf"(?:{_ODD_NAMES}){ASSIGN}{VALUE}", is_random),
    (
        _PHRASE_CLUES,
        rf"(?i)(?:{_PHRASE_NAME})(?:{ASSIGN}| is:? ){QUOTE}((?:[a-z]{{3,8}}+ ){{11,23}}[a-z]{{3,8}})",
        is_literal,
    ),
    (("psk=",), rf"\bpsk={VALUE}", is_literal),
    (_DIRECTIVES, rf"(?m)^{GAP}(?:{'|'.join(_DIRECTIVES)}){GAP}{VALUE}", is_operand),
    (("set password",), r"(?i)set password (?:for \S{1,99}+ )?= ?(?:password\()?'([^'\n]{1,200}+)'", is_literal),
    (("identified by",), rf"IDENTIFIED BY (?!PASSWORD|RANDOM|')(?:{QUOTED}|([\w#$!@-]{{1,99}}+))", is_operand),
    (
        ("password:", "passwort:", "passphrase:", "password =", "passwd:"),  # a plain word, alone on its line
        rf"(?im)^[\w \t.*-]{{0,40}}?(?<![a-z] )(?:{PASSWORD})(?::\**| =) +([a-z-]{{4,100}}+)(?= +#|\r?$)",
        is_literal,
    ),
    (_CALL_CLUES, rf"""(?i)(?:password|secret|token|api[_-]?key)["'], ?(?:{QUOTED})\)""", is_unlike_a_word),
    (_CALL_CLUES, rf"""(?:_PASSWORD|#password)["'], ?(?:{QUOTED})\)""", is_plain_password),
    (("password(",), rf"(?i)(?:set_?|with_?|\.)password\((?:{QUOTED})\)", is_literal),
    (
        ("auth=(", "auth(", "login(", "getconnection(", "credential("),
        rf"(?:auth=|BasicAuth|DigestAuth|\.login|getConnection|NetworkCredential)\((?:{_ARGUMENT}){{1,2}}(?:{QUOTED})\)",
        is_literal,
    ),
    (('" value=',), rf"""(?i){NAME}" value="([^"\n]{{1,500}}+)\"""", is_literal),
    (
        ('variable "',),
        rf"""variable "\w{{0,40}}(?:password|secret|token|_key)" \{{[^{{}}]{{0,300}}?default += (?:{QUOTED})""",
        is_literal,
    ),
    (
        ("password |", "secret |", "token |", "key |"),
        rf"(?i){NAME} \| {{1,40}}+`?([^\s|`]{{1,200}}+)`? {{1,40}}+\|",
        is_unlike_a_word,
    ),
    ((":5432:", ":*:"), r"(?<!\S)[\w.*-]{1,99}+:(?:5432|\*):[\w*-]{1,63}+:[\w*-]{1,63}+:(\S++)", is_literal),  # .pgpass
    (("value:", 'value"'), rf"(?i){NAME}{QUOTE},?\s{{1,60}}+{QUOTE}value{QUOTE}: ?{VALUE}", is_literal),
)
SENTENCES = (
    (("the password", "my password", "als passwort", "为密码"), rf"(?i){_BEFORE_ITS_NAME}", is_unlike_a_word),
    (("password is",), rf"(?i)password is(?:n't| not) [^\s,]{{1,99}}+, it(?:'s| is) {_STATED}", is_unlike_a_word),
    (_LOGIN_CLUES, rf"(?i){_LOGIN_PAIR}{BARE}", is_unlike_a_word),
    (
        (*_NAME_CLUES, " pw ", "pw is ", " pass is ", " key is ", "requirepass"),
        rf"(?i)(?<!/)(?:{NAME}|\bpw|\b(?:pass|key)(?= is )|requirepass)"
        rf"(?:{_OWNER}(?::| {_VERB}:?)| {_VERB}:?|'s)?[ \t]+"
        rf"(?!{NAME}\b|[\w-]{{1,30}}=[^=\s]){_STATED}",
        is_stated,
    ),
    (
        _CODE_CLUES,
        rf"(?i)\b(?:{_CODE_NAME})(?: is| ist| lautet|[:=]| =)? ?(\d{{3,8}}+(?:[ -]\d{{3,6}}+){{0,3}})\b",
        is_literal,
    ),
    (("card", "karte", "visa", "卡号"), r"(?<![\w.-])([3-6]\d{3}(?:[ -]?\d){11,12})(?![\w-])", is_card_number),
    (
        _FOREIGN_PASSWORDS,
        rf"(?i)(?:{'|'.join(_FOREIGN_PASSWORDS)})(?: ?[:=：は] ?| (?:es|est|è|é|is) ){_STATED}",
        is_operand,
    ),
    (("passphrase is",), r"(?i)passphrase is:? ((?:[a-z]{3,20}+ ){3,9}[a-z]{3,20}+)(?=[.,;]|\r?\n|$)", is_loose_words),
    (
        ("machine ",),
        rf"\bmachine \S{{1,99}}+\s{{1,9}}+login \S{{1,99}}+\s{{1,9}}+password {VALUE}",
        is_literal,
    ),  # .netrc
    (_LOGIN_CLUES, rf"(?i)(?:{_LOGIN_PAIR}(?<=\w:)|log ?in as [\w.@-]{{1,60}}+ / ){BARE}", is_operand),
    (("password is generated",), r"password is generated for \S{1,99}: (\S++)", is_literal),  # MySQL's first start
    (
        _PLAIN_CLUES,
        rf"(?im)(?=[aceklmprstuwz_][aehinoprsuw])(?:{_INTRODUCED})(?: |(?<= ))([a-zäöüß]{{4,40}}+){_GOES_ON}",
        is_plain_password,
    ),
    (
        ("密码", "密碼", "口令", "密钥", "秘钥", "密鑰", "令牌", "token是", "token 是", "key是", "key 是"),
        rf"(?i)(?:密[码碼]|口令|[密秘][钥鑰]|令牌|(?:token|key)(?= ?是)) ?{_CHINESE_VERB}[ :：=]{{0,3}}{_STATED}",
        is_stated,
    ),
)
