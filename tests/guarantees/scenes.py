"""Work for all four jobs: sessions to read, a lesson to promote, entries and logs to archive."""

from hosts import sessions

MEMORY = (
    b"\xef\xbb\xbf# Memory\r\n\r\n- [P0] The caf\xe9 closes at six\r\n"
    b"- [P2][2026-01-05] Invoices wait for the audit\r\n"
    b"- [P1][2026-07-20] Labels are printed on Mondays\r\n- [P2][2026-02-05] The van is in the garage\r\n"
)
LOG = "# 2026-05-20\n\n- Decided to keep prices in cents.\n" + "".join(f"- Packed crate {n}.\n" for n in range(40))
UNREPEATABLE = ("job.ran", "host.called", "memory.restored")  # their ids are not derived


def story(subject):
    """A session in which `subject` is asked about, run, corrected and met in an error."""
    return [
        f"Please ship the release for {subject} today",
        (f"npm install --tag '{subject}'", 0, "added 1 package"),
        f"No, use pnpm for {subject}, not npm",
        (f"make deploy TARGET='{subject}'", 2, f"Error: {subject} is not a known target"),
        *(f"Now tidy up shelf number {n} and list what was on it, with the weight of each thing" for n in range(12)),
    ]


def busy(place, home):
    place.write("memory/MEMORY.md", MEMORY)
    place.write("memory/2026-05-20.md", LOG)
    place.lesson("plan-first", "terraform apply", "Read the plan", "high")
    place.lesson("drain-first", "kubectl delete node", "Drain it")
    place.succeed("plan-first", 3)
    place.succeed("drain-first", 10)
    sessions.claude(home, place.root, "monday", story("the harbour shop"))


def assert_nothing_of_the_users_is_lost(place):
    """Each handwritten line is in its file or in the archive, byte for byte."""
    kept = b"\n".join(place.files("*.md").values())
    for line in filter(None, (*MEMORY.splitlines(keepends=True), LOG.encode(), b"  - Read the plan\n")):
        assert line in kept


def end_state(place):
    """What two runs of the same work must agree on."""
    events = place.records("log")
    restores = {event["id"] for event in events if event["type"] == "memory.restored"} or {""}
    derived = {e["id"] for e in events if e["type"] not in UNREPEATABLE and e.get("ref") not in restores}
    return place.files("*.md") | place.files(".abstract"), derived, place.records("log | stats"), place.files("*-tmp")
