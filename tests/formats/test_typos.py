import pytest

from game.formats.reader import read_text
from game.formats.source import LevelError, Options

TWO_KINDS_OF_WALL = "XXXXXXXXX\nXS..X#..X\nX.X#{}.X.X\nX.#...XEX\nXXXXXXXXX"


def test_a_stray_character_is_not_taken_for_floor_when_the_legend_is_worked_out():
    assert read_text(TWO_KINDS_OF_WALL.format("."), "maze", Options()).level.row(2) == b"#.##..#.#"
    with pytest.raises(LevelError, match="maze:3:5: unknown tile '·'"):
        read_text(TWO_KINDS_OF_WALL.format("·"), "maze", Options())
