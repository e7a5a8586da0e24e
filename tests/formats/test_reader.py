import csv
import random

import pytest

from game.base.jobs import finish
from game.formats.plain import write_level
from game.formats.reader import read_bytes, read_file, read_text
from game.formats.source import MAX_BYTES, LevelError, Options
from game.generate.recipe import Recipe
from game.maze.level import Level
from game.maze.problems import find_problems
from game.maze.rules import Rules
from game.runs.answer import solve
from tests.support import CASES, random_level, trials

BAD = {
    "empty.txt": ["no grid"],
    "no-start.txt": ["no start"],
    "no-exit.txt": ["no exit"],
    "two-starts.txt": ["2:2", "2:8"],
    "typo.txt": [":3:6: unknown tile 'x'\n  #.#.#x#.#\n       ^"],
    "typo-in-first-row.txt": [":1:3: unknown tile 'x'"],
    "short-row.txt": ["line 3 has 7 cells where the others have 9"],
    "wrong-size.txt": ["the size line says 6x9 and the grid is 5x9"],
    "lone-portal.txt": [":1:3: portal 'T' has no twin"],
    "bad-moves.txt": [":1: moves is 4 or 8"],
    "zero-border.txt": ["the border is all 0", "--legend"],
}


def grid(text, **options):
    level = read_text(text, "maze", Options(**options)).level
    return "/".join(level.row(row).decode() for row in range(level.rows))


@pytest.mark.parametrize("path", sorted(CASES.glob("forms/*")), ids=lambda path: path.name)
def test_every_form_is_the_same_level(path):
    level, clean = read_file(path).level, read_file(CASES / "forms/clean.txt").level
    assert (level.cols, level.tiles) == (clean.cols, clean.tiles)


@pytest.mark.parametrize("path", sorted(CASES.glob("bad/*.txt")), ids=lambda path: path.name)
def test_each_bad_file_gets_its_message(clew, path):
    result = clew("solve", path)
    assert result.code == 2 and all(part in result.err for part in [path.name, *BAD[path.name]])


def joined(separator, before="", after="", glyphs="#.SE", quote=""):
    table = str.maketrans("#.SE", glyphs)
    return lambda row: before + separator.join(quote + glyph + quote for glyph in row.translate(table)) + after


FORMS = {  # how a row is written, and the whole
    "crlf": (joined("", after="\r"), "{}\n"),
    "indented": (joined("", "\t ", "  "), "\n\n{}\n \n"),
    "double-spaced": (joined("", after="\n"), "{}"),
    "titled": (joined(""), "Maze no. 7\n==========\n{rows} {cols}\n{}"),
    "size-two-lines": (joined(""), "{cols}\n{rows}\n{}"),
    "size-times": (joined(" "), "{rows}x{cols}\n{}"),
    "fenced": (joined(""), "```text\n{}\n```"),
    "lower": (joined("", glyphs="#.se"), "{}"),
    "cs50": (joined("", glyphs="# AB"), "{}"),
    "blocks": (joined("", glyphs="█ SF"), "\ufeff{}"),
    "crosses": (joined("", "  ", glyphs="X.SG"), "{}"),
    "spread": (joined(" ", glyphs="# SE"), "{}"),
    "pacman": (joined("", glyphs="% P."), "{}"),
    "packed": (joined("", glyphs="10SE"), "{rows} {cols}\n{}"),
    "tabs": (joined("\t", glyphs="10SE"), "{}"),
    "csv": (joined(",", after=",", glyphs="10SE"), "My maze,,,\n{}\n,,,,"),
    "quoted-csv": (joined(",", glyphs="10SE", quote='"'), "{}"),
    "sparse-csv": (joined(";", glyphs="# SE"), "{}"),
    "strings": (joined("", '  "', '",  // row'), "String[] maze = {{\n{}\n}};"),
    "spacious-strings": (joined("", "  '", "',", "# SE"), "maze = [\n{}\n]"),
    "long-string": (joined(""), 'MAZE = """\n{}\n"""'),
    "chars": (joined(", ", " {", "},", quote="'"), "char maze[{rows}][{cols}] = {{ /* walls */\n{}\n}};"),
    "lists": (joined(", ", "[", "],  # a row", "10SE"), "# the maze\nmaze = [{}\n]"),
}


@pytest.mark.parametrize("form", FORMS)
def test_random_levels_come_back_from_each_form(form):
    write_row, whole = FORMS[form]
    for seed in trials(25):
        rng = random.Random(seed)
        level = finish(Recipe(rng.choice(["prim", "caves"]), rng.randint(5, 14), rng.randint(5, 14), seed).make())
        lines = "\n".join(write_row(level.row(row).decode()) for row in range(level.rows))
        back = read_text(whole.format(lines, rows=level.rows, cols=level.cols), form).level
        assert (back.cols, back.tiles) == (level.cols, level.tiles)


@pytest.mark.parametrize(("post", "width"), [("+", 1), ("+", 2), ("o", 3)])
def test_random_mazes_come_back_from_thin_walls(post, width):
    for seed in trials(20):
        level = finish(Recipe("kruskal", 5 + seed // 4 * 2, 5 + seed % 4 * 2, seed).make())

        def piece(row, col, level=level):
            tile = chr(level.tile((row, col))).replace(".", " ")
            if col % 2 == 0:
                return tile.replace("#", "|") if row % 2 else post
            return "-" * width if tile == "#" else tile.center(width)

        text = "\n".join("".join(piece(row, col) for col in range(level.cols)) for row in range(level.rows))
        assert read_text(text, "drawn").level.tiles == level.tiles


def check_slips(count, seed):
    """One wrong, extra or missing character gives an error, or a grid of the same size that hardly differs."""
    rng = random.Random(seed)
    for _ in trials(count):
        level = random_level(rng)
        write_row, whole = FORMS[rng.choice(["crlf", "titled", "lower", "packed", "tabs", "csv", "strings", "lists"])]
        rows = [level.row(row).decode() for row in range(level.rows)]
        if min(level.rows, level.cols) < 3 or b"." not in level.tiles:
            continue
        row, col = rng.choice([0, -1, rng.randrange(level.rows)]), rng.randrange(level.cols)
        rows[row] = rows[row][:col] + rng.choice(["", *"xlo*A2?,é-"]) + rows[row][col + rng.randrange(2) :]
        text = whole.format("\n".join(map(write_row, rows)), rows=level.rows, cols=level.cols)
        try:
            back = read_text(text, "slip").level
        except LevelError:
            continue
        assert (back.rows, back.cols) == (level.rows, level.cols), text
        assert sum(one != other for one, other in zip(back.tiles, level.tiles, strict=True)) <= 2, (
            text
        )  # an end may move


def test_a_slip_is_never_a_silent_misread():
    check_slips(3000, seed=0)


def test_any_level_comes_back_from_clews_own_writer():
    for seed in trials(400):
        rng = random.Random(seed)
        level = random_level(rng, rich=True, largest=5)
        if seed % 2:  # unfinished, or with a grid that could be read another way
            level = level.with_grid(
                level.rows,
                level.cols,
                bytes(rng.choice(rng.choice([b"1", b"1SE", b"#.AB", b"12"])) for _ in level.tiles),
            )
        level = Level(level.rows, level.cols, level.tiles, (*level.comments, (1, " é: x"), (level.rows, "last")))
        back = read_text(write_level(level).decode(), "own", Options(unfinished=True))
        assert back.level.with_setting("format", None) == level and not back.note


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("S99E", {}, "S99E"),
        ("; format: clew\nS11E", {}, "S11E"),
        ("S11E", {"legend": "wall=1"}, "S##E"),
        ("S.A.E", {}, "S.A.E"),
        ("Ec\naB\nbD\nTS\nAE\nBT", {}, "Ec/aB/bD/TS/AE/BT"),
        ("# #\n S \n#  \n   \n#  \n  E", {}, "#.#/.S./#../.../#../..E"),
        ("S#\n   #\n\n#  E", {}, "S#../...#/..../#..E"),
        ("2,1,0\n0,1,3", {"legend": "wall=0 floor=1 start=2 exit=3"}, "S.#/#.E"),
        ("0 0 0\n0 1 1\n0 0 0", {"legend": "wall=0"}, "###/#SE/###"),
        ("-1 0 10\n0 0 99", {"legend": "wall=-1,floor=0,start=10,exit=99"}, "#.S/..E"),
        ("exx\n##s", {"legend": "floor=x start=e exit=s"}, "S../##E"),
        ("0E+00,1E+00\n0E+00,0E+00", {}, "S#/.E"),
        ("[[0,1],[0,0]]", {}, "S#/.E"),
        ("[[0. 1. 0.]\n [0. 0. 0.]]", {}, "S#./..E"),
        ("int maze[2][3] = {0,1,0, 0,0,0};", {}, "S#./..E"),
        ("maze = [\n0,1,0,\n0,0,0,\n]", {}, "S#./..E"),
        ('{"maze": [[0,1,0],[0,0,0]]}', {}, "S#./..E"),
        ("2 2\n0 1\n0 0", {}, "S#/.E"),
        ("010\n000\n0 0\n2 1", {"start": (0, 2), "exits": ((1, 0),)}, ".#S/E.."),
        ("3 3\n0 0\n2 2\n0 1 0\n0 1 0\n0 0 0", {}, "S#./.#./..E"),
        ("010\n000\n0 0\n2 1", {}, "S#./..E"),  # only as x y are both in the grid
        ("0 1 0 0 0\n0 0 0 1 0\n0 0 0 1 0\n0 0 2 4", {}, "S#.../...#./...#E"),
        ("S..E", {"start": (0, 3), "exits": ((0, 0), (0, 1))}, "EE.S"),
        ("+  +--+\n|     |\n+--+  +", {}, "#S###/#...#/###E#"),
        ("+--+--+\n|S    |\n|     |\n+--+  +\n|     |\n|E    |\n+--+--+", {}, "#####/#S..#/###.#/#E..#/#####"),
        ("┌───┬───┐\n│ S   E │\n└───┴───┘", {}, "#####/#S.E#/#####"),
    ],
)
def test_how_it_is_read(text, options, expected):
    assert grid(text, **options) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("S11E", "only 1s"),
        ("S.*.E", "unknown tile '*'"),
        ("#####\n#S*E#\n#...#", "unknown tile '*'"),
        ("#####\n#S A#\n#  E#\n#####", "unknown tile 'A'"),
        ("S..e..E", "unknown tile 'e'"),
        ("S. .E\n.....", "unknown tile ' '"),
        ("..oops\nS####.\nE.....", ":1:3: unknown tile 'o'"),
        ("S....\n.###E\n..zz..", ":3:3: unknown tile 'z'"),
        ("1111\n10001\n10001\n11111", "line 1 has 4 cells"),
        ("1 1 1 1 1\n1 0 0 0 1\n1 0 0 0 1\n1 1 1 1", "line 4"),
        ("1 1 1 1 1\n1 S 0 0 1\n1 0 0 E 1\n1 1 1 1", "line 4"),
        ("S..\n...\n\n...\n..E", "several"),
        ("Rows: 4\nCols: 3\nS.E", "says 4x3"),
        ("S.E\n\nS.E", "several"),
        ("0 1\n0 0\n\n0 0\n1 0", "several"),
        ("a = [[0,1],[0,0]]\nb = [[0,0],[1,0]]", "several"),
        ("Maze one\nS.E\nMaze two\n...", "several"),
        ("+-+-+\n|S E|\n+-+-+\n\n+-+-+\n|   |\n+-+-+", "several"),
        ('"#####",\n#S.E#",\n"#####",', ":2:"),
        ("%%%%%\n%P..%\n%%%%%", "2 pieces of food"),
        ("maze = [[0,1,0],[0,0,0]]\nstart = (1, 0)", "--start"),
        ("0 1 0 0 0\n0 0 0 1 0\n0 0 4 1\n0 0 1 4", "line 3 has 4 cells"),
        ("010\n000\nstart: 1 0", "--start"),
        ("type octile\nheight 1\nwidth 2\nmap\nSG", "--start"),
        ("type octile\nheight 2\nwidth 2\nmap\n..", "the header says 2x2"),
        ("0 1 0\n0 -1 0", ":2:3: '-1' stands once"),
        ("S" + "$" * 13 + "E", "at most 12"),
        ("; moves: 4\n; moves: 8\nS.E", "twice"),
    ],
)
def test_what_could_be_misread_is_refused(text, cause):
    with pytest.raises(LevelError) as refusal:
        read_text(text, "maze")
    assert cause in str(refusal.value)


def test_a_foreign_file_says_how_it_was_read_and_converts(clew, tmp_path):
    result = clew("convert", CASES / "forms/matrix-python.txt")
    assert result.err.count("\n") == 1 and "read as a matrix" in result.err
    assert result.out == (CASES / "forms/clean.txt").read_text()
    assert clew("convert", CASES / "forms/crlf.txt").err == ""
    assert clew("convert", "-", "--to", "matrix", stdin=b"S#\n.E").out == "0 1\n0 0\n"
    assert clew("convert", CASES / "rules/mud.txt", "--to", "matrix").code == 2


def test_past_a_limit_it_refuses(clew, tmp_path):
    path = tmp_path / "large.txt"
    with path.open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    assert "64 MiB" in clew("solve", path).err
    path.write_text("S" + " " * 10_000 + "E\n" + "#\n" * 2001)
    assert "20 million cells" in clew("solve", path).err


def mutants(count, seed):
    rng = random.Random(seed)
    samples = [path.read_bytes() for path in sorted(CASES.glob("*/*.*")) if path.suffix in (".txt", ".csv", ".c")]
    samples += [b"+--+--+\n|S    |\n+--+  +\n|E    |\n+--+--+\n", b"type octile\nheight 2\nwidth 2\nmap\n.@\nG.\n"] * 4
    pieces = [
        *(bytes([byte]) for byte in b"#.SE01 \n\n\t,;\"'[]{}()+-|o%P*Ax/\\:\r\xff\0"),
        "█²٣\u2028".encode(),
        *(odd.encode() for odd in "\f\v\x1c\x1f\x85\u2029\u3000"),
        b'"""',
        b"5 9\n",
        b"word",
    ]
    for _ in trials(count):
        data = bytearray(rng.choice(samples) if rng.random() < 0.8 else b"")
        for _ in range(rng.choice([1, 1, 2, 5, 20])):
            at = rng.randint(0, len(data))
            data[at : at + rng.choice([0, 1, 1, 7, 40])] = rng.choice(
                [b"", rng.choice(pieces) * rng.choice([1, 1, 3]), rng.choice(samples)[:20]]
            )
        yield bytes(data), Options(legend=rng.choice([None] * 5 + ["wall=1", "floor=space exit=10"]))


def check_mutants(count, seed):
    read = 0
    for data, options in mutants(count, seed):
        try:
            level = read_bytes(data, "mutant", options).level
        except LevelError as error:
            assert error.faults and all(fault.message for fault in error.faults), data
            assert error.__cause__ is None, data  # not the reader's last resort
        else:
            assert not find_problems(level) and len(level.tiles) == level.rows * level.cols, data
            assert read_text(write_level(level).decode(), "again").level.tiles == level.tiles, data
            read += 1
    return read


def test_any_bytes_give_a_level_or_a_clear_error():
    assert check_mutants(4000, seed=0) > len(trials(100))


def test_public_files_give_their_known_results(clew, corpus):
    rows = list(csv.DictReader((corpus / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    for row in (row for row in rows if not row["file"].startswith("movingai")):
        result = clew("solve", corpus / row["file"], "--solver", "bfs", "--summary")
        outcome = {1: "no-route", 2: "refused"}.get(result.code) or result.out.split()[2]
        assert outcome in row["fewest_moves"].split(" or "), row["file"]


def scenario_costs(corpus, most=None):
    """Pairs of Clew's cost and the published one."""
    for scenario in sorted(corpus.glob("movingai/*.scen")):
        rows = [line.split("\t") for line in scenario.read_text().splitlines()[1:]]
        for _, name, _, _, *numbers, cost in random.Random(0).sample(rows, most or len(rows)):
            x, y, goal_x, goal_y = map(int, numbers)
            level = read_file(
                scenario.with_name(name.rpartition("/")[2]), Options(start=(y, x), exits=((goal_y, goal_x),))
            ).level
            yield finish(solve(Rules(level), "astar")).cost, float(cost)


def test_astar_gives_the_published_moving_ai_costs(corpus):
    costs = list(scenario_costs(corpus, 12))
    assert len(costs) == 24 and all(ours == pytest.approx(published, rel=1e-5) for ours, published in costs)


@pytest.mark.parametrize("cols", [3, 150])
@pytest.mark.parametrize(("indent", "end"), [("", "\n"), ("", "\r\n"), ("", " \n"), ("  ", "  \r\n")])
def test_rows_that_are_laid_out_alike_are_read_without_the_tolerant_reader(monkeypatch, cols, indent, end):
    monkeypatch.delattr("game.formats.readings.read_page")
    rows = [row.ljust(cols, "#") for row in ("S.#", "#.#", "#.E")]
    reading = read_bytes(f"; title: Caña{end}{''.join(indent + row + end for row in rows)}\n".encode(), "maze")
    assert reading.level == Level.from_rows(*rows, title="Caña")
    assert reading.locate((2, 2)) == (4, len(indent) + 3)


@pytest.mark.parametrize("cols", [3, 150])
def test_a_short_row_and_a_long_one_do_not_pass_for_two_whole_rows(cols):
    rows = ["S".ljust(cols, "."), "." * (cols - 1), "." * (cols + 1), "." * cols, "E".rjust(cols, ".")]
    with pytest.raises(LevelError, match=f"line 2 has {cols - 1} cells"):
        read_bytes("\n".join(rows).encode(), "maze")
