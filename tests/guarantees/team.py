"""Clones of one shared workspace."""

from guarantees.place import Place

MEMORY = """# Memory

- [P0] Prices are in cents
- [P2][2026-07-01] The first van is in the garage
- [P2][2026-07-03] The second van is in the garage
- [P2][2026-07-05] The third van is in the garage
"""
NAMES = ("north", "south", "west")


def commit(clone):
    clone.git("add -A")
    clone.git("commit -q --allow-empty -m Work")


def found(folder, init="init --shared", inside="."):
    origin = Place(folder / "origin")
    origin.git("init -q -b main")
    workspace = Place(origin.root / inside)
    workspace.write("memory/MEMORY.md", MEMORY)
    workspace.write("notes/RULES.md", "# Rules")
    workspace.scars(init)
    workspace.lesson("plan", "terraform apply", priority="high")
    workspace.lesson("drain", "kubectl drain", more="success_rate: 1.0 # so far\ntrigger_count: 1\nstatus: active\n")
    for name in NAMES:
        workspace.lesson(name, f"{name}ctl wipe")
        workspace.lesson(f"{name}-rule", f"{name}ctl stop", more="promoted_to:\n  - notes/RULES.md\n")
    commit(origin)
    return origin


def clone_of(origin, name, init="init --shared", inside="."):
    origin.git(f"clone -q . ../{name}")
    clone = Place(origin.root.parent / name / inside)
    clone.scars(init)
    return clone


def work_apart(clone, number, monkeypatch):
    """Hooks, outcomes, promotions and expiry, each clone on a day of its own and with counts of its own."""
    name = NAMES[number]
    monkeypatch.setenv("SCARS_NOW", f"2026-08-0{1 + 2 * number}T12:00:00Z")
    for session in range(number + 1):
        assert clone.before("terraform apply && kubectl drain x", f"{name}{session}")
    clone.scars(f"outcome drain --{'failure' if number == 1 else 'success'}")
    commit(clone)
    for lesson in ("plan", name, f"{name}-rule"):
        clone.succeed(lesson, 3, name)
    clone.promote()
    clone.jobs("janitor")
    commit(clone)


def take(clone, other, how):
    clone.git(f"pull -q {'--rebase' if how == 'rebase' else '--no-rebase --no-edit'} '{other}' main")


def assert_all_is_in(clone):
    clone.scars("apply")
    memory, rules = clone.read("memory/MEMORY.md"), clone.read("notes/RULES.md")
    assert memory.startswith("# Memory\n\n- [P0] Prices are in cents\n")
    assert "garage" not in memory
    assert memory.count("scars:begin") == rules.count("scars:begin") == 1
    assert all(memory.count(f"({name})") == rules.count(f"({name}-rule)") == 1 for name in NAMES)
    assert "success_rate: 0.75 # so far\ntrigger_count: 7\n" in clone.read("memory/lessons/drain.md")
    assert clone.read("memory/lessons/plan.md").count("trigger_count: 6\n") == 1
    return clone.records("log | stats"), clone.records("lessons"), memory, rules
