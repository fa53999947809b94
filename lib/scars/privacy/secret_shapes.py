"""Secrets that are known by their own shape, wherever they stand."""

_URL_SAFE = "[A-Za-z0-9_-]"
_ALNUM = "[A-Za-z0-9]"


def _word_start(length: int) -> str:
    """No letter comes before a prefix of this length, unless it ends an escape such as `\\n` or `%3D`."""
    return rf"(?:(?<![A-Za-z0-9_-].{{{length}}})|(?<=\\[nrt].{{{length}}})|(?<=%[0-9A-F]{{2}}.{{{length}}}))"


# (literal prefix, pattern for the rest). A rest either takes the whole run that it scans or is bounded,
# which keeps the time linear.
TOKENS = (
    *((f"gh{kind}_", _ALNUM + "{20,}") for kind in "pousr"),  # GitHub
    ("github_pat_", r"[A-Za-z0-9_]{20,}"),
    *((f"gl{kind}-", _URL_SAFE + "{20,}") for kind in ("pat", "rt", "dt", "ptt")),  # GitLab
    ("sk-", _word_start(3) + _URL_SAFE + "{20,}"),  # OpenAI, Anthropic, DeepSeek, Moonshot and others
    ("sk_", _word_start(3) + rf"(?:live_|test_)?{_ALNUM}{{16,}}"),  # Stripe, ElevenLabs
    ("rk_", _word_start(3) + rf"(?:live|test)_{_ALNUM}{{16,}}"),
    ("whsec_", r"[A-Za-z0-9+/=]{20,}"),
    ("AKIA", r"[A-Z0-9]{16,}"),  # AWS
    ("ASIA", _word_start(4) + r"[A-Z0-9]{16}(?![A-Za-z0-9])"),
    ("LTAI", _word_start(4) + _ALNUM + "{12,}"),  # Alibaba Cloud
    ("AKID", _ALNUM + "{28,}"),  # Tencent Cloud
    ("AIza", _URL_SAFE + "{30,}"),  # Google
    ("ya29.", r"[A-Za-z0-9_.-]{20,}"),
    ("GOCSPX-", _URL_SAFE + "{20,}"),
    ("xox", r"[a-z]-[A-Za-z0-9-]{10,}"),  # Slack
    ("xapp-", r"\d-[A-Za-z0-9-]{10,}"),
    ("npm_", _ALNUM + "{30,}"),
    ("pypi-", "Ag" + _URL_SAFE + "{30,}"),
    ("rubygems_", r"[a-f0-9]{40,}"),
    ("dckr_pat_", _URL_SAFE + "{20,}"),
    ("hf_", _word_start(3) + _ALNUM + "{30,}"),  # Hugging Face
    ("gsk_", _ALNUM + "{30,}"),  # Groq
    ("xai-", _ALNUM + "{30,}"),
    ("pplx-", _ALNUM + "{30,}"),
    ("r8_", _word_start(3) + _ALNUM + "{30,}"),  # Replicate
    ("SG.", _URL_SAFE + r"{16,64}\." + _URL_SAFE + "{16,}"),  # SendGrid
    ("SK", _word_start(2) + r"[a-f0-9]{32}(?![A-Za-z0-9])"),  # Twilio
    ("shp", r"(?:at|ca|pa|ss)_[a-fA-F0-9]{32,}"),  # Shopify
    ("sq0", r"(?:atp|csp)-" + _URL_SAFE + "{20,}"),  # Square
    *((f"do{kind}_v1_", r"[a-f0-9]{40,}") for kind in "por"),  # DigitalOcean
    ("dapi", r"[a-f0-9]{32,}"),  # Databricks
    ("hvs.", _URL_SAFE + "{20,}"),  # Vault
    ("dp.", r"(?:pt|st|sa|ct)\.[A-Za-z0-9_.-]{40,}"),  # Doppler
    ("lin_api_", _ALNUM + "{30,}"),
    ("ntn_", _ALNUM + "{30,}"),  # Notion
    ("sbp_", r"[a-f0-9]{40,}"),  # Supabase
    ("glsa_", r"[A-Za-z0-9_]{30,}"),  # Grafana
    ("sntry", r"[su]_[A-Za-z0-9+/=_]{30,}"),
    ("ATATT", r"[A-Za-z0-9_=-]{30,}"),  # Atlassian
    ("PMAK-", r"[a-f0-9-]{40,}"),  # Postman
    ("tskey-", r"[A-Za-z0-9-]{20,}"),  # Tailscale
    ("AGE-SECRET-KEY-1", r"[A-Z0-9]{40,}"),
    ("eyJ", _word_start(3) + rf"{_URL_SAFE}{{8,}}+(?:\.{_URL_SAFE}*+){{2,4}}(?<!\.)"),  # JSON Web Token
    ("$2", r"[aby]\$\d\d\$[./A-Za-z0-9]{53}"),  # bcrypt
    *((f"${kind}$", r"(?:[\w./=,+]{1,40}+\$){1,3}[\w./+]{22,}") for kind in ("apr1", "6", "y", "argon2id")),  # crypt
)

# A key's body is base64 and armour headers. One that was cut off before its END line goes too, but prose that
# only mentions the BEGIN line stays.
_BREAK = r"(?:[\s>\"',+]|\\{1,2}[nr]){0,80}"
_KEY_LINE = r"(?:[A-Za-z0-9+/=]{16,}+|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,100})"
_LAST_LINES = rf"(?:{_BREAK}[A-Za-z0-9+/=]{{1,15}}+){{1,2}}(?={_BREAK}-{{4,5}} ?END)"
PRIVATE_KEY = (
    rf"(?:BEGIN [A-Z0-9 ]{{0,30}}PRIVATE KEY(?: BLOCK)? ?-{{4,5}}|Private-Lines: \d{{1,3}}){_BREAK}"
    rf"({_KEY_LINE}(?:{_BREAK}{_KEY_LINE}){{0,1000}}(?:{_LAST_LINES})?|{_LAST_LINES})"
)
