"""The maze that is shown is the program's own, however it is kept."""

import pytest

from game.base.jobs import finish
from game.follow.follow import Assignment, Unfollowed, follow
from game.runs.plan import Plan
from tests.support import CASES, sample

MAZES = {
    "wall-set.py": "S#... .#.#. ...#. .#..E",
    "open-list.py": "S#.E .#.# ...# .#..",
    "graph-of-cells.py": "S#.E .#.# ...#",
    "no-walls.py": "S... .... ...E",
}

SEARCH = """
queue, seen = [START], {START}
while queue:
    r, c = queue.pop(0)
    if (r, c) == GOAL:
        break
    for down, right in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        a, b = r + down, c + right
        if ALLOWED and (a, b) not in seen:
            seen.add((a, b))
            queue.append((a, b))
"""
FILLED = """
maze = [[0] * 9 for row in range(9)]
for r, line in enumerate(["0000", "0110", "0100"], 1):
    for c in range(1, 5):
        maze[r][c] = int(line[c - 1])
"""


def followed(tmp_path, maze, start, goal, allowed):
    path = tmp_path / "solver.py"
    path.write_text(maze + SEARCH.replace("START", str(start)).replace("GOAL", str(goal)).replace("ALLOWED", allowed))
    return finish(follow(Assignment(str(path)), Plan))


def drawn(run):
    level = run.verdict.replay.rules.level
    return " ".join(level.row(row).decode() for row in range(level.rows))


@pytest.mark.parametrize("name", sample(MAZES))
def test_a_maze_without_a_grid_of_walls(name):
    run = finish(follow(Assignment(str(CASES / "programs" / name)), Plan))
    assert (run.verdict.grade, drawn(run)) == ("pass", MAZES[name])
    assert "wall=" not in run.notes[0]


def test_an_unfilled_margin_is_not_floor(tmp_path):
    run = followed(tmp_path, FILLED, (1, 4), (1, 3), "maze[a][b] == 0")
    assert (run.verdict.grade, drawn(run)) == ("wrong", "..ES .##. .#..")


def test_a_negative_index_that_wraps(tmp_path):
    run = followed(tmp_path, 'maze = list("..#." "#..." "..#." "....")', (0, 0), (1, 1), 'maze[a * 4 + b] == "."')
    assert (run.verdict.grade, drawn(run)) == ("wrong", "S.#. #E.. ..#. ....")


def test_a_graph_with_thin_walls_is_not_drawn_as_open_floor(tmp_path):
    graph = """
route = [(0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1), (0, 2), (1, 2), (2, 2)]
graph = {cell: route[max(at - 1, 0) : at + 2] for at, cell in enumerate(route)}
"""
    with pytest.raises(Unfollowed, match="walls between the cells"):
        followed(tmp_path, graph, (0, 0), (2, 2), "(a, b) in graph[r, c]")


def test_flags_for_sides_are_named_as_the_reason(tmp_path):
    rooms = """
class Room:
    def __init__(self, sides):
        self.down, self.right = "d" in sides, "r" in sides
rooms = [[Room(sides) for sides in line.split()] for line in ("dr r d", "d dr -", "r r -")]
"""
    allowed = "(down == 1 and rooms[r][c].down or right == 1 and rooms[r][c].right)"
    with pytest.raises(Unfollowed, match="walls between the cells"):
        followed(tmp_path, rooms, (0, 0), (2, 2), allowed)
