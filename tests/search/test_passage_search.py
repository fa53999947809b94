import sqlite3

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scars.index import passage_index
from scars.search.passage_search import search_passages
from scars.search.query import Query

NOTES = """- Staging Postgres listens on port 5433
- Invoices are rounded half to even
- The Kubernetes cluster is upgraded by the platform team
- 部署之前先备份数据库
- 我们的机房在成都
- 家里有一只猫
- Der Datenbankserver wird sonntags neu gestartet
"""


def indexed(files):
    db = sqlite3.connect(":memory:")
    db.executescript(passage_index.SCHEMA)
    for number, (path, layer, text) in enumerate(files, 1):
        passage_index.put(db, number, path, layer, text)
    return db


def search(db, text, limit=3, layers=passage_index.LAYERS):
    return search_passages(db, Query(text, 1_800_000_000), passage_index.layer_sizes(db, layers), limit)


def logs(count):
    lines = "- Fixed the test of module{0}\n- Reviewed the change to page{0} with the team\n"
    return [(f"log{n:04}.md", "daily", lines.format(n % 50)) for n in range(count)]


@pytest.fixture(scope="module", params=[0, 1600], ids=["one file", "many files"])
def db(request):
    return indexed([("MEMORY.md", "memory", NOTES), *logs(request.param)])


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("postgres", 1),
        ("which port does the staging postgres use? I want to run a query", 1),
        ("fix the invoice rounding", 2),
        ("who upgrades kubernetse", 3),
        ("psotgres", 1),
        ("帮我部署一下，数据库要备份吗", 4),
        ("成都的机房", 5),
        ("猫", 6),
        ("Wann wird die Datenbank neu gestartet?", 7),
    ],
)
def test_a_related_query_passes_the_default_bar(db, text, line):
    best = search(db, text)[0]
    assert (best["path"], best["line"]) == ("MEMORY.md", line)
    assert 0.5 <= best["rank"] < 1


@pytest.mark.parametrize(
    "text",
    [
        "",
        "the",
        "yes please, go on",
        "port this parser from Perl to Rust and keep the comments",
        "帮我写一个排序函数",
        'NOT "x* : (',
        "\ud800",
    ],
)
def test_an_unrelated_query_stays_under_it(db, text):
    assert all(hit["rank"] < 0.5 for hit in search(db, text))


def test_the_request_is_found_at_either_end_of_a_long_paste(db):
    paste = "ERROR worker crashed\n" * 100_000
    assert search(db, paste + "is the staging postgres port right?")[0]["line"] == 1
    assert search(db, "is the staging postgres port right?\n" + paste)[0]["line"] == 1


def test_words_that_are_everywhere_still_find_passages_but_weakly():
    hits = search(indexed(logs(1600)), "reviewed team")
    assert hits[0]["path"] == "log1599.md"
    assert hits[0]["rank"] < 0.5


def test_higher_layers_win_a_tie_and_layers_can_be_chosen():
    order = ["memory", "insights", "daily", "archive"]
    db = indexed([(layer, layer, f"The kiln cools overnight, {layer}") for layer in reversed(order)])
    assert [hit["layer"] for hit in search(db, "kiln", 9)] == order
    assert [hit["layer"] for hit in search(db, "kiln", 9, ["memory", "daily"])] == ["memory", "daily"]


def test_a_named_day_picks_its_log():
    db = indexed([(f"2026-03-{day:02}.md", "daily", f"- Deployed build{day}\n") for day in (1, 4, 20)])
    assert search(db, "what was deployed on 4 March")[0]["path"] == "2026-03-04.md"
    assert search(db, "2026-03-01")[0]["path"] == "2026-03-01.md"


def test_a_question_brings_its_answer():
    db = indexed([("a.md", "daily", "- Which glaze cracked?\n- Celadon, twice.\n")])
    assert "Celadon, twice." in [hit["text"] for hit in search(db, "glaze cracked")]


@settings(max_examples=20)
@given(st.permutations(logs(40)), st.sampled_from(["test", "module7 team", "reviewd page3"]))
def test_answers_depend_on_neither_order_nor_history(files, text):
    db = indexed([("gone.md", "daily", "- The team reviewd module7\n"), *files])
    passage_index.drop(db, 1)
    assert search(db, text) == search(indexed(logs(40)), text)
