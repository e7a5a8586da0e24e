import itertools
import logging
import pickle
from pathlib import Path

import numpy as np
import pytest

import clew as library
from game.formats.plain import write_level

MATRIX = [[0, 0, 1], [1, 0, 0]]


@pytest.mark.parametrize(
    "grid",
    [
        "S.#\r\n#.E\r\n",
        "0 0 1\n1 0 0",
        ["S.#", "#.E"],
        ["S.#\n", "#.E\n"],
        [list("S.#"), list("#.E")],
        MATRIX,
        ((0, 0, 1), (1, 0, 0)),
        [["S", 0, 1], [1, 0, "E"]],
        [[False, False, True], [True, False, False]],
        [[0.0, -0.0, 1.0], [1.0, 0.0, 0.0]],
        [["0.0", "0.0", "1.0"], ["1.0", "0.0", "0.0"]],
        *(np.array(MATRIX, dtype) for dtype in (bool, np.uint8, np.float32, "U1", "S1", object)),
        list(np.array(MATRIX)),
        [list(row) for row in np.array(MATRIX, bool)],
        np.array(["S.#", "#.E"]),
    ],
    ids=repr,
)
def test_every_kind_of_grid_gives_the_same_level(grid):
    level = library.parse(grid)
    assert (level.rows, level.cols, level.tiles) == (2, 3, b"S.##.E")


@pytest.mark.parametrize(("rows", "cols"), [(1, 3), (3, 1), (2, 2), (3, 2), (2, 3)])
def test_no_row_of_a_small_matrix_is_taken_for_a_heading(rows, cols):
    for cells in itertools.product((0, 1), repeat=rows * cols):
        if cells.count(0) >= 2:
            level = library.parse(np.reshape(cells, (rows, cols)), legend={"wall": True, "floor": False})
            assert (level.rows, tuple(tile == ord("#") for tile in level.tiles)) == (rows, cells)


def test_numbers_of_several_characters():
    level = library.parse([[2, 0, -1], [-1, 0, 10]], legend={"wall": -1, "floor": 0, "start": 2, "exit": 10})
    assert level.tiles == b"S.##.E"


@pytest.mark.parametrize(
    ("grid", "words"),
    [
        ([], "no grid"),
        ([[2, 3], [0, 0, 0], [0, 0, 0]], ":2: this row has 3 cells, but the first row has 2"),
        ([[0, 0], [0, 0.5]], ":2:2: .* not 0.5"),
        ([[0, float("nan")]], ":1:2: .* not nan"),
        ([[0, float("inf")]], ":1:2: .* not inf"),
        ([[0, None]], ":1:2: .* not None"),
        ([list(";.."), list("S.E")], ":1:1: .* not ';'"),
        (np.zeros((2, 2, 3), int), r":1:1: .* not \[0, 0, 0\]"),
        ([list("hey"), list("S.E")], "2x3 grid hold no tiles"),
        ([[1, 0, 0], [1, 1, 0], [0, 1, 1]], "the wall may be 1 or 0"),
    ],
)
def test_a_bad_grid_is_refused_with_its_place(grid, words):
    with pytest.raises(library.LevelError, match=words):
        library.parse(grid)


@pytest.mark.parametrize("grid", [None, 7, b"S.E", [0, 0, 1], np.zeros(3), {"S.E"}, {"S.E": 1}, Path("maze.txt")])
def test_what_is_no_grid_is_a_type_error(grid):
    with pytest.raises(TypeError, match=r"grid must be|use load"):
        library.parse(grid)


def test_load_takes_the_reading_flags(clew, tmp_path, caplog):
    path = tmp_path / "maze.csv"
    path.write_text("1,1,0\n0,1,1\n")
    flags = "--legend", "wall=0 floor=1", "--start", "1,2", "--exit", "0,0", "--exit", "0,1", "--moves", 8
    command = clew("convert", path, *flags)
    with caplog.at_level(logging.INFO, "clew"):
        level = library.load(path, legend="wall=0 floor=1", start=(1, 2), exit=[(0, 0), [0, 1]], moves=8)
    assert (level.tiles, level.moves) == (b"EE##.S", 8)
    assert write_level(level).decode() == command.out
    assert caplog.messages == [command.err.strip()]


@pytest.mark.parametrize("text", ["S.?E", "S..", "1 0 0\n1 1 0\n0 1 1", None])
def test_load_fails_with_the_message_of_the_command(clew, tmp_path, text):
    path = tmp_path / "maze.txt"
    if text:
        path.write_text(text)
    with pytest.raises(library.LevelError) as failure:
        library.load(path)
    assert f"{failure.value}\n" == clew("solve", path).err


def test_load_points_to_parse():
    with pytest.raises(library.ClewError, match="use parse"):
        library.load("S.#\n#.E")


def test_generate_makes_the_level_of_the_command(clew):
    level = library.generate("prim", np.array([11, 15]), seed=np.int64(7), loops=1, coins=2, moves=8)
    flags = ["--algorithm=prim", "--size=11x15", "--seed=7", "--loops=1", "--coins=2", "--moves=8"]
    assert write_level(level).decode() == clew("generate", *flags).out
    assert write_level(library.generate(seed=0)).decode() == clew("generate", "--seed=0").out
    assert len({library.generate().tiles for _ in range(3)}) > 1


def test_a_level_can_go_to_another_process():
    level = library.load("dead-end")
    assert pickle.loads(pickle.dumps(level)) == level
