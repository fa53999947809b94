import subprocess
import sys

import pytest

# Each stores the notes, and then writes without a pause for as long as the file `busy` exists.
LOOP = """
import os, pathlib
for path in pathlib.Path("notes").iterdir():
    store(path.stem, path.read_text())
print(flush=True)
number = 0
while os.path.exists("busy"):
    store(f"entry{(number := number + 1)}", f"Measurement {number} was taken")
"""
PROGRAMS = {
    "usmc": """
from usmc import USMCClient
client = USMCClient()
client.add_lesson("Wedge the clay", "Air pockets burst", "Knead it fifty times", severity="high")
store = lambda name, text: (client.add_fact("project", name, text), client.add_working(f"Stored {name}"))
""",
    "gardener": """
from gardener import Gardener
garden = Gardener()
garden.lesson("Wedge the clay", "Knead it fifty times")
store = lambda name, text: garden.put(name, text)
""",
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_while_the_program_writes_and_afterwards(real, checkout, name):
    checkout(name.upper())
    real.use(name)
    (real.home / "busy").touch()
    with subprocess.Popen([sys.executable, "-Bc", PROGRAMS[name] + LOOP], cwd=real.home, stdout=-1) as writer:
        try:
            writer.stdout.readline()
            answers = real.related(*["wedge clay"] * 200)
        finally:
            (real.home / "busy").unlink()
    assert writer.returncode == 0
    assert all("Knead it fifty times" in hits[0]["text"] for hits in answers)
    before = real.files(f".{name}")
    assert real.check_words()["source"] == name
    assert real.files(f".{name}") == before
