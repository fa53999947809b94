"""Every secret here is made up, and put together at run time so that no scanner takes it for real."""

import json
import random
import string
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scars.privacy.redact import redact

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


def lines_of(name):
    lines = (Path(__file__).parents[1] / f"fixtures/redact/{name}.txt").read_text("utf-8").splitlines()
    return [line.replace("⏎", "\n") for line in lines]


# The secret goes where the § is.
PASSWORD_PLACES = lines_of("password_places")
PROSE_PLACES = lines_of("prose_places")
PLAIN_WORD_PLACES = lines_of("plain_word_places")
KEY_PLACES = lines_of("key_places")
HARMLESS = lines_of("harmless")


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


@pytest.mark.parametrize("template", PLAIN_WORD_PLACES)
def test_a_plain_word_goes_in_mid_sentence(template):
    for password in ("swordfish", "hunter", "Marzipan", "postgres", "hunter2"):
        assert_hidden(template, password)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_yaml_block_goes_line_by_line_and_its_neighbours_stay(line_end):
    block = "db:\n  password: |+ # kept\n    {}\n\n      {}\n  token: >\n  user: app\n".replace("\n", line_end)
    assert redact(block.format(TOKENS[0], "second half")) == block.format(MARK, MARK)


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
        ("curl -b 'theme=§' https://example.com", "dark; session=swordfish"),
        ('printf "password: |\\n  §\\n"', "swordfish"),
        ("root:§:19000:0:99999:7:::", f"$6${noise(8)}${noise(86)}"),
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


PIECES = sorted({piece for line in PASSWORD_PLACES + PLAIN_WORD_PLACES + KEY_PLACES for piece in line.split("§")})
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
    units += ("htpasswd -b ", "password: |\n ", "with password ", "key=", "$6$a", "login(a,", "curl -b a=b;")
    text = "\n".join(unit * 10_000 for unit in units)
    assert redact(f"{text}\nDB_PASSWORD=hunter2").endswith(f"\nDB_PASSWORD={MARK}")


def test_a_long_log_loses_its_secrets_only():
    entry = "GET /orders 200 12ms\nmysql -h db \\\n-p§\n- name: API_TOKEN\n  value: §\n"
    assert_hidden(entry * 300, "hunter2")


def test_ordinary_text_compiles_no_pattern():
    program = (
        "import re; re.compile = re.sub = re.finditer = None\n"
        "from scars.privacy.redact import redact\n"
        "print(redact('keywords: the tests pass, says the author'))"
    )
    assert "tests pass" in subprocess.check_output([sys.executable, "-c", program], text=True)
