"""Times the `scars` that is installed beside this Python, and prints Markdown tables."""

import argparse
import os
import platform
import re
import sys
import tempfile
from pathlib import Path

import growth
import hooks
import recorded
import sizes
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

    def chosen(self, rows, *header):
        """The chosen rows. The table's header comes before the first."""
        for number, (name, measure) in enumerate(row for row in rows if re.search(self.wanted, row[0], re.I)):
            if not number:
                print()
                print_row(*header)
                print_row(*["---"] * len(header))
            yield name, measure


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_comparisons(bench, records):
    """Returns the names of the rows that have got worse."""
    worse = []
    header = ("Whole process, median", "Time", "Peak", "Baseline", "Ratio", "Target")
    for name, measure in bench.chosen([*hooks.rows(bench), *targets.rows(bench)], *header):
        row = measure()
        if records:
            recorded.record(name, row)
        elif bench.scale == 1 and recorded.is_worse(name, row):
            row = measure()  # once may be a busy moment
            worse += [name] if recorded.is_worse(name, row) else []
        own = duration(row.own.seconds), f"{row.own.megabytes:.0f} MB"
        print_row(name, *own, f"{row.against}, {duration(row.baseline.seconds)}", row.ratio_text(), row.target_text())
    return worse


def print_sizes(bench):
    for name, measure in bench.chosen(sizes.rows(bench), "Size", "Used", "Limit"):
        used, limit = measure()
        print_row(name, f"{used:.0f} MB", f"{limit:.0f} MB" + ", missed" * (used > limit))


def print_growth(bench):
    steps = [f"{size.lessons:,} lessons" for size in growth.sizes(bench)]
    for name, measure in bench.chosen(growth.rows(bench), "Whole process, median", *steps, "Last step", "Peak"):
        figures = measure()
        step = f"{figures[2].seconds / figures[1].seconds:.1f}×"
        print_row(name, *(duration(figure.seconds) for figure in figures), step, f"{figures[2].megabytes:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", default="", metavar="REGEX", help="only the rows whose names match")
    parser.add_argument("--peer", type=os.path.abspath, metavar="PATH", help="an installed memoryhooker")
    parser.add_argument("--scale", type=float, default=1, help="a factor on every size, such as 0.1 or 10")
    parser.add_argument("--cpu", action="store_true", help="CPU time, which a busy machine disturbs less")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="build the workspaces here, and reuse them")
    parser.add_argument("--growth", action="store_true", help="instead, every command at three sizes")
    parser.add_argument("--record", action="store_true", help="keep the ratios as those that later runs are held to")
    options = parser.parse_args()
    clock = "CPU" if options.cpu else "wall"
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores, {clock} time")
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        bench = Bench(options, folder)
        if options.growth:
            print_growth(bench)
            return
        worse = print_comparisons(bench, options.record)
        print_sizes(bench)
    if worse:
        sys.exit(f"Over a tenth slower than in {recorded.FILE.name}:\n" + "\n".join(worse))


if __name__ == "__main__":
    main()
