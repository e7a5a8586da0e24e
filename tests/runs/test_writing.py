from array import array

import pytest

from game.base.jobs import finish
from game.generate.recipe import Recipe
from game.maze.level import Level
from game.maze.rules import Rules
from game.runs.writing import CellWriter, StepWriter, starred_tiles
from game.solvers.registry import SOLVERS
from game.solvers.storage.marks import RUNNING


@pytest.mark.parametrize("rows, cols", [(3, 4), (2, 9000), (9000, 2)])
def test_every_cell_is_written_whether_or_not_its_text_is_kept(rows, cols):
    rules = Rules(Level(rows, cols, b"S" + b"." * (rows * cols - 2) + b"E"))
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    text = CellWriter(rules, "(%d, ", "%d)\n").text(array("i", map(rules.spot, cells)))
    assert text.splitlines() == list(map(str, cells))


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(
    "level",
    [finish(Recipe("prim", 11, 15, 3, 0.1, 0.3, portals=1, coins=2, keys=1).make()), Level(2, 4, b"S.#E..#.")],
    ids=["furnished", "no route"],
)
def test_the_lines_are_the_steps_of_the_search(level, solver):
    rules = Rules(level)
    stepped, search = SOLVERS[solver].search(rules), SOLVERS[solver].search(rules)
    steps = [("push" if is_push else "pop", *rules.cell(state)) for is_push, state in stepped.each_step(2000)]
    writer, text = StepWriter(search), ""
    while search.status == RUNNING and search.steps < 2000:
        text += writer.take(min(7, 2000 - search.steps))
    assert text.splitlines() == ["{} {} {}".format(*step) for step in steps]
    assert search.status == stepped.status


def test_stars_cover_floor_ground_and_ice_only():
    rules = Rules(Level(1, 7, b"S.5~$E."))
    spots = array("i", [rules.spot((0, col)) for col in range(6)])
    assert starred_tiles(rules, spots)[spots[0] :].startswith(b"S***$E.")
