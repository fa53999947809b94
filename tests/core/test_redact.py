"""Every secret here is made up, and put together at run time so that no scanner takes it for real."""

import json
import random
import string
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scars.core.redact import redact

MARK = "[REDACTED]"
HEX = "0123456789abcdef"
UPPER = string.ascii_uppercase + string.digits


def noise(length, alphabet=string.ascii_letters + string.digits):
    return "".join(random.Random(length).choices(alphabet, k=length))


TOKENS = [
    *(prefix + noise(36) for prefix in ("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "npm_", "hf_", "gsk_", "xai-", "r8_")),
    *(prefix + noise(48) for prefix in ("sk-", "sk-proj-", "sk-ant-api03-", "pplx-", "lin_api_", "ntn_", "hvs.")),
    *(prefix + noise(24) for prefix in ("sk_live_", "sk_test_", "rk_live_", "whsec_", "glpat-", "GOCSPX-", "LTAI")),
    *(prefix + noise(60) for prefix in ("github_pat_11", "pypi-AgE", "ya29.", "ATATT3x", "dckr_pat_", "dp.st.dev.")),
    *(prefix + noise(32, HEX) for prefix in ("sk-", "shpat_", "dapi", "SK")),
    *(prefix + noise(64, HEX) for prefix in ("dop_v1_", "sbp_", "rubygems_", "sntryu_")),
    *(prefix + noise(16, UPPER) for prefix in ("AKIA", "ASIA")),
    *(f"xox{kind}-{noise(12, string.digits)}-{noise(24)}" for kind in "bp"),
    "AIza" + noise(35),
    "AKID" + noise(32),
    f"SG.{noise(22)}.{noise(43)}",
    f"eyJ{noise(30)}.eyJ{noise(50)}.{noise(43)}",
    "AGE-SECRET-KEY-1" + noise(58, UPPER),
    "$2b$12$" + noise(53),
]

# The secret goes where the § is.
PASSWORD_PLACES = """
psql postgres://app:§@db.internal:5432/shop
redis://:§@cache:6379/0
git clone https://ci:§@git.example.com/a/b.git
app:§@tcp(db:3306)/shop
jdbc:postgresql://db/shop?user=app&password=§&ssl=true
Server=db;User Id=sa;Password=§;Encrypt=true
deploy --password § --verbose
deploy --db-password=§
deploy --password '§'
mysql -h db -u root -p§ shop
mysqldump -uroot -p'§' shop
sshpass -p § ssh box
curl -sS -u admin:§ https://example.com
curl --user "admin:§" https://example.com
docker login -u me -p § registry.example.com
redis-cli -h cache -a § ping
unzip -P § backup.zip
keytool -list -storepass §
openssl rsa -passin pass:§ -in a.pem
echo '§' | sudo -S reboot
echo § | docker login -u me --password-stdin
export DB_PASSWORD=§
PGPASSWORD=§ psql -h db
MYSQL_PWD="§" mysql
SMTP_PASS=§
DB_PASSWORD_REPLICA=§
JWT_SECRET=§
spring.datasource.password=§
password = "§"
password: str = "§"
connect(user="app", password="§")
{"user": "app", "password": "§", "port": 5432}
{\\"password\\": \\"§\\"}
'dbPassword' => '§',
  password: §
  POSTGRES_PASSWORD: § # local
<password>§</password>
{"name": "DB_PASSWORD", "value": "§"}
CREATE USER app IDENTIFIED BY '§';
ALTER ROLE app WITH PASSWORD '§';
no, the password is "§", try again
my password is §.
the password is §, not the old one
**Password:** §
Nein, das Passwort ist §.
Das Kennwort lautet „§“
不对，数据库密码是§，别再用旧的
密码：§
把密码改成 § 再试
""".strip().splitlines()

PROSE_PLACES = """
The password for the staging database is § and the user is app
log in as admin with password § please
I changed the password to `§`
the db password is now §
the staging password's §
my pass is §
log in with admin / §
the credentials are admin:§
machine example.com login me password §
Das Passwort für die Datenbank lautet §
Mein Datenbankpasswort ist jetzt §
""".strip().splitlines()

KEY_PLACES = """
curl -H "Authorization: Bearer §" https://example.com
Authorization: Basic §
{"Authorization": "token §"}
-H 'X-Api-Key: §'
PRIVATE-TOKEN: §
Cookie: session=§
https://§@github.com/a/b
https://example.com/v1?access_token=§&page=2
https://example.com/blob?sv=2024&sig=§
https://hooks.slack.com/services/§
https://discord.com/api/webhooks/1234567890/§
aws_secret_access_key = §
aws configure set aws_secret_access_key §
//registry.example.com/:_authToken=§
AccountName=shop;AccountKey=§;EndpointSuffix=example.com
MAILER_KEY=§
secret_key_base: §
apiKey: '§',
{"client_secret":"§"}
{"auth": "§"}
cli --token § list
cli --api-key=§
the API key is §
here is my token: §
Der API-Schlüssel ist §
我的密钥是§。
""".strip().splitlines()

HARMLESS = """
git revert 9fceb02d0ae598e95dc970b74767f19372d61af8 && git show 9fceb02
request 123e4567-e89b-12d3-a456-426614174000 failed
image@sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
/home/me/.ssh/id_ed25519 and /run/secrets/db_password and src/auth/token.py:42:7
src/auth/token:142:import os
PWD=/work/shop OLDPWD=/tmp
cat /etc/passwd:root
git clone git@github.com:a/b.git ssh://git@example.com:2222/a/b
http://localhost:8080/@scope/name
postgres://app:${DB_PASSWORD}@db/shop postgres://user:password@host/db postgres://app:<password>@db
export API_TOKEN=$CI_TOKEN DB_PASSWORD="${DB_PASSWORD:-}" GH_TOKEN=$(gh auth token)
token: ${{ secrets.GITHUB_TOKEN }}
password: "{{ vault_db_password }}"
API_KEY=your-api-key-here SECRET_KEY=<your secret> TOKEN=xxxxxxxx PASSWORD=******** DB_PASSWORD=...
OPENAI_API_KEY=sk-... ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
curl -H "Authorization: Bearer $TOKEN" -u "$USER:$PASS" https://example.com
password = os.environ["DB_PASSWORD"]
password = getpass()
token = response.json()["token"]
connect(user=user, password=password, token=access_token)
connect(password=db_password, authkey=authkey)
def login(user: str, password: str, token: Optional[str] = None):
if password == other: pass
max_tokens=4096 token_count: 123456789 PASSWORD_MIN_LENGTH=12 PASSWORD_FILE=/run/secrets/db
secretName: shop-tls-2024
secret: db-credentials-v2
pattern_key: auth.rotate_token_v2
CACHE_KEY=deps-linux-v2
idempotency_key: 123e4567-e89b-12d3-a456-426614174000
proxy_pass http://127.0.0.1:8080/;
proxy_pass backend:9000;
fastcgi_pass 127.0.0.1:9000;
--- PASS: TestLogin2 (0.00s)
tests: pass=120 fail=0
mysql -u root -p shop
mysql -P3306 -h db; mkdir -p build2
docker run --name mysql -p3306:3306 mysql:8
docker run -u 1000:1000 -p 8080:80 app
docker login --password-stdin -u me
docker build --secret id=npm,src=.npmrc .
psql --no-password shop
Never pass the --password flag on the command line
The password is wrong, and the token is expired.
The password is stored in 1Password.
The password is case-sensitive; the password must be 12 characters.
The password is 12-character minimum
Hash the password with argon2id, and the token is base64-encoded.
The token is ES256-signed
The password is in `DB_PASSWORD`; the password is `DB_PASSWORD` from the environment
reset the password 2026-01-02, bump token v1.22.333
The password is hardcoded. The password is plaintext. The password is nullable.
Wrong password: try again
FATAL: password authentication failed for user "app"
git@example.com: Permission denied (publickey,password).
SyntaxError: Unexpected token: '<'
Authorization: required for every route
fetch(url, {credentials: "include"})
task-queue-worker-deployment-7d9f8b6c5 and sk-learn-compatible-estimators
A file that starts with -----BEGIN RSA PRIVATE KEY----- must never be committed
ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl
Das Passwort ist falsch, das Passwort ist ungültig und das Token ist abgelaufen.
密码是错的，不要把密码写进代码，密码用bcrypt加密，密钥是从环境变量读取的
""".strip().splitlines()


def assert_hidden(template, secret):
    assert redact(template.replace("§", secret)) == template.replace("§", MARK)


@pytest.mark.parametrize("token", TOKENS, ids=lambda token: token[:8])
def test_known_tokens_go_wherever_they_stand(token):
    for template in ("§", "use § for that.", "(§)", "用§登录", "first\\n§", "a%3D§"):
        assert_hidden(template, token)


@pytest.mark.parametrize("template", PASSWORD_PLACES)
def test_passwords_go_and_their_surroundings_stay(template):
    for password in ("hunter2", "Tr0ub4dor!x", "p@ss-w0rd", "839201", "swordfish", "Grün3Wiese"):
        assert_hidden(template, password)


@pytest.mark.parametrize("template", PROSE_PLACES)
def test_passwords_told_in_passing_go(template):
    for password in ("hunter2", "Tr0ub4dor&3", "Winter-2026"):
        assert_hidden(template, password)


@pytest.mark.parametrize("template", KEY_PLACES)
def test_keys_of_no_known_shape_go(template):
    for key in (noise(40), noise(32, HEX), noise(33, string.ascii_letters)):
        assert_hidden(template, key)


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ('password = "§"', "correct horse battery staple"),
        ("the passphrase is §", "correct-horse-battery-staple"),
        ("DB_PASSWORD=§ make", "a(b)c#d;e%f^g"),
        ("the admin password is § and it stays", "correcthorsebattery"),
        ("postgres://app:§@db/shop", "ab3/cd+9"),
        ("Authorization: Basic §", "dXNlcjpwYXNz"),
        ('"api_key": "§"', "abcdefghij"),
        ("x-api-key: §", "abcd-efgh-1234-5678"),
        ("export token=§", "abc123"),
        ("DB_PASSWORD='§'", "$ecr3tPass"),
        ('{"password": "§"}', 'a\\"b3'),
        ("API_KEY=§", "123e4567-e89b-12d3-a456-426614174000"),
        ("AWS_SECRET_ACCESS_KEY=§", f"/{noise(19, string.ascii_letters)}/{noise(18)}+"),
        ("mysql -h db \\\n  -p§", "hunter2"),
        ("- name: DB_PASSWORD\n  value: §\n", "hunter2"),
        ("a: 1\r\npassword: §\r\n", "swordfish"),
    ],
)
def test_awkward_values_go_whole(template, secret):
    assert_hidden(template, secret)


@pytest.mark.parametrize("kind", ["", "RSA ", "EC ", "OPENSSH ", "ENCRYPTED "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\n    "])
def test_private_keys_go_line_by_line(kind, line_end):
    begin, end = (f"-----{word} {kind}PRIVATE KEY-----" for word in ("BEGIN", "END"))
    key = line_end.join([begin, noise(64), noise(63), "Qw==", end, "kept"])
    assert redact(key) == line_end.join([begin, MARK, MARK, MARK, end, "kept"])
    assert noise(63) not in redact(json.dumps(key))
    assert redact(line_end.join([begin, noise(64), "so it was cut"])) == line_end.join([begin, MARK, "so it was cut"])


@pytest.mark.parametrize("text", HARMLESS)
def test_what_is_no_secret_stays(text):
    assert redact(text) == text


PIECES = sorted({piece for line in PASSWORD_PLACES + KEY_PLACES for piece in line.split("§")})
FRAGMENTS = st.sampled_from([*PIECES, *TOKENS[::6], MARK, "hunter2", *"\n\r\"' \\\u2028\udc80"]) | st.text(max_size=4)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(FRAGMENTS, max_size=10).map("".join))
def test_it_settles_at_once_and_keeps_every_line(text):
    clean = redact(text)
    assert redact(clean) == clean
    assert len(clean.splitlines()) == len(text.splitlines())
    assert clean.count("\n") == text.count("\n")


def test_long_repeats_do_not_hide_a_secret_after_them():
    # A pattern that backtracked over these would not finish.
    units = ("eyJ", "sk-", "token=", "://a:", "curl ", 'password="', "密码", " ", "a")
    text = "\n".join(unit * 10_000 for unit in units)
    assert redact(f"{text}\nDB_PASSWORD=hunter2").endswith(f"\nDB_PASSWORD={MARK}")


def test_a_long_log_loses_its_secrets_only():
    entry = "GET /orders 200 12ms\nmysql -h db \\\n-p§\n- name: API_TOKEN\n  value: §\n"
    assert_hidden(entry * 300, "hunter2")


def test_ordinary_text_compiles_no_pattern():
    program = (
        "import re; re.compile = re.sub = re.finditer = None\n"
        "from scars.core.redact import redact\n"
        "print(redact('keywords: the tests pass, says the author; pattern_key: a.b'))"
    )
    assert "tests pass" in subprocess.check_output([sys.executable, "-c", program], text=True)
