import doctest
import subprocess
import sys

import clew as library
from tests.support import ROOT


def test_the_examples_are_right():
    page = doctest.testfile(str(ROOT / "docs" / "library.md"), module_relative=False, encoding="utf-8")
    for failed, attempted in (page, doctest.testmod(library)):
        assert attempted and not failed


def modules_after(code):
    command = [sys.executable, "-c", f"import sys; {code}; print(*sys.modules)"]
    return set(subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout.split())


def test_the_library_imports_nothing_heavy():
    modules = modules_after(
        "import clew; clew.parse([[0, 0]]); clew.solve(clew.generate()); next(clew.steps(clew.load('dead-end'))).why"
    )
    assert "game.runs.reasons" in modules and not modules & {"pygame", "numpy", "rich", "game.cli"}


def test_the_solve_command_loads_only_its_part_of_the_library():
    modules = modules_after("from game.cli import main; main(['solve', 'dead-end'])") - modules_after("pass")
    assert "game.library.solving" in modules
    assert not modules & {"typing", "dataclasses", "random", "logging", "locale"}
