"""Files of every kind: read right, asked about, or refused for the true cause."""

import csv
import random
import re
import shlex

import pytest

from game.base.jobs import finish
from game.formats.reader import read_bytes, read_text
from game.formats.source import LevelError, Options
from game.generate.recipe import Recipe
from tests.formats.test_reader import grid, mutants
from tests.support import CASES, best, trials

READINGS = list(csv.DictReader((CASES / "readings/expected.tsv").read_text().splitlines(), delimiter="\t"))


def maze(seed, least=5):
    rng = random.Random(seed)
    return finish(Recipe("kruskal", least + 2 * rng.randrange(5), least + 2 * rng.randrange(5), seed).make())


def rows_of(level, glyphs="#.SE"):
    return [level.row(row).decode().translate(str.maketrans("#.SE", glyphs)) for row in range(level.rows)]


def asked(text, **options):
    with pytest.raises(LevelError) as question:
        read_text(text, "maze", Options(**options))
    return question.value


@pytest.mark.parametrize("case", READINGS, ids=lambda case: case["file"])
def test_each_kind_of_file(clew, case):
    def outcome(*flags):
        result = clew("solve", CASES / "readings" / case["file"], "--solver", "bfs", "--summary", *flags)
        return result.out.split()[2] if result.code == 0 else "no route" if result.code == 1 else result.err

    wanted, found = case["fewest_moves"].split(" or "), outcome()
    offers = re.findall(r"^  (--.*)  gives (?:a route of (\d+)|no route)", found, re.MULTILINE)
    for flags, moves in offers:
        assert outcome(*shlex.split(flags)) == (moves or "no route")
    if offers:
        assert "asked" in wanted and (wanted == ["asked"] or wanted[0] in dict(offers).values())
    else:
        assert found in wanted or (wanted == ["refused"] and case["file"] in found)


@pytest.mark.parametrize("glyphs", ["1023", "0123", "XOAB", "#=@$", "0 ab", "wpsg", "10ex", "#xes", "@.ST", "8529"])
@pytest.mark.parametrize("separator", ["", ", "])
def test_any_characters_come_back(glyphs, separator):
    for seed in trials(15):
        level = maze(seed)
        if " " not in glyphs or not separator:
            back = read_text("\n".join(map(separator.join, rows_of(level, glyphs))), "maze").level
            assert back.tiles.replace(b"S", b"E") == level.tiles.replace(b"S", b"E") and best(back) == best(level)


def test_a_wall_of_minus_one():
    assert grid("-1 -1 -1 -1\n-1 2 0 -1\n-1 0 3 -1\n-1 -1 -1 -1") == "####/#S.#/#.E#/####"


def test_an_open_field_is_not_taken_for_its_wall():
    question = asked("kkkkkkk\nk1kqk2k\nkkkqkkk\nkkqqkkk\nkkkkkkk")
    assert sorted(best(offer.level) or 0 for offer in question.readings) == [0, 6]


PROGRAMS = {
    "c": """#include <stdio.h>
        #define M {last_row}
        #define N {last_col}
        int dir[4][2] = {{{{-1,0}},{{0,1}},{{1,0}},{{0,-1}}}};
        int seen[2][3] = {{{{0,0,0}},{{0,0,0}}}};
        int mg[M + 2][N + 2] = {{{braces}}};  /* {{1,1,1}} */
        int main() {{ printf("(%d, %d)\\n", 1, 2); mgpath({start}, {exit}); }}""",
    "flat": "#include <stdio.h>\nconst int W = {cols};\nint g[][W] = {{{flat}}};\nint sx={s0},sy={s1},ex={e0},ey={e1};",
    "java": """public class A {{
        static String[] names = {{"up", "down", "left", "right"}};
        static int[][] maze = new int[][] {{{braces}}};
        Point start = new Point({start}), goal = new Point({exit});
        }}""",
    "python": """import sys
        MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
        laberinto = [{lists}]  # 1 es muro
        def solve(): '''Finds the way, or says "no".'''
        inicio, salida = None, None
        print(buscar(laberinto, ({start}), ({exit})))""",
    "javascript": "function draw(x, y) {{}}\nconst map = `\n{typed}\n`;\nconst at = map[y][x];",
    "appended": "def make():\n    maze = []\n{appended}\n    return maze",
    "own braces": '#include <stdio.h>\nchar m[20][20] = {{\n{own}\n}};\nint main() {{ puts("**** menu ****"); }}',
    "x and y": "grid = [{lists}];\nconst start = {{x: {s1}, y: {s0}}}, end = {{x: {e1}, y: {e0}}};\ngrid[p.y][p.x];",
    "constants": "WALL, PATH = 0, 1\nmaze = [{named}]\nstart = ({start})\nend = ({exit})",
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_programs_maze_comes_back_with_its_ends(name):
    for seed in trials(15):
        level = maze(seed)
        digits, (s0, s1), (e0, e1) = [", ".join(row) for row in rows_of(level, "1000")], level.start, level.exits[0]
        text = PROGRAMS[name].format(
            braces=",\n".join(f"{{{row}}}" for row in digits),
            lists=",\n".join(f"[{row}]" for row in digits),
            named=",\n".join(f"[{row}]".replace("1", "WALL").replace("0", "PATH") for row in digits),
            flat=", ".join(digits),
            typed="\n".join(rows_of(level)),
            appended="\n".join(f"    maze.append({list(row)})  #{at}" for at, row in enumerate(rows_of(level, "# OX"))),
            own="\n".join(f'{{"{row}"}},  // #' for row in rows_of(level, "#*SE")),
            last_row=level.rows - 2,
            last_col=level.cols - 2,
            cols=level.cols,
            start=f"{s0}, {s1}",
            exit=f"{e0}, {e1}",
            s0=s0,
            s1=s1,
            e0=e0,
            e1=e1,
        )
        assert read_text(text, name).level.tiles == level.tiles, text


def offered(text, **options):
    return ["/".join(rows_of(offer.level)) for offer in asked(text, **options).readings]


def test_a_rat_program_shows_its_floor_only_by_a_named_start():
    text = "def f(): pass\nmaze = [[1,0,0],\n[1,1,0],\n[0,1,1]]\n"
    assert grid(text + "start = (0, 0)") == "S##/..#/#.E"
    assert offered(text + "solve_maze(maze, 0, 0)")[0] == "S##/..#/#.E"


ROOM = "import sys\nmaze = ['....',\n'###.',\n'....']\n"


@pytest.mark.parametrize(
    "code",
    [
        "find_path(maze, 0, 2, 2, 1)",
        "if row == 2 and col == 1: print()",
        "find_exit(0, 2)",
        "return is_goal(0, 2)",
        "start = (0, 1)\nif x == 2 and y == 1: pass",
    ],
)
def test_numbers_in_a_call_or_a_test_are_only_offered(code):
    question = asked(ROOM + code)
    assert len(question.readings) == 2 and question.readings[1].level.exits == [(2, 3)]
    assert "as the file says" not in question.readings[0].note
    for offer in question.readings:
        assert read_text(ROOM + code, "maze", offer.options).level.tiles == offer.level.tiles


@pytest.mark.parametrize("code", ["solve(maze, 0, 0, 2, 3)", "end = max(0, 2)", "end_color = (0, 2, 255)"])
def test_numbers_that_add_nothing_leave_the_usual_ends(code):
    assert grid(ROOM + code) == "S.../###./...E" and "as the file says" not in read_text(ROOM + code, "maze").note


@pytest.mark.parametrize(
    "code",
    [
        "Point start(0, 2), goal(2, 1);",
        "pair<int, int> start(0, 2); Pos end{2, 1};",
        "auto start = make_pair(0, 2); auto end = std::make_pair(2, 1);",
        "m.setStart(0, 2); m.setExit(2, 1);",
        "solve(maze, start=(0, 2), goal=(2, 1))",
    ],
)
def test_a_name_gives_the_ends(code):
    assert grid(ROOM + code) == "..S./###./.E.."


def test_a_start_that_is_set_just_before_the_call():
    text = 'char m[][4] = {" X ", "   ", "XE "};\nint x = 0, y = 2;\nif (ExitMaze(m, x, y)) puts(m[0]);'
    assert offered(text) == [".#S/.../#E.", "S#./.../#E."]


@pytest.mark.parametrize("code", ["*(int *)0 = 1;", '"""\n0 = path\n1 = wall\n"""'])
def test_a_number_is_no_constant_with_another_value(code):
    assert grid(f"import sys\nmaze = [[0,1,0],\n[0,0,0]]\n{code}\n") == "S#./..E"


def test_a_program_with_no_maze_says_so():
    assert "no maze written in it" in str(asked("import sys\ndef main():\n    print([[0, 1], [1, 0], [0, -1]])"))


def walls_of(level, row, col):
    """North, east, south and west of a cell."""
    return [level.tile((row + down, col + right)) == ord("#") for down, right in ((-1, 0), (0, 1), (1, 0), (0, -1))]


def cells_of(level):
    return [[walls_of(level, row, col) for col in range(1, level.cols, 2)] for row in range(1, level.rows, 2)]


def as_bits(level, bits=(1, 2, 4, 8), write="{:X}".format, separator=""):
    rows = [
        [write(sum(bit for bit, wall in zip(bits, cell, strict=True) if wall)) for cell in row]
        for row in cells_of(level)
    ]
    ends = [f"{col // 2},{row // 2}" for row, col in (level.start, level.exits[0])]
    return "\n".join([*map(separator.join, rows), "", *ends, "NESW"])


def as_pyamaze(level):
    lines = ["  cell  ,E,W,N,S"]
    for col, column in enumerate(zip(*cells_of(level), strict=True), 1):
        for row, (north, east, south, west) in enumerate(column, 1):
            lines.append(f'"({row}, {col})",' + ",".join("10"[wall] for wall in (east, west, north, south)))
    return "\n".join(lines)


def as_underscores(level):
    rows = ["|" + "".join(" _"[south] + " |"[east] for _, east, south, _ in row) for row in cells_of(level)]
    return "\n".join([" _" * (level.cols // 2), *rows])


def without_posts(level, pitch):
    """With no spaces at the ends of its lines, so a line with no walls is empty."""
    lines = []
    for at, row in enumerate(rows_of(level, "# SE")):
        if at % 2:
            line = "".join(tile.ljust(pitch - 1) if col % 2 else tile.replace("#", "|") for col, tile in enumerate(row))
        else:
            line = "".join(tile.replace("#", "-") * (pitch - 1) if col % 2 else " " for col, tile in enumerate(row))
        lines.append(line.rstrip())
    return "\n".join(lines)


@pytest.mark.parametrize("pitch", [2, 3, 4])
@pytest.mark.parametrize("heading", ["", "Maze one\n"])
def test_thin_walls_with_no_posts_come_back(pitch, heading):
    for seed in trials(30):
        level = maze(seed)
        assert read_text(heading + without_posts(level, pitch), "maze").level.tiles == level.tiles


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 2\n - -\n|S| |\n 0\n|  E|\n - -", "maze:"),
        ("+--+--+\n|T | M|\n+  +  +\n| |    \n+--+--+", "maze:4:2: between two corners"),
    ],
)
def test_a_slip_in_a_drawing_is_blamed_on_nothing_else(text, cause):
    message = str(asked(text))
    assert cause in message and "size line" not in message and "Minotaur" not in message


def test_a_blank_wall_line_does_not_part_a_drawing():
    assert grid(" - -\n|S| |\n\n|  E|\n - -") == "#####/#S#.#/#.#.#/#..E#/#####"


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("+--+--+\n|T  M  \n+--+--+", ["#####/#S..E/#####"]),
        ("+--+--+\n|S  M  \n+--+--+", ["#####/#S..E/#####"]),
        ("+-+-+-+\n|T M E|\n+-+-+-+", ["#######/#S...E#/#######"]),
        ("#######\n#T M X#\n#######", ["#######/#S...E#/#######"]),
        ("+--+--+\n|E  M  \n+--+--+", ["#####/#E..S/#####", "#####/#E.S./#####"]),  # M may be a mouse
    ],
)
def test_the_minotaur_is_no_end(text, readings):
    assert offered(text) == readings
    for offer in asked(text).readings:
        assert read_text(text, "maze", offer.options).level.tiles == offer.level.tiles


def test_higher_bits_mark_the_ends():
    level = maze(4, least=7)
    rows = [line.split() for line in as_bits(level, write=str, separator=" ").split("\n")[:-4]]
    for (row, col), bit in ((level.start, 16), (level.exits[0], 32)):
        rows[row // 2][col // 2] = str(int(rows[row // 2][col // 2]) + bit)
    assert read_text("\n".join(map(" ".join, rows)), "maze").level.tiles == level.tiles


def test_coordinates_above_a_grid_are_not_wall_bits():
    assert grid("0 0\n4 5\n.#####\n......\n#####.\n#####.\n#####.") == "S#####/....../#####./#####./#####E"


def test_a_lone_mark_in_a_matrix_leaves_the_wall_in_question():
    assert "#S###/#.#E#/#...#/#####" in offered("0 1 0 0 0\n0 1 0 2 0\n0 1 1 1 0\n0 0 0 0 0")


@pytest.mark.parametrize("filler", ["\n", " \n", "# a remark\n"])
def test_a_program_of_very_many_empty_lines_is_read(filler):
    """At this size, time that grows with the square of the lines would be many minutes."""
    assert grid("maze = [[0,1,0],\n[0,0,0]]" + filler * 100_000 + "x = 1") == "S#./..E"


@pytest.mark.parametrize(
    "write",
    [as_bits, lambda level: as_bits(level, (2, 4, 8, 1), str, " "), as_pyamaze, as_underscores],
    ids=["hex", "decimal", "pyamaze", "underscores"],
)
def test_thin_walls_come_back(write):
    for seed in trials(30):
        level = maze(seed, least=7)
        ends = Options(start=level.start, exits=tuple(level.exits))
        options = ends if write in (as_pyamaze, as_underscores) else None
        assert read_text(write(level), "maze", options).level.tiles == level.tiles, write(level)


def test_a_pyamaze_file_may_be_pasted_from_markdown():
    text = as_pyamaze(maze(1))
    assert grid(f"```csv\n{text}\n```\n") == grid(text)


def test_cells_that_disagree_about_a_wall_are_refused():
    level = maze(3, least=15)
    lines = as_bits(level).split("\n")
    lines[2] = lines[2][0] + f"{int(lines[2][1], 16) ^ 2:X}" + lines[2][2:]
    assert ":3: these look like wall bits" in str(asked("\n".join(lines)))
    assert "no line for the cell" in str(asked(as_pyamaze(level).replace('"(2, 2)"', '"(2, 99)"')))


@pytest.mark.parametrize("between", ["\n\n", "\nMaze two\n", "\n{rows} {cols}\n", "\n\n\n{rows}\n"])
def test_each_of_several_mazes_is_offered(between):
    for seed in range(10):
        levels = [maze(3 * seed + at) for at in range(3)]
        text = "".join(between.format(**vars(level)) + "\n".join(rows_of(level)) for level in levels)
        assert [offer.level.tiles for offer in asked(text).readings] == [level.tiles for level in levels]
        assert read_text(text, "maze", Options(maze=3)).level.tiles == levels[2].tiles
    assert "has 3 mazes" in str(asked(text, maze=4))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#####\n#...#\n#.#.#\n#####\nExit: (2, 3)\nStart: (2, 1)", "#####/#...#/#S#E#/#####"),
        ("3 5 0 0 2 4\n..#..\n#....\n##...", "S.#../#..../##..E"),
        ("##.##\n#...#\n....#\n#####", "##S##/#...#/E...#/#####"),
        ("1 1 0 1\n0 0 0 1\n1 0 0 1\n1 1 1 1", "##S#/E..#/#..#/####"),
        ("+---+\n|A #|\n|# B|\n+---+", "#####/#S.##/##.E#/#####"),
        ("██  ██████\n██      ██\n██████  ██\n██      ██\n██  ██████", "#S###/#...#/###.#/#...#/#E###"),
    ],
)
def test_where_the_ends_are(text, expected):
    assert grid(text) == expected


def test_an_offered_reading_is_what_its_options_give():
    tried = 0
    for data, options in mutants(2500, seed=1):
        try:
            read_bytes(data, "mutant", options)
        except LevelError as error:
            for offer in (offer for offer in error.readings if b"S" in offer.level.kinds and b"E" in offer.level.kinds):
                assert read_bytes(data, "mutant", offer.options).level.tiles == offer.level.tiles, (data, offer.flags)
                tried += 1
    assert tried > 100


def test_bytes_that_are_not_utf8_are_harmless_only_outside_the_maze(clew):
    title = "; title: 迷宫\n#S.E#\n".encode("gbk")
    assert clew("solve", "-", stdin=title).err.count("were replaced") == 1 and read_bytes(title, "maze").is_lossy
    assert read_bytes(title, "maze", Options(encoding="gbk")).level.title == "迷宫"
    assert read_bytes("El jardín\n#S.E#".encode("cp1252"), "maze").level.tiles == b"#S.E#"
    blocks = "■■■■■\n■S□E■\n■■■■■".encode("gbk")
    assert "--encoding" in clew("solve", "-", stdin=blocks).err
    assert clew("solve", "-", "--encoding", "gbk", stdin=blocks).code == 0
    assert "no encoding is called" in clew("solve", "-", "--encoding", "hex", stdin=blocks).err


def test_a_scenario_says_what_it_is():
    assert "scenario" in str(asked("version 1\n3\tmaps/a.map\t32\t32\t17\t21\t15\t16\t13.8\n"))
