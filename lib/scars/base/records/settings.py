"""The settings, table by table. docs/settings.md explains them, and workspace/defaults.py has their defaults."""

from typing import TypedDict


class FeaturesTable(TypedDict):
    lessons: bool
    triggers: bool
    autoStats: bool


class LimitsTable(TypedDict):
    maxDisplayLessons: int
    minSuccessRate: float
    minOutcomes: int
    temperature: float


class ModeTable(TypedDict):
    active: str
    search_after_n_searches: int
    max_hits: int
    min_rank: float
    max_injections_per_session: int
    cooldown_seconds: float


class MemoryTable(TypedDict):
    folder: str
    jobs_edit_tracked_files: bool


class ClueTable(TypedDict):
    triggers: list[str]


class FilesTable(TypedDict):
    path: str | list[str]
    paths: list[str]


class CommandTable(TypedDict):
    run: list[str]


class QmdTable(TypedDict):
    run: list[str]
    collections: list[str]
    index: str


class ChromaTable(TypedDict):
    path: str
    url: str
    collection: str
    semantic: bool
    python: str


class LlamaindexTable(TypedDict):
    path: str
    embed_model: str
    python: str


class UsmcTable(TypedDict):
    db_path: str
    path: str


class GardenerTable(TypedDict):
    db_path: str
    user_db_path: str
    data_dir: str
    path: str
    include_types: list[str]
    exclude_tags: list[str]


class BackendTable(TypedDict):
    order: list[str]
    kind: str
    path: str | list[str]
    timeout_seconds: float
    files: FilesTable
    command: CommandTable
    qmd: QmdTable
    chroma: ChromaTable
    llamaindex: LlamaindexTable
    usmc: UsmcTable
    gardener: GardenerTable


class ClaudeTable(TypedDict):
    events: list[str]


class ProvidersTable(TypedDict):
    order: list[str]
    claude: ClaudeTable


class PromoteTable(TypedDict):
    memory_successes: int
    memory_rate: float
    skill_successes: int
    skill_rate: float
    file: str
    skill_folders: list[str]


class ExpireTable(TypedDict):
    p1_days: int
    p2_days: int
    draft_days: int
    draft_overruled: int
    log_days: int
    capture_days: int


class JobsTable(TypedDict):
    from_hook: bool


class CompactTable(TypedDict):
    command: list[str]


class LearnTable(TypedDict):
    command: list[str]


class SemanticTable(TypedDict):
    enabled: bool
    prompt_hook: bool
    hook_seconds: float
    model: str
    reranker: str


class Settings(TypedDict):
    features: FeaturesTable
    settings: LimitsTable
    mode: ModeTable
    memory: MemoryTable
    clue: ClueTable
    backend: BackendTable
    providers: ProvidersTable
    promote: PromoteTable
    expire: ExpireTable
    jobs: JobsTable
    compact: CompactTable
    learn: LearnTable
    semantic: SemanticTable
