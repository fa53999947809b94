"""Times the `scars` that is installed beside this Python, and prints two Markdown tables."""

import argparse
import os
import platform
import re
import tempfile
from pathlib import Path

import growth
import targets
from timing import Timer, duration
from workspaces import Workspaces


class Bench(Timer, Workspaces):
    def __init__(self, options, folder):
        Timer.__init__(self, options.cpu)
        Workspaces.__init__(self, folder)
        self.peer, self.scale, self.wanted = options.peer, options.scale, options.rows

    def scaled(self, size):
        return max(10, round(size * self.scale))

    def measured(self, rows, *header):
        """The chosen rows, each with its result. The table's header comes before the first."""
        for number, (name, measure) in enumerate(row for row in rows if re.search(self.wanted, row[0], re.I)):
            if not number:
                print()
                print_row(*header)
                print_row(*["---"] * len(header))
            if result := measure():
                yield name, result


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def verdict(row):
    ratio = row.own.seconds / row.baseline.seconds
    if row.faster or row.against == "MemoryHooker":
        target = f"{row.faster}× faster{', missed' * (1 / ratio < row.faster)}" if row.faster else ""
        return f"{1 / ratio:.{2 if ratio > 0.1 else 0}f}× faster", target
    return f"{ratio:.2f}×", f"at most {row.at_most}×{', missed' * (ratio > row.at_most)}" if row.at_most else ""


def print_tables(bench):
    header = ("Whole process, median", "Time", "Peak", "Baseline", "Ratio", "Target")
    for name, row in bench.measured(targets.rows(bench), *header):
        baseline = f"{row.against}, {duration(row.baseline.seconds)}"
        print_row(name, duration(row.own.seconds), f"{row.own.megabytes:.0f} MB", baseline, *verdict(row))
    if bench.scale > 1:  # the table of growth has its own steps of ten
        return
    sizes = [f"{size.lessons:,} lessons" for size in growth.sizes(bench)]
    for name, figures in bench.measured(growth.rows(bench), "Whole process, median", *sizes, "Last step", "Peak"):
        step = f"{figures[2].seconds / figures[1].seconds:.1f}×"
        print_row(name, *(duration(figure.seconds) for figure in figures), step, f"{figures[2].megabytes:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", default="", metavar="REGEX", help="only the rows whose names match")
    parser.add_argument("--peer", type=os.path.abspath, metavar="PATH", help="an installed memoryhooker")
    parser.add_argument("--scale", type=float, default=1, help="a factor on every size, such as 0.1 or 10")
    parser.add_argument("--cpu", action="store_true", help="CPU time, which a busy machine disturbs less")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="build the workspaces here, and reuse them")
    options = parser.parse_args()
    clock = "CPU" if options.cpu else "wall"
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores, {clock} time")
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        print_tables(Bench(options, folder))


if __name__ == "__main__":
    main()
