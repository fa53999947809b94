"""Clones of one workspace, and a forge that merges with nothing but git."""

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


def dirt(clone):
    return clone.git("status --porcelain").stdout


def found(folder, init="init --shared", inside="."):
    origin = Place(folder / "origin")
    origin.git("init -q -b main")
    workspace = Place(origin.root / inside)
    workspace.write("memory/MEMORY.md", MEMORY)
    workspace.scars(init)
    workspace.lesson("plan", "terraform apply", priority="high")
    workspace.lesson("drain", "kubectl drain", more="success_rate: 1.0\ntrigger_count: 1\n")
    for name in NAMES:
        workspace.lesson(name, f"{name}ctl wipe")
    commit(origin)
    return origin


def clone_of(origin, name, init="init --shared", inside="."):
    origin.git(f"clone -q . ../{name}")
    clone = Place(origin.root.parent / name / inside)
    clone.scars(init)
    commit(clone)
    return clone


def work_apart(clone, number, monkeypatch):
    """Hooks, outcomes and all jobs, each clone on a day of its own and with counts of its own."""
    name = NAMES[number]
    monkeypatch.setenv("SCARS_NOW", f"2026-08-0{1 + 2 * number}T12:00:00Z")
    for session in range(number + 1):
        assert clone.pauses("terraform apply && kubectl drain x", f"{name}{session}")
    for lesson in ("plan", name):
        clone.succeed(lesson, 3, name)
    clone.jobs()
    assert dirt(clone) == ""
    clone.scars(f"outcome drain --{'failure' if number == 1 else 'success'}")
    commit(clone)


def merge_on_forge(origin, names):
    """In a fresh clone, which has none of our settings."""
    origin.git("clone -q . ../forge")
    forge = Place(origin.root.parent / "forge")
    for name in names:
        forge.git(f"pull -q --no-rebase --no-edit ../{name} main")
    return forge


def take(clone, other, how):
    clone.git(f"pull -q {'--rebase' if how == 'rebase' else '--no-rebase --no-edit'} '{other}' main")
