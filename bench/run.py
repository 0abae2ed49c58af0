"""Measures Lifeloom beside its peers, checks its populations, and prints a Markdown table.

The exit status is 1 if a population is wrong or a program fails. A missed target is only reported.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from harness import report
from harness.bench import Bench
from harness.programs import BenchError
from suites import (
    auto,
    census,
    chance,
    dense,
    find,
    gpu,
    hashlife,
    identify,
    lab,
    page,
    python,
    ranges,
    scaling,
    spaces,
    sparse,
    startup,
    states,
    survey,
    threads,
    tiles,
)

SUITES = [
    dense,
    startup,
    sparse,
    tiles,
    hashlife,
    ranges,
    states,
    chance,
    auto,
    scaling,
    threads,
    census,
    identify,
    find,
    spaces,
    survey,
    lab,
    page,
    python,
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="SUBSTRING", help="measure the rows whose names hold this")
    parser.add_argument("--quick", action="store_true", help="time each row once, and shorten the longest runs")
    parser.add_argument("--gpu", action="store_true", help="measure the `gpu` engine, in place of everything else")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="lifeloom-bench-") as folder:
        bench = Bench(Path(folder), quick=options.quick)
        suites = [gpu] if options.gpu else SUITES
        rows = [row for suite in suites for row in suite.rows() if options.only.lower() in row.name.lower()]
        if not rows:
            parser.error(f"no row's name holds {options.only!r}")
        report.print_heading(bench)
        wrong = [row.name for row in rows if not report.print_row(row.name, row.measure(bench))]
    if wrong:
        raise BenchError(f"wrong population in: {'; '.join(wrong)}")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BenchError as error:
        sys.exit(f"error: {error}")
