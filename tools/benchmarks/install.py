"""The README's first command, in a fresh clone, up to a level on show in the window."""

import re
import resource
import shlex
import subprocess

from tools.benchmarks.measure import ROOT, run, table

TO_THE_WINDOW = "-c " + shlex.quote("from tools.benchmarks.opening import open_in_window; open_in_window('dead-end')")


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def row(title, clone, build, **environment):
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    command = re.search(r"(?m)^python3 .* main\.py$", (clone / "README.md").read_text("utf-8"))[0]
    cells, total = [title], 0
    for step in command.replace("main.py", TO_THE_WINDOW).split(" && "):
        before = processor_seconds()
        result = run(["sh", "-c", f"cd {shlex.quote(str(clone))} && {step}"], **environment)
        if result.code:
            raise SystemExit(f"{step} exited with {result.code}: {result.errors}")
        cells.append(f"{result.seconds:.1f} ({processor_seconds() - before:.1f})")
        total += result.seconds
    assert build in run([clone / ".venv/bin/python", clone / "main.py", "--version"]).output
    return [*cells, f"{total:.1f}"]


def rows(folder):
    yield row("with a compiler", folder / "compiled", "compiled")
    yield row("with none", folder / "plain", "plain Python", CC="/no/such/compiler")


def report(inputs):
    headings = ["", "venv", "pip install", "first launch", "in all"]
    table("Installing, in seconds, with processor time in brackets", headings, rows(inputs.folder))
