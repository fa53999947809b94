import pytest

from scars.language.senses import THESAURUS, senses


def concepts(text):
    return [concept for _, concept, _, _ in senses(text)]


@pytest.mark.parametrize(
    "text",
    ["wiping the databases", "get rid of the db", "帮我把数据库删掉", "bitte die Datenbanken löschen", "dropDatabase"],
)
def test_languages_and_inflections_meet(text):
    assert sorted(concepts(text)) == ["#database", "#delete"]


def test_a_german_compound_holds_its_parts():
    assert {"#database", "#backup"} <= set(concepts("die Datenbanksicherung"))


def test_every_group_of_the_thesaurus_is_found_by_its_name():
    groups = (group.rpartition("]")[2].replace("~", "").split() for group in THESAURUS.split(","))
    names = [group[0] for group in groups if group and group[0].isalpha()]
    assert [name for name in names if concepts(name) != [f"#{name}"]] == []
