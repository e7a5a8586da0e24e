"""Odd separators, empty grids and stray words."""

import random

import pytest

from game.formats.reader import read_text
from game.formats.source import LevelError, Options
from tests.formats.test_reader import grid


@pytest.mark.parametrize("odd", "\v\f\x1c\x85\u2028\u2029")
def test_other_line_breaks_end_a_row(odd):
    assert grid(f"0 1 0{odd}0 0 0{odd}") == grid(f"{odd}S#.{odd}\n..E\n{odd}") == "S#./..E"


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
    for _ in range(count):
        text = "".join(rng.choices(rng.sample(pieces, rng.randint(2, 8)), k=rng.randint(1, 14)))
        options = Options(legend=rng.choice([None, None, "wall=0", "start=2"]), unfinished=rng.random() < 0.3)
        try:
            level = read_text(text, "text", options).level
        except LevelError as error:
            assert error.__cause__ is None, repr(text)  # not the reader's last resort
        else:
            assert len(level.tiles) == level.rows * level.cols > 0, repr(text)


def test_any_short_text_gives_a_level_or_a_clear_error():
    check_short_texts(5000, seed=0)
