"""Mazes drawn as people draw them come back from their pictures."""

import io
import math
import random

import pytest
from PIL import Image, ImageDraw, ImageFilter

from game.formats.reader import read_bytes
from game.formats.source import LevelError
from game.maze.level import Level
from tests.formats.test_readings import maze


def with_gaps(level):
    tiles = bytearray(level.tiles.replace(b"S", b".").replace(b"E", b"."))
    tiles[1], tiles[-2] = b"SE"
    return Level(level.rows, level.cols, bytes(tiles))


def drawn(level, wall=1, cell=1, margin=0, inks=("black", "white"), marks=None):
    def span(index):
        first = margin + index // 2 * (wall + cell) + index % 2 * wall
        return first, first + (cell if index % 2 else wall) - 1

    picture = Image.new("RGB", (span(level.cols - 1)[1] + 1 + margin, span(level.rows - 1)[1] + 1 + margin), inks[1])
    pen = ImageDraw.Draw(picture)
    for row in range(level.rows):
        for col in range(level.cols):
            (top, bottom), (left, right), tile = span(row), span(col), chr(level.tile((row, col)))
            if tile == "#":
                pen.rectangle((left, top, right, bottom), inks[0])
            elif marks and tile in "SE":
                shape, inset = (pen.ellipse, cell // 5) if cell > 4 else (pen.rectangle, 0)
                shape((left + inset, top + inset, right - inset, bottom - inset), marks[tile == "E"])
    return picture


def saved(picture, form="PNG", **options):
    picture.save(file := io.BytesIO(), form, **options)
    return file.getvalue()


def captioned(picture):
    ImageDraw.Draw(picture).text((4, 2), "Maze 1", "black")
    return picture


def scaled(picture, factor, how):
    return picture.resize((round(picture.width * factor), round(picture.height * factor)), how)


def on_glass(picture):
    glass = Image.new("RGBA", picture.size)
    glass.putalpha(picture.convert("L").point(lambda grey: 255 - grey))
    return glass


GAPPED = {
    "a pixel a cell": lambda level: saved(drawn(level).convert("1"), "BMP"),
    "thick": lambda level: saved(drawn(level, 7, 7), "GIF"),
    "thick, with a margin": lambda level: saved(drawn(level, 10, 10, 25)),
    "two pixels": lambda level: saved(drawn(level, 2, 2)),
    "thin": lambda level: saved(drawn(level, 2, 14, 1)),
    "hairlines": lambda level: saved(drawn(level, 1, 9, 5)),
    "walls wider than ways": lambda level: saved(drawn(level, 9, 4, 3)),
    "a caption": lambda level: saved(captioned(drawn(level, 3, 20, 24))),
    "jpeg": lambda level: saved(drawn(level, 3, 17, 9), "JPEG", quality=60),
    "smoothly enlarged": lambda level: saved(scaled(drawn(level, 2, 14, 4), 1.37, Image.Resampling.BICUBIC)),
    "roughly enlarged": lambda level: saved(scaled(drawn(level), 12.6, Image.Resampling.NEAREST)),
    "in colours": lambda level: saved(drawn(level, 8, 8, 8, ("darkgreen", "wheat"))),
    "light on dark": lambda level: saved(drawn(level, 2, 12, 10, ("white", "navy"))),
    "light on dark, thick": lambda level: saved(drawn(level, 6, 6, 0, ("white", "black"))),
    "transparent": lambda level: saved(on_glass(drawn(level, 2, 14, 4))),
}
MARKED = {
    "a pixel a cell": lambda level: saved(drawn(level, marks=("lime", "red"))),
    "dots": lambda level: saved(drawn(level, 2, 20, 10, marks=("green", "red"))),
    "jpeg": lambda level: saved(drawn(level, 16, 16, marks=("blue", "red")), "JPEG", quality=80),
}


@pytest.mark.parametrize("style", GAPPED)
def test_from_gap_to_gap(style):
    for seed in range(12):
        level = with_gaps(maze(seed, least=9))
        back = read_bytes(GAPPED[style](level), "picture").level
        assert (back.cols, back.tiles) == (level.cols, level.tiles), seed


@pytest.mark.parametrize("style", MARKED)
def test_from_the_other_mark_to_the_red_one(style):
    for seed in range(12):
        level = maze(seed, least=9)
        level = Level(level.rows, level.cols, level.tiles[:: (-1) ** seed])
        assert read_bytes(MARKED[style](level), "picture").level.tiles == level.tiles, seed


def test_a_drawn_route_is_floor():
    level = with_gaps(maze(1, least=9))
    picture = drawn(level, 2, 14)
    ImageDraw.Draw(picture).line([(9, 0), (9, 9), (9, 12)], "red", 3)
    ImageDraw.floodfill(picture, (5, 5), (255, 120, 120))
    assert read_bytes(saved(picture), "picture").level.tiles == level.tiles


def round_maze():
    picture = Image.new("L", (400, 400), 255)
    pen = ImageDraw.Draw(picture)
    for ring in range(1, 10):
        pen.arc((200 - 20 * ring, 200 - 20 * ring, 200 + 20 * ring, 200 + 20 * ring), 47 * ring, 47 * ring + 330, 0, 3)
        ends = [(200 + 20 * at * math.cos(ring), 200 + 20 * at * math.sin(ring)) for at in (ring - 1, ring)]
        pen.line(ends, 0, 3)
    return picture


def photograph():
    noise = Image.frombytes("RGB", (20, 15), random.Random(0).randbytes(900))
    return noise.resize((400, 300), Image.Resampling.BICUBIC).filter(ImageFilter.SMOOTH)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: saved(round_maze()), "round"),
        (lambda: saved(drawn(maze(1, 15), 2, 14, 30).rotate(7, fillcolor="white")), "slanted"),
        (lambda: saved(photograph(), "JPEG"), "photograph"),
        (lambda: saved(Image.new("L", (90, 90), 200)), "one colour"),
        (lambda: saved(Image.new("1", (6000, 5000))), "25 million pixels"),
        (lambda: saved(drawn(maze(1), 9, 9))[:-60], "damaged"),
    ],
)
def test_what_is_no_grid_maze_is_refused_as_such(make, cause):
    with pytest.raises(LevelError, match=cause):
        read_bytes(make(), "picture")


def check_damaged_pictures(count, seed):
    rng = random.Random(seed)
    for _ in range(count):
        picture = drawn(maze(rng.randrange(9)), rng.randint(1, 3), rng.randint(1, 6), marks=("green", "red"))
        picture = picture.crop((0, 0, rng.randint(1, picture.width), rng.randint(1, picture.height)))
        data = bytearray(saved(picture, rng.choice(["PNG", "BMP", "GIF", "JPEG"])))
        for _ in range(rng.choice([0, 1, 3])):
            data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            level = read_bytes(bytes(data), "picture").level
        except LevelError as error:
            assert error.__cause__ is None, bytes(data)  # not the reader's last resort
        else:
            assert len(level.tiles) == level.rows * level.cols


def test_a_damaged_picture_gives_a_level_or_a_clear_error():
    check_damaged_pictures(300, seed=0)
