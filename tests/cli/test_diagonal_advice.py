"""A maze that has a route only with diagonals."""

import random
import shlex

import networkx
import pytest

from game.base.jobs import finish
from game.edit.inspector import inspect
from game.maze.level import Level
from game.maze.rules import Rules
from game.runs.diagonals import diagonal_route
from tests.support import CASES, best

STAIRS = b"S.##\n##.#\n###E\n"


@pytest.mark.parametrize("flags", [[], ["--moves", "8"], ["--all-paths"], ["--json"]])
def test_solve_says_what_diagonals_would_give(clew, flags):
    result = clew("solve", "-", *flags, stdin=STAIRS)
    assert result.code == 1 and "--moves 8 --corners cut gives one of 3 moves" in result.err


@pytest.mark.parametrize("level", [b"S#E\n", b"; expect: no-route\n" + STAIRS])
def test_it_is_silent_where_they_would_not_help_or_no_route_is_meant(clew, level):
    assert clew("solve", "-", stdin=level).err == ""


def test_check_and_the_editor_advise_diagonals_and_not_removing_walls(clew):
    out = clew("check", "-", stdin=STAIRS).out
    assert ":2:3: no route: diagonals would give a route of 3 moves (--moves 8 --corners cut" in out
    reports = []
    finish(inspect(Level.from_rows(*STAIRS.decode().split()), reports.append))
    assert "'; corners: cut'" in reports[-1].text and "removing" not in out + reports[-1].text


def test_corners_are_cut_only_where_that_is_needed(clew):
    assert "--moves 8 gives one of 1 move" in clew("solve", "-", stdin=b"S<\n^E\n").err


def test_a_matrix_is_offered_with_either_number_of_moves(clew):
    path = CASES / "readings/diagonal-only.txt"
    four, eight = (line.split("  ")[1] for line in clew("solve", path).err.splitlines()[1:])
    assert clew("solve", path, *shlex.split(four)).code == 1
    assert "solved in 4 moves" in clew("solve", path, "--solver", "bfs", *shlex.split(eight)).out


def test_a_matrix_that_convert_writes_names_the_flag_that_reads_it_back(clew):
    assert "read it back with --moves 4" in clew("convert", "-", "--to", "matrix", stdin=STAIRS).err


def test_the_number_of_moves_is_that_of_networkx():
    found = 0
    for seed in range(300):
        rng = random.Random(seed)
        rows, cols = rng.randint(2, 6), rng.randint(2, 6)
        level = Level(rows, cols, b"S" + bytes(rng.choices(b"#.", k=rows * cols - 2)) + b"E")
        if best(level):
            continue
        graph = networkx.strong_product(networkx.path_graph(rows), networkx.path_graph(cols))
        graph.remove_nodes_from(level.find(ord("#")))
        moves = networkx.shortest_path_length(graph, (0, 0)).get((rows - 1, cols - 1))
        route = finish(diagonal_route(Rules(level)))
        assert (route and route.moves) == moves
        found += bool(route)
    assert found > 30
