import json
import subprocess
import sys

import pytest


def running(script):
    return {"order": ["command"], "command": {"run": ["sh", "-c", script]}}


def printing(*records):
    return {"order": ["command"], "command": {"run": ["printf", r"%s\n", *map(json.dumps, records)]}}


def test_the_query_arrives_as_text_with_no_secret(chain, home):
    assert chain(**running("cat > query; echo $SCARS_LIMIT >> query")).hits("$(touch x); password=Xk3j9Qm2Lp7v") == []
    assert (home / "query").read_text() == "$(touch x); password=[REDACTED]\n10\n"


def test_a_given_rank_stands_and_other_hits_are_ranked_by_their_words(chain):
    records = [
        {"text": "An oven for clay", "rank": 0.99, "path": "a"},
        {"text": "x " * 400 + "\n\nThe kiln has password=Xk3j9Qm2Lp7v", "line": 10, "path": "b"},
        {"text": "Nothing of the kind"},
    ]
    first, second = chain(**printing(*records)).hits("kiln")
    assert (first["path"], first["rank"], first["source"]) == ("a", 0.99, "command")
    assert (second["line"], second["text"]) == (12, "The kiln has password=[REDACTED]")


@pytest.mark.parametrize(
    ("backend", "problem"),
    [
        (running("echo oops"), "line 1 of its output is not JSON"),
        (running("echo broken >&2; exit 3"), "sh exited with 3: broken"),
        (running("yes"), "more than the limit"),
        (printing({"text": "a"}, {"path": "b"}), "line 2 of its output is a hit without `text`"),
        (printing({"text": "a", "rank": 7}), "`rank` is not a number from 0 to 1"),
        ({"kind": "command"}, "set backend.command.run"),
        ({"kind": "command", "command": {"run": "no-such-program --json"}}, "no-such-program cannot be run"),
        ({"kind": "qmd", "qmd": {"run": "no-such-qmd"}}, "npm install -g @tobilu/qmd"),
        ({"kind": "chroma"}, "set backend.chroma.collection"),
        ({"kind": "llamaindex", "path": "~"}, "has no docstore.json"),
    ],
)
def test_trouble_is_named(chain, backend, problem):
    assert problem in chain(**backend).problem()


def test_a_missing_library_names_the_command_that_installs_it(chain, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    options = {"path": "~", "collection": "notes", "python": str(tmp_path / "bare/bin/python")}
    assert "bare/bin/python -m pip install chromadb" in chain(kind="chroma", chroma=options).problem()


@pytest.mark.parametrize("ending", ["wait", "exit 0"])
def test_no_child_outlives_the_search(chain, home, ending):
    problem = chain(**running(f"mkfifo alive; exec 3<> alive; sleep 600 & {ending}")).problem(seconds=1)
    assert problem == ("it did not answer in time" if ending == "wait" else None)
    # The pipe comes to its end only when no process holds it any more.
    subprocess.run(["sh", "-c", "exec 3<> alive 4< alive 3>&-; cat <&4"], cwd=home, check=True, timeout=60)


def test_a_slow_source_leaves_time_for_the_next(chain, tmp_path):
    nodes = {"n": {"__data__": {"id_": "n", "text": "The kiln cools slowly", "metadata": {"file_path": "kiln.md"}}}}
    (tmp_path / "docstore.json").write_text(json.dumps({"docstore/data": nodes}))
    backend = running("sleep 600") | {"order": ["command", "llamaindex"], "llamaindex": {"path": str(tmp_path)}}
    assert [hit["path"] for hit in chain(**backend).hits("kiln", seconds=3)] == ["kiln.md"]


def test_a_workspace_cannot_name_a_program(project, home):
    project.write("memory-config.json", json.dumps({"backend": running("touch ran")}))
    project.run("scars search kiln")
    assert not (home / "ran").exists()
    project.run("scars search --config memory-config.json kiln")
    assert (home / "ran").exists()


def test_the_hook_shows_a_commands_hits_and_does_not_wait_for_chroma(project, home, chain):
    backend = printing({"text": "The kiln cools slowly", "path": "wiki"})
    chroma = {"path": "~", "collection": "notes"}
    project.write(home / ".config/scars/config.json", json.dumps({"backend": backend}))
    assert "cools slowly (wiki:1)" in project.hook("UserPromptSubmit", prompt="kiln cool?")["additionalContext"]
    assert "longer to load than a hook may" in chain(order=["chroma"], chroma=chroma).problem(seconds=0.6)
