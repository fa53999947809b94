from pathlib import Path

import pytest

from scars import language
from scars.language import word_list


def test_a_list_joins_the_languages_unless_one_is_named():
    assert {"never", "do not", "nicht", "不要"} <= set(word_list("common", "negations"))
    assert "never" not in word_list("common", "negations", "de")


def test_a_misspelt_name_is_an_error():
    with pytest.raises(KeyError, match="negatoins"):
        word_list("common", "negatoins")


@pytest.mark.parametrize(
    "path", sorted(Path(language.__file__).parent.glob("*/*.txt")), ids=lambda p: "/".join(p.parts[-2:])
)
def test_every_line_names_its_list(path):
    lines = [line for line in path.read_text("utf-8").splitlines() if line.strip() and not line.startswith("#")]
    assert [line for line in lines if not line.partition(":")[0].replace(".", "_").isidentifier()] == []
