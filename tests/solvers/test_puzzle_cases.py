"""The puzzle rules, against known answers."""

import csv

import pytest

from game.base.jobs import finish
from game.edit.diagnosis import diagnose
from game.formats.reader import read_file
from game.maze.rules import Rules
from game.runs.answer import solve
from tests.support import CASES

PUZZLES = CASES / "puzzles"
ANSWERS = list(csv.DictReader((PUZZLES / "expected.tsv").read_text().splitlines(), delimiter="\t"))


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer["file"])
def test_moves_cost_traps_and_trace(clew, answer):
    path = PUZZLES / answer["file"]
    level = read_file(path).level
    assert str(finish(solve(Rules(level), "bfs")).moves or "no-route") == answer["fewest_moves"]
    for solver in ("dijkstra", "astar"):
        cost = finish(solve(Rules(level), solver)).cost
        assert str(round(cost, 3) if cost else "no-route") == answer["lowest_cost"]
    assert f"{finish(diagnose(level)).traps:.2f}" == answer["trap_share"]
    assert clew("trace", path).out == path.with_suffix(".dfs").read_text()
