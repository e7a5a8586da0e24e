"""Mazes drawn as people draw them come back from their pictures."""

import csv
import math
import random

import pytest
from PIL import Image, ImageDraw, ImageFilter

from game.base.jobs import finish
from game.formats.reader import read_bytes, read_file
from game.formats.routes import fewest_moves
from game.formats.source import LevelError, Options
from game.generate.recipe import Recipe
from game.maze.level import Level
from tests.formats.pictures.drawings import drawn, in_a_window, random_picture, saved, scaled, with_gaps
from tests.support import CASES, trials


def maze(seed, least=5):
    rng = random.Random(seed)
    return finish(Recipe("kruskal", least + 2 * rng.randrange(5), least + 2 * rng.randrange(5), seed).make())


def asked(data):
    with pytest.raises(LevelError) as question:
        read_bytes(data, "picture")
    return question.value


def captioned(picture):
    ImageDraw.Draw(picture).text((4, 2), "Maze 1", "black")
    return picture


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
    "hairlines made grey": lambda level: saved(scaled(drawn(level, 1, 14, 6), 0.7, Image.Resampling.BILINEAR)),
    "on squared paper": lambda level: saved(drawn(level, 1, 15, 6, grid="gainsboro")),
    "with lines between the tiles": lambda level: saved(drawn(level, 14, 14, grid="black")),
    "thin, in two colours": lambda level: saved(drawn(level, 2, 14, 6, second="red")),
    "thick, in two colours": lambda level: saved(drawn(level, 9, 9, second="teal")),
    "in a window": lambda level: saved(in_a_window(drawn(level, 2, 16))),
    "in a dark window": lambda level: saved(in_a_window(drawn(level, 2, 16, 9, ("white", "black")), "#303030")),
    "grey with alpha": lambda level: saved(drawn(level, 2, 9).convert("LA")),
    "16 bits": lambda level: saved(
        drawn(level, 2, 9).convert("L").convert("I").point(lambda v: v * 257).convert("I;16")
    ),
    "cmyk": lambda level: saved(drawn(level, 3, 12).convert("CMYK"), "JPEG"),
    "transparent": lambda level: saved(on_glass(drawn(level, 2, 14, 4))),
}
MARKED = {
    "a pixel a cell": lambda level: saved(drawn(level, marks=("lime", "red"))),
    "dots": lambda level: saved(drawn(level, 2, 20, 10, marks=("green", "red"))),
    "jpeg": lambda level: saved(drawn(level, 16, 16, marks=("blue", "red")), "JPEG", quality=80),
}


@pytest.mark.parametrize("style", GAPPED)
def test_from_gap_to_gap(style):
    for seed in range(6):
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


def test_outer_walls_that_were_drawn_off_the_edge_are_put_back():
    level = maze(2, least=9)
    picture = drawn(level, 2, 18, marks=("green", "red"))
    cut = picture.crop((0, 0, picture.width - 2, picture.height - 2))
    assert read_bytes(saved(cut), "picture").level.tiles == level.tiles


def test_open_ground_is_not_taken_for_light_walls():
    level = Level(5, 12, b"S..........." + b"...#....#..." + b".#...##...#." + b"...#.....#.." + b"...........E")
    readings = asked(saved(drawn(level, 8, 8, marks=("lime", "red")))).readings
    assert readings[0].level.tiles == level.tiles


def test_half_a_wall_is_asked_about_and_each_answer_opens():
    level = with_gaps(maze(3, least=11))
    col = next(col for col in range(2, level.cols - 1, 2) if level.tile((3, col)) == ord("."))
    picture = drawn(level, 2, 18)
    ImageDraw.Draw(picture).rectangle((10 * col, 22, 10 * col + 1, 30), "black")
    question = asked(saved(picture))
    assert "wall or floor" in question.question
    assert [chr(reading.level.tile((3, col))) for reading in question.readings] == [".", "#"]
    assert read_bytes(saved(picture), "picture", Options(maze=1)).level.tiles == level.tiles


def test_of_three_marks_each_pair_is_offered():
    level = maze(3, least=11)
    picture = drawn(level, 2, 18, marks=("green", "red"))
    ImageDraw.Draw(picture).ellipse((45, 45, 56, 56), "blue")
    readings = asked(saved(picture)).readings
    assert len(readings) == 3 and level.tiles in [reading.level.tiles for reading in readings]


def check_random_pictures(seeds):
    """Gives the seeds of those that were asked about or refused."""
    unread = []
    for seed in seeds:
        level, data, style = random_picture(maze(seed, least=11), seed)
        try:
            back = read_bytes(data, "picture").level
        except LevelError as error:
            assert error.__cause__ is None and "slanted" not in str(error), (seed, style)
            unread.append(seed)
        else:
            assert (back.cols, back.tiles) == (level.cols, level.tiles), (seed, style)
    return unread


def test_any_colours_widths_scaling_and_loss_give_the_same_maze_or_a_question():
    assert len(check_random_pictures(range(60))) <= 6


def answers_and_outcomes(folder):
    """`fewest_moves` is a number, a range where the marks are large, or "refused"."""
    rows = csv.DictReader((folder / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    cases = {row["file"]: row["fewest_moves"] for row in rows if row["file"].endswith((".png", ".jpg", ".gif", ".bmp"))}
    assert cases
    outcomes = {}
    for name, wanted in cases.items():
        try:
            outcomes[name] = wanted, fewest_moves(read_file(folder / name).level)
        except LevelError as error:
            assert error.__cause__ is None
            outcomes[name] = wanted, [fewest_moves(reading.level) for reading in error.readings]
    return outcomes


def test_each_kind_of_picture_opens_without_a_question():
    for name, (wanted, found) in answers_and_outcomes(CASES / "pictures").items():
        least, _to, most = wanted.partition(" to ")
        assert found in range(int(least), int(most or least) + 1), name


def test_other_peoples_pictures_are_right_or_among_the_choices(corpus):
    for name, (wanted, found) in answers_and_outcomes(corpus / "found").items():
        if wanted == "refused":
            assert isinstance(found, list), name
        elif name == "p19.png":  # its marks are 4 tiles wide, and Clew goes from middle to middle
            assert abs(found - int(wanted)) <= 6
        else:
            assert int(wanted) in (found if isinstance(found, list) else [found]), name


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
    for _ in trials(count):
        picture = drawn(maze(rng.randrange(9)), rng.randint(1, 3), rng.randint(1, 6), marks=("green", "red"))
        picture = picture.crop((0, 0, rng.randint(1, picture.width), rng.randint(1, picture.height)))
        form = rng.choice(["PNG", "BMP", "GIF", "JPEG"])
        modes = {"PNG": ["1", "P", "LA", "RGBA", "I;16"], "JPEG": ["CMYK"]}.get(form, ["1", "P"])
        data = bytearray(saved(picture.convert(rng.choice(["L", "RGB", *modes])), form))
        if rng.random() < 0.1:
            del data[rng.randrange(40, len(data)) :]
        for _ in range(rng.choice([0, 1, 3])):
            data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            level = read_bytes(bytes(data), "picture").level
        except LevelError as error:
            assert error.__cause__ is None, bytes(data)  # not the reader's last resort
        else:
            assert len(level.tiles) == level.rows * level.cols


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_a_damaged_picture_gives_a_level_or_a_clear_error():
    check_damaged_pictures(300, seed=0)
