import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from scars.search.semantic.loading import open_meaning
from scars.search.semantic.runtime import Model
from scars.workspace.cache import close_caches
from scars.workspace.defaults import DEFAULTS
from scars.workspace.workspace import Workspace

FEEDING = """---
id: FISH
---
# Do not overfeed the aquarium

Gave the guppies a whole week of flakes at once before a holiday, and the tank turned cloudy. Give a pinch a day.
"""
NOTES = """- The invoices are stored in a bucket in Frankfurt.
- Our mascot is a purple octopus.
- The office closes at six on Fridays.
- Backups are kept for ninety days.
"""
IN_OTHER_WORDS = ["出门度假前给鱼缸里的孔雀鱼多喂点饲料", "Gib den Fischen vor dem Urlaub Futter für eine ganze Woche"]


def matched(project, line):
    return [match["lesson"] for match in project.records(line)[0]["matches"]]


def told(project, prompt):
    return project.hook("UserPromptSubmit", prompt, prompt=prompt).get("additionalContext", "")


@pytest.fixture
def fish(project):
    project.write("memory/lessons/fish.md", FEEDING)
    project.run("scars scan --semantic hello")
    return project


@pytest.mark.parametrize("prompt", IN_OTHER_WORDS)
def test_a_lesson_is_found_across_languages(fish, prompt):
    assert matched(fish, f"scars scan '{prompt}'") == []
    assert matched(fish, f"scars scan --semantic '{prompt}'") == ["FISH"]


def test_the_only_lesson_is_not_taken_for_the_right_one(fish):
    prompts = ["sort this list", "what time is it", "把按钮改成蓝色", "deploy to production", "", "?", "x " * 10**6]
    scanned = fish.records("scars scan --semantic", [{"text": text} for text in prompts])
    assert [action["matches"] for action in scanned] == [[]] * 7


def test_meaning_changes_no_pause(cloud):
    commands = ["terraform destroy -auto-approve", "helm upgrade api ./chart", "kubectl delete ns shop", "ls -la"]
    actions = [{"action": "exec", "text": text} for text in commands]
    words, meaning = (
        [{m["lesson"] for m in each["matches"] if m["pause"]} for each in cloud.records(f"scars scan {flag}", actions)]
        for flag in ("", "--semantic")
    )
    assert words == meaning and any(words)


def test_drafts_and_replaced_lessons_stay_silent(fish):
    fish.write("memory/lessons/new.md", "---\nid: NEW\nsupersedes: FISH\n---\n# Indent with tabs\n")
    fish.write("memory/lessons/drafts/fish.md", FEEDING.replace("FISH", "DRAFT"))
    assert matched(fish, f"scars scan --semantic '{IN_OTHER_WORDS[0]}'") == []
    assert "aquarium" not in fish.run("scars search --semantic aquarium").stdout.partition('"hits"')[2]


def test_search_ranks_related_passages_over_the_bar_and_others_under_it(project):
    project.write("memory/MEMORY.md", NOTES)
    queries = ["我们的吉祥物是什么动物", "Wie lange werden Sicherungen aufbewahrt?", "how do I center a div"]
    mascot, backups, nothing = (
        r["hits"] for r in project.records("scars search --semantic", [{"text": q} for q in queries])
    )
    assert [hit["line"] for hit in mascot if hit["rank"] >= 0.5] == [2]
    assert [hit["line"] for hit in backups if hit["rank"] >= 0.5] == [4]
    assert nothing and all(hit["rank"] < 0.5 for hit in nothing)


def test_deleting_the_cache_changes_no_answer(project):
    project.write("memory/MEMORY.md", NOTES.replace("purple", "green"))
    project.run("scars search --semantic animal")
    project.write("memory/MEMORY.md", NOTES)
    updated = project.run("scars search --semantic animal").stdout
    shutil.rmtree(project.root / "memory/.cache")
    assert project.run("scars search --semantic animal").stdout == updated and "purple" in updated


def embedded(project, monkeypatch, deadline_after=None):
    """The texts that a search of the daily logs has to embed."""
    texts, real = [], Model.vectors

    def watched(model, given, role="passage"):
        if deadline_after is not None and len(texts) >= deadline_after:
            raise TimeoutError
        texts.extend(given if role == "passage" else ())
        return real(model, given, role)

    ws = Workspace(str(project.root))
    with monkeypatch.context() as patch:
        patch.setattr(Model, "vectors", watched)
        open_meaning(ws, deadline=float("inf")).hits("query", [3], 1, lambda limit: [])
    close_caches(ws)
    return texts


def test_only_changed_passages_are_embedded_and_a_deleted_file_leaves_no_vectors(fish, monkeypatch):
    log = fish.write("memory/2026-05-01.md", NOTES)
    assert len(embedded(fish, monkeypatch)) == 4
    assert embedded(fish, monkeypatch) == []
    log.write_text("- A new first line.\n" + NOTES)
    assert embedded(fish, monkeypatch) == ["A new first line."]
    log.unlink()
    embedded(fish, monkeypatch)
    with closing(sqlite3.connect(next((fish.root / "memory/.cache").glob("vectors-*.sqlite")))) as db:
        assert db.execute("SELECT DISTINCT path FROM blocks").fetchall() == [("memory/lessons/fish.md",)]


def test_work_cut_short_by_the_deadline_is_taken_up_again(fish, monkeypatch):
    fish.write("memory/2026-05-01.md", "".join(f"- Parcel {number} arrived.\n" for number in range(50)))
    first, second = embedded(fish, monkeypatch, deadline_after=1), embedded(fish, monkeypatch)
    assert first and second and len(first + second) == len({*first, *second}) == 50


def test_the_prompt_hook_goes_by_meaning_only_when_told_and_only_in_time(fish, configure):
    configure(enabled=True)
    assert "aquarium" not in told(fish, IN_OTHER_WORDS[0])
    configure(prompt_hook=True, hook_seconds=0)
    assert "aquarium" not in told(fish, IN_OTHER_WORDS[0])
    assert "aquarium" in told(fish, "overfeed the guppies in the aquarium with flakes")
    configure(prompt_hook=True, hook_seconds=6)
    assert "aquarium" in told(fish, IN_OTHER_WORDS[0])


def test_only_the_flag_downloads(fish, configure, tmp_path, monkeypatch):
    configure(enabled=True, prompt_hook=True)
    assert matched(fish, f"scars scan '{IN_OTHER_WORDS[0]}'") == ["FISH"]
    assert matched(fish, f"scars scan --no-semantic '{IN_OTHER_WORDS[0]}'") == []
    monkeypatch.setenv("HF_HOME", str(tmp_path / "models"))
    assert "aquarium" in told(fish, "overfeed the guppies in the aquarium with flakes")
    assert "is not set up yet" in fish.run("scars search guppies").stderr
    assert "is not set up yet" in fish.run("scars doctor", check=False).stdout
    assert not list((tmp_path / "models").rglob("*.json"))
    failed = fish.run("HF_HUB_OFFLINE=1 scars scan --semantic guppies", check=False)
    assert failed.returncode and "could not be downloaded" in failed.stderr


def test_review_finds_a_lesson_said_again_and_no_mere_sibling(cloud):
    cloud.write(
        "memory/lessons/a.md", "---\nid: A\n---\n# Feed the fish only a pinch a day\nToo much food clouds the tank."
    )
    cloud.write("memory/lessons/b.md", "---\nid: B\n---\n# 每天只给鱼喂一小撮饲料\n喂得太多会让鱼缸的水变浑。")
    assert cloud.records("scars review") == []
    assert [(item["lesson"], item["other"]) for item in cloud.records("scars review --semantic")] == [("B", "A")]


def test_a_folder_with_a_model_of_the_other_family_works_offline(project, configure, tmp_path, monkeypatch):
    from huggingface_hub import snapshot_download

    folder = snapshot_download("sentence-transformers/all-MiniLM-L6-v2", allow_patterns=["*.json", "model.safetensors"])
    configure(model=folder, reranker="")
    project.write("memory/MEMORY.md", NOTES)
    monkeypatch.setenv("HF_ASSETS_CACHE", str(tmp_path / "assets"))
    hits = project.records("HF_HUB_OFFLINE=1 scars search --semantic 'which animal represents us'")[0]["hits"]
    assert "octopus" in hits[0]["text"]


def test_a_wrong_model_is_named(project, configure, tmp_path):
    def complaint(**semantic):
        configure(**semantic)
        failed = project.run("scars scan --semantic hello", check=False)
        assert failed.returncode and "Traceback" not in failed.stderr
        return failed.stderr

    assert "full path" in complaint(model="./model")
    assert "has no config.json" in complaint(model=str(tmp_path))
    for name in ("config.json", "model.safetensors", "tokenizer.json"):
        (tmp_path / name).write_text(json.dumps({"model_type": "gpt2"}))
    assert "of the type gpt2" in complaint(model=str(tmp_path))
    assert "must name an embedding model" in complaint(model=DEFAULTS["semantic"]["reranker"])
