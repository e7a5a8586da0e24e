"""An endless loop is told from slow work by the time limit alone, and a mark never records the computer's speed."""

import os
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it uses the shell")
SEARCH = """
import sys, time
grid = [line.strip() for line in sys.stdin if line[0] != ";"]
seen = set()

def visit(row, col):
    if grid[row][col] == "#" or (row, col) in seen:
        return False
    seen.add((row, col))
    print("push", row, col)
    if grid[row][col] == "E" or any(visit(row + r, col + c) for r, c in ((-1, 0), (0, 1), (1, 0), (0, -1))):
        return True
    while WORKING: pass
    print("pop")

visit(*next((row, line.index("S")) for row, line in enumerate(grid) if "S" in line))
"""


def test_only_a_program_that_never_goes_on_has_hung(grade, hand_in):
    hand_in("ana.py", SEARCH.replace("WORKING", "time.process_time() < 0.35"))
    hand_in("bo.py", SEARCH.replace("WORKING", "True"))
    marks = grade("ana.py", "bo.py", "--run", f"{sys.executable} {{}}", "--time-limit", 0.6)
    assert marks["ana.py"][0] == "pass" and marks["bo.py"][0] == "limit" and "no more steps" in marks["bo.py"][2]


@pytest.mark.usefixtures("little_patience")
def test_steps_that_the_time_limit_cut_short_are_not_counted(grade, hand_in):
    hand_in("long.txt", "S" + "." * 99 + "E")
    steps = "for col in range(101): stack.push((0, col)); time.sleep(0.05)"
    hand_in("ana.py", f"import time\ndef solve(maze, stack):\n    {steps}")
    assert grade("ana.py", "--levels", "long.txt", "--time-limit", 0.2)["ana.py"][:2] == ("limit", "0")
