"""The settings' schema: every key, with a default that also gives its type."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Settings

DEFAULTS: Settings = {
    "features": {"lessons": True, "triggers": True, "autoStats": True},
    "settings": {"maxDisplayLessons": 3, "minSuccessRate": 0.5, "minOutcomes": 5, "temperature": 0.1},
    "mode": {
        "active": "remember",
        "search_after_n_searches": 3,
        "max_hits": 3,
        "min_rank": 0.5,
        "max_injections_per_session": 5,
        "cooldown_seconds": 60.0,
    },
    "memory": {"folder": "memory", "jobs_edit_tracked_files": False},
    "clue": {"triggers": []},
    "backend": {
        "order": [],
        "kind": "files",
        "path": "",
        "timeout_seconds": 30.0,
        "files": {"path": "", "paths": []},
        "command": {"run": []},
        "qmd": {"run": ["qmd"], "collections": [], "index": ""},
        "chroma": {"path": "", "url": "", "collection": "", "semantic": False, "python": ""},
        "llamaindex": {"path": "", "embed_model": "", "python": ""},
        "usmc": {"db_path": "", "path": ""},
        "gardener": {
            "db_path": "",
            "user_db_path": "",
            "data_dir": "",
            "path": "",
            "include_types": ["memory", "lesson", "session", "knowledge", "observed"],
            "exclude_tags": ["agent_transcript"],
        },
    },
    "providers": {"order": [], "claude": {"events": []}},
    "promote": {
        "memory_successes": 3,
        "memory_rate": 0.8,
        "skill_successes": 10,
        "skill_rate": 0.9,
        "file": "MEMORY.md",
        "skill_folders": [".claude/skills", ".agents/skills"],
    },
    "expire": {
        "p1_days": 90,
        "p2_days": 30,
        "draft_days": 30,
        "draft_overruled": 3,
        "log_days": 30,
        "capture_days": 90,
    },
    "jobs": {"from_hook": True},
    "compact": {"command": []},
    "learn": {"command": []},
    "semantic": {
        "enabled": False,
        "prompt_hook": False,
        "hook_seconds": 3.0,
        "model": "ibm-granite/granite-embedding-107m-multilingual",
        "reranker": "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
    },
}

CHOICES = {"mode.active": ("remember", "clue", "remember+search")}
SHARES = ("settings.minSuccessRate", "mode.min_rank", "promote.memory_rate", "promote.skill_rate")
UNUSED_TABLES = ("controlcenter", "backend.bach")

# A workspace's own file can change with any `git pull`. It may set only these, so a new key is the user's alone
# until it is listed here. Its `backend` is further held to files inside the workspace.
WORKSPACE_MAY_SET = (
    "features.",
    "settings.",
    "mode.",
    "memory.",
    "clue.",
    "providers.",
    "promote.",
    "expire.",
    "jobs.",
    "backend.files.",
    "backend.path",
    "backend.kind",
    "backend.order",
)
