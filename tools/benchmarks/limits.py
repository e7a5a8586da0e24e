"""Each stated limit, just under and far over, in 1 GB of address space and 120 s."""

import io
import re
import shlex
import zipfile

from PIL import Image, ImageDraw

from game.base.jobs import finish
from game.formats.plain import write_level
from game.generate.recipe import Recipe
from tools.benchmarks.measure import CLEW, ROOT, run, table

# A search of a maze that is one winding corridor.
WALKER = """
maze = [["#" if row % 2 else "."] * {side} for row in range({side})]
for row in range(1, {side}, 2):
    maze[row][-1 if row % 4 == 1 else 0] = "."
maze[0][0], maze[-1][-1] = "S", "E"
stack, seen = [(0, 0)], {{(0, 0)}}
while maze[stack[-1][0]][stack[-1][1]] != "E":
    row, col = stack[-1]
    for r, c in (row, col + 1), (row, col - 1), (row + 1, col), (row - 1, col):
        if 0 <= r < {side} and 0 <= c < {side} and maze[r][c] != "#" and (r, c) not in seen:
            seen.add((r, c))
            stack.append((r, c))
            break
    else:
        stack.pop()
"""
FAILURE = re.compile("(?<!program's )memory|Traceback")


def field(rows, cols, line_end=b"\n"):
    text = bytearray((b"." * cols + line_end) * rows)
    text[0], text[-len(line_end) - 1] = b"SE"
    return text


def sealed(rows, cols, first_row=b"S"):
    """A room whose exit is walled off, so that a search must meet every state."""
    return first_row.ljust(cols - 2, b".") + b"#E\n" + (b"." * (cols - 2) + b"##\n") * (rows - 1)


def puzzles():
    """Each has far more than 2 million states."""
    yield "a tight thread at 9x9", b"; thread: tight\n" + sealed(9, 9)
    yield "a tight thread on 20 million cells", b"; thread: tight\n" + sealed(4000, 5000)
    yield "a penned Minotaur on 20 million cells", sealed(4000, 5000)[:-2] + b"M\n"


def zips():
    """A label, the entries of a zip, and the exit code of `check`."""
    yield "a zip of 10,000 levels", [b"S.E\n"] * 10_000, 0
    yield "a zip of 300,000 entries", [b""] * 300_000, 2
    large = b"SE" + b"#" * 4998 + b"\n" + (b"#" * 5000 + b"\n") * 3999
    yield "a zip that unpacks to 248 MiB", [large] * 13, 0
    yield "a zip that unpacks to 1.9 GiB", [large] * 100, 2
    yield "a zip with a file of 200 MiB", [bytes(200 << 20)], 2


def picture(side, mode):
    """A maze of 25x25 blocks with a gap at the top and at the bottom, as a PNG file."""
    tiles = finish(Recipe("kruskal", 25, 25, 1).make()).tiles
    blocks = Image.frombytes("L", (25, 25), bytes(255 * (tile != ord("#")) for tile in tiles))
    ImageDraw.Draw(blocks).point([(1, 0), (23, 24)], 255)
    data = io.BytesIO()
    blocks.convert(mode).resize((side, side), Image.Resampling.NEAREST).save(data, "PNG", compress_level=1)
    return data.getvalue()


def programs():
    """A label, a Python program to follow, and the exit code of `solve --program`."""
    search = WALKER.format(side=5)
    yield "a program of just under 1 MiB", search + "count = 1  # a line that does nothing\n" * 27_000, 0
    yield "a program of 50 MiB", search + "#\n" * (25 << 20), 2
    yield "a program that walks 32,000 cells", WALKER.format(side=253), 0
    yield "a program that walks 130,000 cells", WALKER.format(side=509), 3
    yield "a program that never ends", search.replace("while", "while True:\n    pass\nwhile"), 3


def students():
    """A label, what a right solver does first, and its verdict. Each is bounded, in case a limit fails to stop it."""
    forks = "for count in range({}):\n    if not os.fork():\n        time.sleep(5)\n        os._exit(0)"
    hoards = "for count in range({}):\n    if not os.fork():\n        held = b'x' * (200 << 20)\n"
    hoards += "        time.sleep(5)\n        os._exit(0)"
    writes = "for count in range({}):\n    open(str(count), 'wb').write(bytes({}))"
    for label, work, verdict in (
        ("95 processes", forks.format(94), "pass"),
        ("400 processes", forks.format(399), "limit"),
        ("800 MiB in one process", "held = b'x' * (800 << 20)", "pass"),
        ("20 GiB in one process", "held = b'x' * (20 << 30)", "limit"),
        ("800 MiB in 4 processes", hoards.format(4), "pass"),
        ("2,000 MiB in 10 processes", hoards.format(10), "limit"),
        ("250 MiB on disk", writes.format(25, 10 << 20), "pass"),
        ("1,000 MiB on disk", writes.format(100, 10 << 20), "limit"),
        ("9,900 files", writes.format(9900, 0), "pass"),
        ("100,000 files", writes.format(100_000, 0), "limit"),
    ):
        solver = (ROOT / "examples/solver.py").read_text()
        yield f"a student's {label}", f"import os, time\n{work}\ntime.sleep(1.5)\n{solver}", verdict


def web_games(inputs):
    export = f"{{}} export --play -o {inputs.folder}/game.html --force"
    for label, text, code in (
        ("99,856 states", field(316, 316), 0),
        ("20 million states", field(4000, 5000), 2),
        ("a tight thread at 9x9", b"; thread: tight\n" + field(9, 9), 2),
    ):
        yield f"a web game of {label}", f"{export} {inputs.write('limit.txt', text)}", code
    for count, code in (1000, 0), (10_000, 2):
        for number in range(count):
            path = inputs.write(f"{count}-levels/{number}.txt", field(5, 5 + number % 10))
        yield f"a web game of {count:,} levels", f"{export} {path.parent}", code


def reviews(inputs):
    """Past its limit the review does not count the best routes, but the level still passes."""
    for cols, count in (49_900, "1"), (2_000_000, "null"):
        path = inputs.write("limit.txt", field(1, cols))
        yield f"a review of {cols:,} states", saying(f"{{}} check {path} --json", f'"best_routes": {count},'), 0


def gradings(inputs):
    for label, text, verdict in students():
        path = inputs.write("student.py", text.encode())
        yield label, saying(f"{{}} grade {path} --levels dead-end", f",{verdict},"), 0


def saying(command, words):
    """A command that fails unless the output has these words."""
    return f"{command} | grep -F {shlex.quote(words)} > /dev/null"


def cases(inputs):
    """A label, the shell command with {} for Clew, and the exit code that it must give."""

    def file(data, name="limit.txt"):
        return shlex.quote(str(inputs.write(name, data)))

    def coins(side):
        return file(
            write_level(finish(Recipe("kruskal", side, side, inputs.seed, loops=0.2, weights=0.3, coins=12).make()))
        )

    for solver in ("dfs", "bfs", "astar"):
        yield f"20 million cells, {solver}", f"{{}} solve {file(field(4000, 5000))} --summary --solver {solver}", 0
    yield "20 million cells, in one column", f"{{}} solve {file(field(20_000_000, 1))} --summary", 0
    yield (
        "20 million cells, with trailing spaces",
        f"{{}} solve {file(field(4000, 5000, b'  ' + bytes([13, 10])))} --summary",
        0,
    )
    matrix = (b", ".join([b"0"] * 5000) + b"\n") * 4000
    yield "20 million cells, as 57 MiB of CSV", f"{{}} solve {file(matrix)} --summary", 0
    yield "60 million cells", f"{{}} solve {file(field(6000, 10_000))}", 2
    yield "an endless standard input", "yes '#..#' | {} solve -", 2
    spaced = file(field(999_999, 3, b" \n"))
    yield "999,999 lines with trailing spaces", f"{{}} solve {spaced} --summary", 0
    titled = file(b"A long corridor\n" + field(999_998, 3))
    yield "999,999 lines with a title", f"{{}} solve {titled} --summary", 0
    yield "60 million blank lines", f"{{}} solve {file(bytes([10]) * 60_000_000)}", 2
    yield "a million coins", f"{{}} solve {file(b'SE' + b'$' * 10**6)}", 2
    for solver in ("bfs", "dijkstra", "astar"):
        yield f"12 coins at 41x41, {solver}", f"{{}} solve {coins(41)} --summary --solver {solver}", 0
    yield "12 coins at 108x108, under 50 million states", f"{{}} solve {coins(108)} --summary --solver dijkstra", 0
    yield "12 coins at 501x501, far over", f"{{}} solve {coins(501)} --summary --solver dijkstra", 3
    yield "12 coins at 501x501, dfs", f"{{}} solve {coins(501)} --summary", 0
    room = file(b"S" + b"." * 29 + b"#E\n" + (b"." * 30 + b"##\n") * 29)
    yield "`textbook` in a sealed 30x30 room", f"{{}} solve {room} --summary --solver textbook", 1
    yield (
        "the same run to 100 million steps, as a picture",
        f"{{}} export {room} --solver textbook -o {inputs.folder}/a.png --force",
        0,
    )
    for label, text in puzzles():
        for solver in ("dfs", "textbook", "bfs", "astar", "dfs --all-paths"):
            yield f"{label}, {solver}", f"{{}} solve {file(text)} --summary --solver {solver}", 3
        yield f"{label}, check", f"{{}} check {file(text)}", 1
    under = sealed(1400, 1400)[:-2] + b"M\n"
    yield "a penned Minotaur, 1.96 million states", f"{{}} solve {file(under)} --summary --solver bfs", 1
    for label, side, mode, code in ("25 million", 5000, "RGBA", 0), ("400 million", 20_000, "1", 2):
        yield f"a picture of {label} pixels", f"{{}} solve {file(picture(side, mode), 'limit.png')} --summary", code
    for label, text, code in programs():
        yield label, f"{{}} solve --program {file(text.encode(), 'limit.py')} --summary", code
    for label, entries, code in zips():
        with zipfile.ZipFile(f"{inputs.folder}/limit.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for number, data in enumerate(entries):
                archive.writestr(f"{number}.txt", data)
        yield label, f"{{}} check {inputs.folder}/limit.zip", code
    yield from web_games(inputs)
    yield from reviews(inputs)
    yield from gradings(inputs)
    yield "generating 20 million cells", "{} generate --algorithm kruskal --size 4000x5000 > /dev/null", 0
    yield "generating 10 billion", "{} generate --size 100000x100000", 2
    yield "an endless trace", "yes 'push 6 1' | {} verify dead-end -", 2
    yield "1,000 worksheets", f"{{}} worksheet --students 1000 -o {inputs.folder}/a.pdf --force", 0


def report(inputs):
    def rows():
        for label, command, code in cases(inputs):
            result = run(["sh", "-c", "ulimit -v 1048576; " + command.replace("{}", f"timeout 120 {shlex.join(CLEW)}")])
            is_right = result.code == code and not FAILURE.search(result.errors + result.output[-999:])
            yield (
                label,
                code if is_right else f"WRONG: {result.code} {result.errors[-200:]!r}",
                f"{result.seconds:.2f} s",
                f"{result.megabytes:.0f} MB",
            )

    table("Limits", ["input", "exit code", "time", "peak memory"], rows())
