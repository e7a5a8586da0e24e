"""python -m tests.judge.mutants: marks every mutant of the right solvers, and lists the marks that are not true."""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.judge.mutants.marking import STYLES, compare, submissions

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("styles", nargs="*", type=Path, default=sorted(STYLES.glob("*.py")), help="right solvers")
parser.add_argument("--most", type=int, default=sys.maxsize, help="mark only so many mutants")
parser.add_argument("--seed", type=int, default=0, help="which ones")
parser.add_argument("--keep", type=Path, help="a new folder in which to leave the mutants and their marks")
options = parser.parse_args()
with tempfile.TemporaryDirectory() as scratch:
    counts, faults = compare(submissions(options.styles, options.most, options.seed), options.keep or Path(scratch))
print(*sorted(faults), *(f"{mode}: {count} {kind}" for (mode, kind), count in sorted(counts.items())), sep="\n")
sys.exit(bool(faults))
