"""A row added to the table of tiles is read with no change to the formats, and spoils no other reading."""

import json
import subprocess
import sys

import pytest

from tests.support import CASES, ROOT

GLYPHS = "~^v<>!HhM@"
READER = """
import json, sys
from game.maze import tiles
tiles.TILES.update({ord(glyph): tiles.Tile(glyph, glyph, "floor") for glyph in sys.argv[1]})
tiles.ALL_TILES = bytes(tiles.TILES)
from game.formats.plain import write_level
from game.formats.reader import read_text
from game.formats.source import LevelError, Options

def read(text, legend):
    try:
        reading = read_text(text, "maze", Options(legend=legend))
    except LevelError:
        return None
    level = reading.level
    assert read_text(write_level(level).decode(), "saved").level.tiles == level.tiles
    return "/".join(level.row(row).decode() for row in range(level.rows)), level.title, reading.note

print(json.dumps([read(*case) for case in json.load(sys.stdin)]))
"""
MAZE = "#######\n#S...E#\n#######\n"
LEVELS = [
    *(f"#####/#S{glyph}E#/#####" for glyph in GLYPHS),
    "S~^v<>!HhM.E",
    "S!HE",
    "~~~~~/S.#.E/~~~~~",
    "~~~~~~~/#######/#S.~.E#/#######",
    "HhHhH/S.Hh!/vvM.E",
]


def read_all(glyphs, cases):
    command = [sys.executable, "-c", READER, glyphs]
    done = subprocess.run(command, input=json.dumps(cases), text=True, cwd=ROOT, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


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
    readings = read_all(GLYPHS, [(write(level.split("/")), None) for level in LEVELS])
    assert [reading and reading[0] for reading in readings] == LEVELS


def test_rows_of_a_new_tile_are_not_taken_for_a_title_or_a_rule():
    levels = [
        "~~~~~~~/S.###.E/#..~..#/##...##/#.....#",
        "~~~~~~~/S~~~~~E/#.#.#.#/##...##/#..#..#/###.###/#..#..#",
        "S.###.E/#..H..#/##.h.##/HHHhhhh",
    ]
    readings = read_all(GLYPHS, [("My level\n" + level.replace("/", "\n"), None) for level in levels])
    assert [reading[:2] for reading in readings] == [[level, "My level"] for level in levels]


def test_other_readings_stay_the_same():
    cases = [(f"{title}\n{MAZE}", None) for title in ("The cave", "Hedge", "MATH", "Save me!", "# MATH", "Have a go")]
    cases += [(f"My maze\n~~~~\n{MAZE}", None), ("MATH\nS 1 0\n0 0 E", None)]
    cases += [(MAZE.replace("#", glyph), f"wall={glyph}") for glyph in GLYPHS]
    cases += [(MAZE.replace("S", glyph), f"start={glyph}") for glyph in GLYPHS]
    cases += [(path.read_text("utf-8"), None) for path in sorted(CASES.glob("forms/*")) if path.read_bytes().isascii()]
    without = read_all("", cases)
    assert None not in without
    assert read_all(GLYPHS, cases) == without


def test_a_rule_as_wide_as_the_maze_is_still_left_out_and_the_user_is_told():
    text = "~~~~~\nS.#..\n#...#\n###.E\n"
    assert read_all(GLYPHS, [(text, None), ("; format: clew\n" + text, None)]) == [
        ["S.#../#...#/###.E", "", "read as a Clew level, leaving out 1 other line"],
        ["~~~~~/S.#../#...#/###.E", "", ""],
    ]
