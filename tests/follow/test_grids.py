"""The maze that is shown is the program's own, however it is kept."""

import pytest

from game.base.jobs import finish
from game.follow.follow import Assignment, Unfollowed, follow
from game.runs.plan import Plan
from tests.support import CASES, sample

MAZES = {
    "set-of-walls.py": "S#... .#.#. ...#. .#..E",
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


def test_walls_and_marks_in_one_set(tmp_path):
    walls = "walls = {(r, c) for r in range(5) for c in range(6) if r in (0, 4) or c in (0, 5)} | {(1, 2), (2, 2)}"
    path = tmp_path / "solver.py"
    search = SEARCH.replace("{START}", "walls | {START}").replace("ALLOWED and ", "")
    path.write_text(walls + search.replace("START", "(1, 1)").replace("GOAL", "(1, 3)"))
    assert drawn(finish(follow(Assignment(str(path)), Plan))) == "###### #S#E.# #.#..# #....# ######"


def test_a_line_of_input_after_the_maze_is_no_row(tmp_path):
    path = tmp_path / "solver.py"
    reader = """
rows, cols = map(int, input().split())
maze = [[0] * 9 for row in range(9)]
for r in range(rows):
    for c, word in enumerate(input().split()):
        maze[r][c] = int(word)
sr, sc, er, ec = map(int, input().split())
"""
    search = SEARCH.replace("ALLOWED", "0 <= a < rows and 0 <= b < cols and maze[a][b] == 0")
    path.write_text(reader + search.replace("START", "(sr, sc)").replace("GOAL", "(er, ec)"))
    typed = b"3 4\n0 1 0 0\n0 0 0 1\n0 1 0 0\n0 0 2 3\n"
    assert drawn(finish(follow(Assignment(str(path), typed=typed), Plan))) == "S#.. ...# .#.E"


def test_a_line_of_input_after_a_flat_maze_is_no_row(tmp_path):
    path = tmp_path / "solver.py"
    reader = """
choice = input()
rows, cols = map(int, input().split())
maze = [0] * 40
for r in range(rows):
    for c, word in enumerate(input().split()):
        maze[r * cols + c] = int(word)
sr, sc, er, ec = map(int, input().split())
"""
    search = SEARCH.replace("ALLOWED", "0 <= a < rows and 0 <= b < cols and maze[a * cols + b] == 0")
    path.write_text(reader + search.replace("START", "(sr, sc)").replace("GOAL", "(er, ec)"))
    typed = b"1\n5 4\n0 0 1 0\n0 0 0 0\n1 0 0 0\n0 0 0 1\n0 1 0 0\n0 3 3 0\n2\n3\n"
    assert drawn(finish(follow(Assignment(str(path), typed=typed), Plan))) == "..#S .... #... E..# .#.."


def test_costs_in_a_larger_array_are_not_the_maze(tmp_path):
    tables = """
maze, cost = [["."] * 9 for row in range(9)], [[0] * 9 for row in range(9)]
for r, line in enumerate(["....", "#.#.", "...."]):
    for c in range(4):
        maze[r][c], cost[r][c] = line[c], 99
cost[0][0] = 0
def improves(a, b, new):
    if new < cost[a][b]:
        cost[a][b] = new
        return True
"""
    run = followed(tmp_path, tables, (0, 0), (2, 3), 'maze[a][b] == "." and improves(a, b, cost[r][c] + 1)')
    assert drawn(run) == "S... #.#. ...E"


def test_a_search_that_only_crosses_the_unused_part_shows_no_floor(tmp_path):
    maze = """
maze = [[" "] * 9 for row in range(9)]
for r, line in enumerate(["..#.", ".#..", "#S#."]):
    for c in range(4):
        maze[r][c] = line[c]
"""
    path = tmp_path / "solver.py"
    search = SEARCH.replace("ALLOWED", 'maze[a][b] != "#"').replace("pop(0)", "pop()")
    search = search.replace("(1, 0), (0, 1), (-1, 0), (0, -1)", "(0, 1), (-1, 0), (0, -1), (1, 0)")
    path.write_text(maze + search.replace("START", "(2, 1)").replace("GOAL", "(0, 3)"))
    with pytest.raises(Unfollowed, match="which part of maze"):
        finish(follow(Assignment(str(path)), Plan))
