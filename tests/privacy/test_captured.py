"""Every secret here is made up."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scars.memory.journal import journal
from scars.privacy.captured import redact_captured
from scars.privacy.redact import redact

TWELVE_WORDS = "pebble harbor violet orbit maple sugar tunnel fabric onion ladder whisper copper"


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ("aws ssm put-parameter --name /shop/db --type SecureString --value §", "marzipan"),
        ("aws secretsmanager create-secret --name db --secret-string §", "marzipan"),
        ("az keyvault secret set --name db --value '§'", "two words"),
        ("kubectl create secret generic db --from-literal=url=§", "marzipan"),
        ("printf § | docker secret create db -", "marzipan"),
        ("mysql://shop:§@db.example.invalid/shop", "a@b/c9"),
        ("jdbc:oracle:thin:shop/§@db:1521/x", "marzipan"),
        ("add this: db.example.invalid:5432:shop:admin:§", "marzipan"),
        ("fly secrets set DATABASE_URL=§", "marzipan"),
        ("doppler secrets set STRIPE §", "marzipan"),
        ("dotnet user-secrets set Db:Url §", "marzipan"),
        ("wrangler secret put DB <<< §", "marzipan"),
        ("mc alias set shop https://s3.example.invalid admin §", "marzipan"),
        ("snmpwalk -v2c -c § router", "marzipan"),
        ("otpauth://totp/shop?secret=§&issuer=shop", "MFRGGZDFMZTWQ2LK"),
        ("machine example.invalid login ci password §", "marzipan"),
        ('SEED_PHRASE="§"', TWELVE_WORDS),
    ],
)
def test_what_is_handed_to_a_store_or_a_database_goes(template, secret):
    assert redact(template.replace("§", secret)) == template.replace("§", "[REDACTED]")


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ("my PIN is §", "480213"),
        ("use the backup code §.", "4802-1377"),
        ("pay with the card §", "4111 1111 1111 1111"),
        ("la contraseña es §", "marzipan"),
        ("le mot de passe est §", "marzipan"),
        ("the passphrase is §.", "marzipan harbor violet orbit"),
        ("creds are ci:§", "marzipan"),
        ("log in as admin / §", "marzipan"),
    ],
)
def test_what_a_person_says_is_secret_goes(template, secret):
    assert redact(template.replace("§", secret)) == template.replace("§", "[REDACTED]")


@pytest.mark.parametrize(
    "text",
    [
        "pin 3.12 in CI, and pin 404 pages to the top",
        "the card 4111 1111 1111 1112 is a typo",
        "the passphrase is kept in the vault",
        "run `gh secret set TOKEN` before the release",
        "fly secrets set DATABASE_URL=$DATABASE_URL",
    ],
)
def test_talk_about_secrets_stays(text):
    assert redact(text) == text


@pytest.mark.parametrize("secret", ["Lantern4821q", "Winter2026!", "q7w2e9r4t1y8u3i6o5p0", "9f8e7d6c5b4a39281706f5e4"])
def test_a_captured_word_that_could_be_a_secret_goes_wherever_it_stands(secret):
    assert redact_captured(f"unheard-of-tool push {secret} now") == "unheard-of-tool push [REDACTED] now"


def test_a_weak_one_goes_beside_a_word_for_secrets():
    assert redact_captured("open the vault with lantern48") == "open the vault with [REDACTED]"


def test_names_stay():
    text = "Float32Array, sha256sum, Auth0Provider and base64url in 3fa9c1de broke python3.11 on 2027-01-02 (ES2022)"
    assert redact_captured(text) == text


@given(st.text("aB7 -!=\nkey", max_size=60))
def test_redacting_again_changes_nothing(text):
    once = redact_captured(text)
    assert redact_captured(once) == once
    assert once.count("\n") == text.count("\n")


def test_a_daily_log_holds_no_options_of_a_failed_command():
    failed = {"action": "exec", "text": "cd api && shipit deploy web --with marzipan", "ok": False}
    assert [event["text"] for event in journal([failed], 0, "/shop")] == ["shipit deploy web"]


@pytest.mark.parametrize("key", ["c85f0d46-9037-15c8-fcaf-4a5acfa6cf3e", "FPOBP-ZER9E-EBASW-54JG6-UE6LL"])
def test_a_key_in_groups_goes_only_where_it_is_called_one(key):
    assert redact_captured(f"always use the vendor's key {key} there") == "always use the vendor's key [REDACTED] there"
    assert key in redact_captured(f"order {key} is stuck")
