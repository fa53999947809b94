import pytest

import scars


def test_scan_and_update(project, monkeypatch):
    monkeypatch.chdir(project.root)
    lesson = project.run(
        "scars add --title 先查 --keyword 配置 --keyword 修改 --action write --check 看类型"
    ).stdout.strip()
    (match,) = scars.scan_lessons(keywords=["修改", "配置"], action_type="write", target="openclaw.json")
    assert (match["lesson"], match["checklist"]) == (lesson, ["看类型"])
    assert scars.scan_lessons(keywords=["weather"]) == []
    scars.update_stats(lesson, success=True)
    assert scars.update_stats(lesson, success=False)["success_rate"] == 0.5
    assert "success_rate: 0.5" in (project.root / match["path"]).read_text()
    with pytest.raises(scars.ScarsError, match="no lesson has the id"):
        scars.update_stats("LRN-0", success=True)


def test_detect_and_log_returns_the_file(project):
    assert scars.detect_and_log(text="thanks, that works", root=project.root) is None
    path = scars.detect_and_log(text="No, this repo uses uv, not pip", keywords=["pip install"], root=project.root)
    assert path.parent.name == "drafts" and "uses uv, not pip" in path.read_text()
    assert scars.detect_and_log(text="No, this repo uses uv, not pip", root=project.root) == path
    assert scars.scan_lessons(["pip install httpx"], "exec", root=project.root)
