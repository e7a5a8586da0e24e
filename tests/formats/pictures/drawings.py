"""Draws a level as a picture, in the many ways that people's programs do."""

import io
import random
from math import dist

from PIL import Image, ImageDraw

from game.maze.level import Level


def with_gaps(level):
    tiles = bytearray(level.tiles.replace(b"S", b".").replace(b"E", b"."))
    tiles[1], tiles[-2] = b"SE"
    return Level(level.rows, level.cols, bytes(tiles))


def drawn(level, wall=1, cell=1, margin=0, inks=("black", "white"), marks=None, second=None, grid=None, route=None):
    """`second` is the colour of the right half's walls, `grid` that of lines between cells, `route` a list of cells."""

    def span(index):
        first = margin + index // 2 * (wall + cell) + index % 2 * wall
        return first, first + (cell if index % 2 else wall) - 1

    picture = Image.new("RGB", (span(level.cols - 1)[1] + 1 + margin, span(level.rows - 1)[1] + 1 + margin), inks[1])
    pen = ImageDraw.Draw(picture)
    if route and wall == cell:
        for row, col in route:
            pen.rectangle((span(col)[0], span(row)[0], span(col)[1], span(row)[1]), "gold")
    elif route:
        pen.line([(sum(span(col)) // 2, sum(span(row)) // 2) for row, col in route], "orange", max(1, cell // 5))
    for row in range(level.rows):
        for col in range(level.cols):
            (top, bottom), (left, right), tile = span(row), span(col), chr(level.tile((row, col)))
            if tile == "#":
                pen.rectangle((left, top, right, bottom), second if second and 2 * col > level.cols else inks[0])
            elif marks and tile in "SE":
                shape, inset = (pen.ellipse, cell // 5) if cell > 4 else (pen.rectangle, 0)
                shape((left + inset, top + inset, right - inset, bottom - inset), marks[tile == "E"])
            if grid and wall == cell:
                pen.rectangle((left, top, right + 1, bottom + 1), outline=grid)
            elif grid and tile != "#" and not (row % 2 and col % 2):
                pen.rectangle((left, top, right, bottom), grid)
    return picture


def in_a_window(picture, backdrop="#eeeeee", bar="#3060b0"):
    window = Image.new("RGB", (picture.width + 170, picture.height + 75), backdrop)
    pen = ImageDraw.Draw(window)
    pen.rectangle((0, 0, window.width, 24), bar)
    pen.rectangle((0, 0, window.width - 1, window.height - 1), outline="black")
    pen.text((8, 6), "Maze solver", "white")
    for top in (40, 72):
        pen.rectangle((12, top, 100, top + 22), outline="#555555")
        pen.text((30, top + 5), "Solve", "black")
    window.paste(picture, (143, 47))
    return window


def saved(picture, form="PNG", **options):
    picture.save(file := io.BytesIO(), form, **options)
    return file.getvalue()


def scaled(picture, factor, how):
    return picture.resize((round(picture.width * factor), round(picture.height * factor)), how)


def a_route(level):
    paths = [[level.start]]
    for path in paths:
        row, col = path[-1]
        if path[-1] in level.exits:
            return path
        steps = (row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)
        paths += [
            [*path, cell] for cell in steps if cell in level and level.tile(cell) != ord("#") and cell not in path
        ]
    raise AssertionError("no route")


def _inks(rng):
    if rng.random() < 0.4:
        return (0, 0, 0), (255, 255, 255)
    while True:
        dark, light = (tuple(rng.randrange(low, low + 130) for _ in "rgb") for low in (0, 126))
        if dist(dark, light) > 200:
            return (dark, light) if rng.random() < 0.7 else (light, dark)


def random_picture(level, seed):
    """The level as the picture shows it, the picture's file, and how it was made."""
    rng = random.Random(seed)
    cell = rng.randint(6, 24)
    wall = rng.choice([1, 2, rng.randint(1, cell), cell, cell])
    style = {"wall": wall, "cell": cell, "margin": rng.choice([0, rng.randint(1, 30)]), "inks": _inks(rng)}
    is_plain = style["inks"] == ((0, 0, 0), (255, 255, 255))
    if is_plain and rng.random() < 0.5:
        style["marks"] = rng.choice(["green", "blue", "lime"]), "red"
    else:
        level = with_gaps(level)
    extra = rng.choice(["", "second", "grid", "route", "window"] if is_plain else ["", "", "", "window"])
    if extra == "second":
        style["second"] = rng.choice(["purple", "teal", "dimgrey"])
    elif extra == "grid" and (wall == cell > 9 or 4 * wall < cell):
        style["grid"] = rng.choice(["black", "grey", "lightgrey"]) if wall == cell else "gainsboro"
    picture = drawn(level, route=a_route(level) if extra == "route" else None, **style)
    if extra == "window":
        picture = in_a_window(picture, rng.choice(["#eeeeee", "white", "#c0c8d0"]))
    factor = rng.choice([1, rng.uniform(0.6, 2.5)])
    how = rng.choice([Image.Resampling.BILINEAR, Image.Resampling.LANCZOS] + [Image.Resampling.NEAREST] * (factor > 1))
    quality = rng.choice([0, rng.randint(50, 95)])
    picture = scaled(picture, factor, how)
    data = saved(picture, "JPEG", quality=quality) if quality else saved(picture, compress_level=1)
    return level, data, f"{style} {extra} x{factor:.2f} {how.name} quality {quality}"
