"""The puzzle tiles are read however a file is written, and spoil no other reading."""

import pytest

from game.formats.plain import write_level
from game.formats.reader import read_text
from game.formats.source import LevelError, Options

GLYPHS = "~^v<>!HhM"
MAZE = "#######/#S..#E#/#.#...#/#######"
LEVELS = [
    *(f"######/#S{glyph}!E#/######" for glyph in GLYPHS),
    "S~^v<>!HhM.E",
    "S!HE",
    "~~~~~/S.#.E/~~~~~",
    "~~~~~~~/#######/#S.~.E#/#######",
    "HhHhH/S.Hh!/vvM.E",
]


def read(text, legend=None):
    """The rows, the title and the note. What Clew writes of the level must come back the same."""
    reading = read_text(text.replace("/", "\n"), "maze", Options(legend=legend))
    level = reading.level
    assert read_text(write_level(level).decode(), "saved").level.tiles == level.tiles
    return "/".join(level.row(row).decode() for row in range(level.rows)), level.title, reading.note


@pytest.mark.parametrize(
    "write",
    [
        lambda rows: "\n".join(rows) + "\n",
        lambda rows: "\n" + "".join(f"  {row} \r\n" for row in rows),
        lambda rows: "\n".join(map(",".join, rows)),
    ],
    ids=["tidy", "indented", "commas"],
)
def test_a_new_tile_is_read(write):
    assert [read(write(level.split("/")))[0] for level in LEVELS] == LEVELS


def test_rows_of_a_new_tile_are_not_taken_for_a_title_or_a_rule():
    levels = [
        "~~~~~~~/S.###.E/#..~..#/##...##/#.....#",
        "~~~~~~~/S~~~~~E/#.#.#.#/##...##/#..#..#/###.###/#..#..#",
        "S.###.E/#..H!.#/##.h.##/HHHhhhh",
    ]
    assert [read("My level/" + level)[:2] for level in levels] == [(level, "My level") for level in levels]


def test_other_readings_stay_the_same():
    for title in ("The cave", "Hedge", "MATH", "Save me!", "Have a go"):
        assert read(f"{title}/{MAZE}")[:2] == (MAZE, title)
    for glyph in GLYPHS:
        assert read(MAZE.replace("#", glyph), f"wall={glyph}")[0] == MAZE
        assert read(MAZE.replace("S", glyph), f"start={glyph}")[0] == MAZE
    assert read(f"My maze/~~~~/{MAZE}")[0] == MAZE
    taller = MAZE.replace("/", "/#.....#/", 1)
    assert read(f"~~~~~~~/{taller}") == (taller, "", "read as a Clew level, leaving out 1 other line")


@pytest.mark.parametrize("level", ["~~~~~/S.#../#...#/###.E", "S.#../#...#/###.E/~~~~~"])
def test_a_line_that_may_be_ice_is_asked_about(level):
    with pytest.raises(LevelError, match="may be a row of ice"):
        read(level)
    assert read("; format: clew/" + level)[0] == level


def test_a_short_row_of_ice_is_reported():
    with pytest.raises(LevelError, match="line 1 has 4 cells"):
        read("~~~~/S.#../#.~.#/###.E")


@pytest.mark.parametrize("glyph", GLYPHS)
def test_a_tile_that_goes_all_round_may_be_the_wall(glyph):
    level = MAZE.replace("#", glyph)
    if glyph in "HhM":  # as Clew's tiles, these make no playable level
        assert read(level)[0] == MAZE
        return
    with pytest.raises(LevelError) as error:
        read(level)
    assert [read(level, offer.options.legend)[0] for offer in error.value.readings] == [MAZE, level]
