"""Fresh inputs for the features. Each function takes the `Inputs` and a size, and returns a path."""

import zipfile
from functools import cache
from itertools import cycle
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

import clew
from game.base.paths import LEVELS
from game.formats.plain import write_level
from game.maze.tiles import WALL
from tools.benchmarks.measure import CLEW, ROOT, run

PAINT = {"#": b"\0\0\0", "S": b"\0\xc0\0", "E": b"\xff\0\0"}
PUZZLE_WORLDS = ("ice", "arrows", "gates", "minotaur", "tight-thread")
SOLID_WORLDS = ("solid-thread", "the-fence", "the-loom")
# For each example solver, a line and a version of it that pops too soon.
SLIPS = {
    "solver.py": ("if fresh:", "if fresh and len(stack) < {}:"),
    "solver.c": ("di == directions", "di == directions || size == {}"),
    "Solver.java": ("di == ORDER.length", "di == ORDER.length || stack.size() == {}"),
}
GRADEBOOK_HEADINGS = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade)\n"


def perfect(inputs, side):
    return inputs.maze("perfect", side)


def looped(inputs, side):
    return inputs.maze("looped", side)


def field(inputs, steps):
    """An open field that `dfs` fills with its thread, in about this many steps."""
    return inputs.maze("open", round(steps**0.5) | 1)


def solid(inputs, side):
    return inputs.write(f"solid-{side}.txt", b"; thread: solid\n" + perfect(inputs, side).read_bytes())


@cache
def two_moves(inputs, side):
    level = clew.generate(size=(side, side), seed=inputs.seed, loops=0.3, moves=2)
    return inputs.write(f"two-moves-{side}.txt", write_level(level))


def seeds(inputs, count):
    return inputs.write(f"seeds-{count}", " ".join(str(inputs.seed + at) for at in range(count)).encode())


def _pack(inputs, name, sources, count):
    for at, source in zip(range(count), cycle(sources)):
        path = inputs.write(f"{name}-{count}/{at}.txt", source.read_bytes())
    return path.parent


@cache
def mazes(inputs, count):
    return _pack(inputs, "mazes", [inputs.maze("looped", 21, at) for at in range(min(count, 50))], count)


def _bundled(worlds, each):
    return [path for world in worlds for path in sorted(Path(LEVELS).glob(f"*-{world}/*.txt"))[:each]]


def puzzles(inputs, count):
    return _pack(inputs, "puzzles", _bundled(PUZZLE_WORLDS, 2), count)


def solid_puzzles(inputs, count):
    return _pack(inputs, "solid-puzzles", _bundled(SOLID_WORLDS, 3), count)


@cache
def zipped(inputs, count):
    path = inputs.folder / f"zipped-{count}.zip"
    run([*CLEW, "zip", mazes(inputs, count), "-o", path])
    return path


def _drawing(inputs, side, pixels_a_tile):
    cells = Image.frombytes("P", (side, side), clew.load(perfect(inputs, side)).tiles)
    cells.putpalette(b"".join(PAINT.get(chr(tile), b"\xff\xff\xff") for tile in range(256)))
    framed = ImageOps.expand(cells.convert("RGB"), 1, "white")  # with no margin, Clew may ask which is the wall
    return framed.resize((pixels_a_tile * framed.width,) * 2, Image.Resampling.NEAREST)


@cache
def picture(inputs, side):
    path = inputs.folder / f"picture-{side}.png"
    _drawing(inputs, side, 8).save(path)
    return path


@cache
def screenshot(inputs, pixels):
    """A maze in a window that has a title bar and a column of text."""
    shot, unit, path = Image.new("RGB", (pixels, pixels), "#2b303b"), pixels // 50, inputs.folder / f"shot-{pixels}.png"
    pen = ImageDraw.Draw(shot)
    pen.rectangle((0, 0, pixels, 2 * unit), "#3a6ea5")
    for line in range(24):
        pen.text((unit, (2 * line + 0.5) * unit), f"maze {line}.png", "#d0d0d0", font_size=unit)
    shot.paste(_drawing(inputs, 61, 38 * unit // 63), (10 * unit, 6 * unit))
    shot.save(path, compress_level=1)
    return path


def program(inputs, side):
    tiles = clew.load(perfect(inputs, side)).tiles
    rows = [", ".join("01"[tile == WALL] for tile in tiles[at : at + side]) for at in range(0, len(tiles), side)]
    grid = ",\n".join(f"    {{{row}}}" for row in rows)
    ends = f"int startX = 1, startY = 1, endX = {side - 2}, endY = {side - 2};"
    return inputs.write(f"{side}.c", f"#define WALL 1\nint maze[{side}][{side}] = {{\n{grid}\n}};\n{ends}\n".encode())


def download(inputs, students, name):
    """A download from Moodle, in which every third student pops too soon. Its worksheet is beside it, as a .csv."""
    rows = (f"Participant {number},Student {number},Submitted,,10.00,Yes,-\n" for number in range(students))
    path = inputs.write(f"{name}-{students}.csv", "".join([GRADEBOOK_HEADINGS, *rows]).encode()).with_suffix(".zip")
    source, (right, wrong) = (ROOT / "examples" / name).read_text(), SLIPS[name]
    if right not in source:
        raise SystemExit(f"examples/{name} no longer has {right!r}")
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(students):
            text = source if number % 3 else source.replace(right, wrong.format(10 + number % 20))
            archive.writestr(f"Student {number}_{number}_assignsubmission_file/{name}", text)
    return path
