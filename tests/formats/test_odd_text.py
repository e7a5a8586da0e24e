"""Odd separators, empty grids and stray words."""

import random

import pytest

from game.base.jobs import finish
from game.formats.reader import read_text
from game.formats.source import LevelError, Options
from game.generate.recipe import Recipe
from tests.formats.test_reader import FORMS, grid
from tests.support import CASES, trials


@pytest.mark.parametrize("odd", "\v\f\x1c\x85\u2028\u2029")
def test_other_line_breaks_end_a_row(odd):
    assert grid(f"0 1 0{odd}0 0 0{odd}") == grid(f"{odd}S#.{odd}\n..E\n{odd}") == "S#./..E"


@pytest.mark.parametrize(
    "text",
    [
        "0 0 0\n1 1 0\n0 0 0",
        "My maze\n#####\n#S.E#\n#####",
        "XXXXX\nXS.EX\nXXXXX\n\nXXXXX\nXE.SX\nXXXXX",
        "9553\nA952\nC6D6\n0,0\n3,0",
        "0 0 0\n1 1 0\n0 0 0\nstart: 2 0\ngoal: 0 0",
        "2 5\n.....\n####.\n1 4 0 0\n0 0",
    ],
)
def test_a_word_processors_line_breaks_change_no_reading(text):
    def readings(text):
        try:
            return read_text(text, "maze").level
        except LevelError as error:
            return [reading.level for reading in error.readings]

    assert readings(text.replace("\n", "\v")) == readings(text) != []


@pytest.mark.parametrize("blank", ["\f", "\v", "\x1f", "\u3000", "\u2003,", ",\f,"])
@pytest.mark.parametrize("above", ["", "2 2\n", "My maze\n"])
def test_blank_characters_are_no_grid(above, blank):
    with pytest.raises(LevelError, match="no grid"):
        read_text(above + blank, "maze")


def check_short_texts(count, seed):
    rng = random.Random(seed)
    pieces = [
        *"#.SE012 \n\n\n\t,;|\"'[]{}()+-o%x\f\v\x1c\x1f\x85\xa0\u2028\u3000\u200b²٣",
        "2 2\n",
        "word",
        '"""',
        "+-+",
    ]
    for _ in trials(count):
        text = "".join(rng.choices(rng.sample(pieces, rng.randint(2, 8)), k=rng.randint(1, 14)))
        options = Options(legend=rng.choice([None, None, "wall=0", "start=2"]), unfinished=rng.random() < 0.3)
        try:
            level = read_text(text, "text", options).level
        except LevelError as error:
            assert error.__cause__ is None, repr(text)  # not the reader's last resort
        else:
            assert len(level.tiles) == level.rows * level.cols > 0, repr(text)


def test_any_short_text_gives_a_level_or_a_clear_error():
    check_short_texts(2000, seed=0)


def test_a_stray_word_in_the_first_cell_is_named(clew):
    result = clew("solve", CASES / "readings/first-row-dropped.csv")
    assert result.code == 2 and ":1:1: unknown tile 'about 1'" in result.err


@pytest.mark.parametrize("form", FORMS)
def test_a_stray_word_never_takes_away_the_first_or_last_row(form):
    write_row, whole = FORMS[form]
    for seed in trials(60):
        rng = random.Random(seed)
        level = finish(Recipe("prim", rng.choice([5, 7, 11]), rng.choice([5, 7, 11]), seed).make())
        lines = [write_row(level.row(row).decode()) for row in range(level.rows)]
        row, word = (
            rng.choice([0, -1]),
            rng.choice(["about ", " top", " <- start here", "oops", " see note ", "Wall: "]),
        )
        at = rng.choice([0, len(lines[row].rstrip()), rng.randrange(len(lines[row].rstrip()))])
        lines[row] = lines[row][:at] + word + lines[row][at + rng.randrange(2) :]
        text = whole.format("\n".join(lines), rows=level.rows, cols=level.cols)
        try:
            back = read_text(text, form).level
        except LevelError as error:
            assert error.__cause__ is None, text
        else:
            assert back.tiles == level.tiles, text


@pytest.mark.parametrize("title", ["Maze 1", "Maze 10", "# My maze", "### Maze ###", "Level 1, part 1", "Maze 1,,,,"])
@pytest.mark.parametrize("rows", ["S.#..\n#...E", "0,0,1,0,0\n1,0,0,0,0", "00100\n10000", "S . # . .\n# . . . E"])
def test_a_title_may_have_characters_of_the_grid(title, rows):
    assert grid(f"{title}\n{rows}") == "S.#../#...E"


@pytest.mark.parametrize("form", ["```csv\n{}```", "sep=,\n{}"])
def test_a_line_that_is_meant_for_a_program_is_no_title(form):
    matrix = (CASES / "forms/matrix.csv").read_text("utf-8")
    assert read_text(form.format(matrix), "maze").level == read_text(matrix, "maze").level


@pytest.mark.parametrize("odd", "\v\f\x85\u2028")
def test_a_line_break_in_a_comment_swallows_no_row_and_no_setting(odd):
    level = read_text(f"; title: Two{odd}; moves: 8{odd}.....\n#S#E#\n#####\n", "maze").level
    assert (level.title, level.moves, level.rows, level.start) == ("Two", 8, 3, (1, 1))
    level = read_text(f"; hint: Go left.{odd}Then go up.\n#S.E#\n", "maze").level
    assert level.hint == f"Go left.{odd}Then go up." and level.rows == 1
