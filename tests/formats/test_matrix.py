"""Which digit of a matrix is the wall, and writing a matrix that reads back the same."""

import random
import re
import shlex

import networkx
import pytest

from game.base.errors import ClewError
from game.formats.matrix import write_matrix
from game.formats.reader import read_text
from game.formats.source import LevelError, Options
from tests.formats.test_reader import grid
from tests.support import CASES, random_level, trials

ONE_IS_OPEN = {"one-is-open.txt": 6, "one-is-open-rat.txt": 5, "one-is-open-false-route.txt": 6}


def offers(message):
    """Each legend on offer, with the moves that it promises."""
    return {
        legend: int(moves or 0)
        for legend, moves in re.findall(r'--legend "(.*)"(?: --moves 4)?  gives (?:a route of (\d+))?', message)
    }


@pytest.mark.parametrize("name", ONE_IS_OPEN)
def test_a_matrix_in_which_1_is_open_is_asked_about_and_each_flag_does_what_it_says(clew, name):
    asked = clew("solve", CASES / "readings" / name)
    offered = offers(asked.err)
    assert asked.code == 2 and len(offered) == 2 and offered["wall=0 floor=1"] == ONE_IS_OPEN[name]
    for legend, moves in offered.items():
        result = clew("solve", CASES / "readings" / name, "--solver", "bfs", "--summary", "--legend", legend)
        assert (result.code, result.out.split()[2]) == (0, str(moves)) if moves else result.code == 1


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("11111\n10101\n11111", {}, "#####/#S#E#/#####"),  # closed in 1s, though it has no route
        ("01000\n01010\n00010", {}, "S#.../.#.#./...#E"),  # open corners in 0
        ("0100\n1100\n0000", {}, "S#../##../...E"),
        ("10111\n10001\n11101", {}, "#S###/#...#/###E#"),  # a wall of 1s with two gaps
        ("1S111\n10101\n111E1", {}, "#S###/#.#.#/###E#"),
        ("100\n110\n011", {"start": (0, 1), "exits": ((1, 2),)}, "#S./##E/.##"),  # the flags stand on 0s
    ],
)
def test_what_shows_that_1_is_the_wall(text, options, expected):
    assert grid(text, **options) == expected


@pytest.mark.parametrize(
    ("text", "options", "legends"),
    [
        ("100\n000\n001", {}, 2),  # no route for the rat, but one through its walls
        ("01000\n01110\n00010", {}, 2),  # a wall of 0s with two gaps
        ("S00\n110\n01E", {}, 2),
        ("S11\n101\n11E", {}, 2),
        ("200\n110\n013", {"legend": "start=2 exit=3"}, 2),
        ("100\n110\n011", {"start": (0, 0), "exits": ((2, 2),)}, 1),
        ("111\n111", {}, 1),
    ],
)
def test_in_doubt_only_legends_that_work_are_offered(text, options, legends):
    with pytest.raises(LevelError) as asked:
        grid(text, **options)
    offered = offers(str(asked.value))
    assert len(offered) == legends and all(
        "S" in grid(text, **options | {"legend": legend, "moves": 4}) for legend in offered
    )


def test_a_rat_maze_with_a_route_is_never_read_with_1_as_wall():
    tried = 0
    for seed in range(1500):
        rng = random.Random(seed)
        rows, cols, share = rng.randint(2, 7), rng.randint(3, 7), rng.choice([0.55, 0.7, 0.85])
        cells = networkx.grid_2d_graph(rows, cols)
        border = [cell for cell in cells if cells.degree(cell) < 4]
        cells.remove_nodes_from([cell for cell in list(cells)[1:-1] if rng.random() > share])
        if networkx.has_path(cells, (0, 0), (rows - 1, cols - 1)) and not all(cell in cells for cell in border):
            text = "\n".join(" ".join("01"[(row, col) in cells] for col in range(cols)) for row in range(rows))
            with pytest.raises(LevelError) as asked:
                grid(text)
            fewest = networkx.shortest_path_length(cells, (0, 0), (rows - 1, cols - 1))
            assert offers(str(asked.value))["wall=0 floor=1"] == fewest, text
            tried += 1
    assert tried > 300


def test_small_levels_come_back_from_a_matrix_exactly_or_are_refused():
    for seed in trials(1500):
        level = random_level(random.Random(seed), largest=2 + seed % 7)
        try:
            text, legend = write_matrix(level)
        except ClewError:
            assert level.features == level.tiles, level.tiles  # only a level of nothing but ends
            continue
        back = read_text(text.decode(), "matrix", Options(legend=legend, moves=4)).level
        assert (back.cols, back.tiles) == (level.cols, level.tiles)
        if legend:
            with pytest.raises(LevelError):
                read_text(text.decode(), "matrix")


def test_convert_refuses_a_matrix_that_would_be_misread(clew):
    result = clew("convert", "-", "--to", "matrix", stdin=b"; format: clew\nES\n")
    assert (result.code, result.out) == (2, "") and "different level" in result.err


def test_convert_gives_the_flag_that_reads_a_doubtful_matrix_back(clew):
    there = clew("convert", "-", "--to", "matrix", stdin=b"S#.\n.#.\n.#E\n")
    flags = shlex.split(there.err.partition("back with")[2])
    assert flags and clew("convert", "-", *flags, stdin=there.out.encode()).out == "S#.\n.#.\n.#E\n"


def test_convert_never_replaces_its_input(clew, tmp_path):
    path = tmp_path / "maze.csv"
    path.write_text("0,1\n0,0\n")
    assert clew("convert", path, "-o", path, "--force").code == 2 and path.read_text() == "0,1\n0,0\n"
