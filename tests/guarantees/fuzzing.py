"""Seeded inputs that are nearly right."""

import json

ODD_VALUES = [
    None,
    True,
    0,
    -1,
    1e300,
    2**70,
    "",
    " ",
    "\0",
    "../x",
    "~",
    "2026-13-45",
    "é😀",
    [],
    [[]],
    [1],
    ["x"],
    {},
    {"a": 1},
]
PIECES = [
    *(
        "\n",
        "\r\n",
        "\r",
        "\t",
        " ",
        "  ",
        "\0",
        "\ufeff",
        "\u2028",
        "\udce9",
        "İ",
        "配置",
        "…",
        "---\n",
        "```",
        "- ",
        "# ",
        ": ",
    ),
    *"\"'`\\[]{}()<>|&;$#*!=,",
    *(
        "<<EOF\n",
        "EOF\n",
        "$(",
        "sh -c ",
        "<!--",
        "-->",
        "<!-- scars:begin lessons -->\n",
        "<!-- scars:end lessons -->\n",
    ),
    *("trigger:\n", "keywords: ", "trigger_count: ", "[P2][2026-01-01] ", "password=", "9" * 30, "**Status**: ", "nan"),
]


def garbled(rng, text):
    for _ in range(rng.randint(1, 6)):
        start = rng.randint(0, len(text))
        end = start + rng.choice((0, 0, 1, 5, 40))
        text = text[:start] + rng.choice(("", text[start:end] * 2, *rng.sample(PIECES, 4))) + text[end:]
    return text


def one_field_off(rng, record):
    """With one value, at any depth, dropped or swapped for an odd one."""
    record = inner = json.loads(json.dumps(record))
    while True:
        key = rng.choice(list(inner)) if isinstance(inner, dict) else rng.randrange(len(inner))
        if not (inner[key] and isinstance(inner[key], dict | list) and rng.random() < 0.7):
            break
        inner = inner[key]
    if rng.random() < 0.2:
        del inner[key]
    else:
        inner[key] = rng.choice(ODD_VALUES)
    return record
