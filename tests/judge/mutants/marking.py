"""Marks mutants with `clew grade` on the starter's levels, and compares the marks with what the oracle saw."""

import json
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from game.course.starter import write_starter
from tests.judge.mutants.mutations import Mutant, mutants
from tests.judge.mutants.oracle import facts, truth

ROOT = Path(__file__).parents[3]
STYLES = ROOT / "tests/cases/styles"
# When a bug code is true of a mutant, from the oracle's facts and from the slip that was put in.
IS_TRUE = {
    "no-marking": lambda seen, mutant: {"pushes a waiting cell", "returns"} & seen,
    "late-marking": lambda seen, mutant: "pushes a waiting cell" in seen and "returns" not in seen,
    "unmarked-start": lambda seen, mutant: "start again" in seen and not {"pushes a waiting cell", "returns"} <= seen,
    "no-pop": lambda seen, mutant: "pops" not in seen,
    "di-not-resumed": lambda seen, mutant: re.search(r"\bdi\b|remove|discard", mutant.source),
    "marks-the-top": lambda seen, mutant: mutant.kind == "variable" and "pushes what it just popped" in seen,
    "unmarked-dead-end": lambda seen, mutant: "pushes what it just popped" in seen,
    "gives-up": lambda seen, mutant: "branches" not in seen,
    "pushes-all": lambda seen, mutant: "pushes a sibling" in seen,
    "always-pops": lambda seen, mutant: "deeper than two" not in seen,
    "pops-at-marked": lambda seen, mutant: mutant.kind == "else indented",
    "one-neighbour": lambda seen, mutant: "branches" not in seen,
    "swapped": lambda seen, mutant: mutant.kind == "swap",
    "missing-direction": lambda seen, mutant: mutant.kind in ("part dropped", "constant", "operator", "swap"),
    "no-bounds-check": lambda seen, mutant: "outside" in seen,
    "no-exit-test": lambda seen, mutant: "goes on from the exit" in seen or "not a frontier" not in seen,
    "lost-return": lambda seen, mutant: mutant.source.count("def ") > 1 and "turns back at the exit" in seen,
}


def submissions(styles, most, seed):
    """By name: each style, and at most `most` of their mutants."""
    sources = {path.stem: path.read_text(encoding="utf-8") for path in styles}
    mutated = [
        (f"{style}-m{number}", mutant)
        for style, source in sources.items()
        for number, mutant in enumerate(mutants(source))
    ]
    chosen = random.Random(seed).sample(mutated, min(most, len(mutated)))
    return {style: Mutant("none", 0, source) for style, source in sources.items()} | dict(sorted(chosen))


def graded(folder, must_backtrack):
    """By name, each submission's runs."""
    words = ["grade", "class", "--levels", "starter/levels", "--time-limit", "0.1", "--json", "--lang", "en"]
    words += ["--students", "class/{}"]
    words += ["--expect", "backtracking"] * must_backtrack + ["--unconfined"] * (sys.platform != "linux")
    done = subprocess.run([sys.executable, ROOT / "main.py", *words], cwd=folder, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr
    return {Path(student["submission"]).stem: student["runs"] for student in json.loads(done.stdout)["students"]}


def compare(programs, folder):
    """How many there were of each kind, and a line for each mark or name that is not true."""
    write_starter(folder / "starter", "python")
    (folder / "class").mkdir()
    for name, mutant in programs.items():
        (folder / "class" / f"{name}.py").write_text(mutant.source, encoding="utf-8")
    seen = {name: facts(mutant.source) for name, mutant in programs.items()}
    counts, faults = Counter(), []
    for must_backtrack in False, True:
        marks = graded(folder, must_backtrack)
        mode = "--expect backtracking" if must_backtrack else "any form"
        for name in marks:
            mutant = programs[name]
            really = truth(seen[name], must_backtrack)
            lost = [run for run in marks[name] if run["verdict"] != "pass"]
            named = {run["bug"]: run for run in lost if run["bug"]}
            counts[mode, really or "unclear"] += 1
            counts[mode, "wrong, with a name"] += really == "wrong" and bool(named)
            where = f"{name} ({mutant.kind}, line {mutant.line}; {mode})"
            if really == "right" and lost:
                faults.append(f"loses marks: {where}: {lost[0]['message']}")
            if really == "wrong" and not lost:
                faults.append(f"full marks: {where}")
            if lost and "wrong" in seen[name]:  # a demand cannot bring its marks back, so it is not run again
                (folder / "class" / f"{name}.py").rename(folder / f"{name}.py")
            for bug, run in named.items():
                if bug not in IS_TRUE or not IS_TRUE[bug](seen[name], mutant):
                    faults.append(f"misnamed {bug}: {where}: {run['message']}")
        (folder / f"marks-{int(must_backtrack)}.json").write_text(json.dumps(marks), encoding="utf-8")
    return counts, faults
