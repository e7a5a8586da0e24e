"""python -m tools.benchmarks [SECTION...]: prints Markdown tables, each from one run on fresh inputs."""

import argparse
import os
import platform
import random
import tempfile
from importlib import import_module
from pathlib import Path

from tools.benchmarks.measure import CLEW, Inputs, run

SECTIONS = ("solve", "search", "output", "window", "features", "commands", "programs", "limits", "install")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"of {', '.join(SECTIONS)}; all by default")
parser.add_argument("--seed", type=int, default=random.randrange(10**6))
args = parser.parse_args()
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
os.environ.pop("PYTHONUNBUFFERED", None)
with tempfile.TemporaryDirectory() as folder:
    os.environ["CLEW_HOME"] = str(Path(folder, "home"))
    build = run([*CLEW, "--version"]).output.strip()
    print(
        f"{build}, Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, seed {args.seed}"
    )
    inputs = Inputs(Path(folder), args.seed)
    for section in args.sections or SECTIONS:
        import_module(f"tools.benchmarks.{section}").report(inputs)
