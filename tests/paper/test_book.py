import random
import shutil
import subprocess

import networkx as nx
import pytest
from PIL import Image

from game.base.jobs import finish
from game.generate.recipe import Recipe
from game.maze.level import Level
from game.maze.tiles import TILES, WALL
from game.paper import book, solution
from game.paper.drawing import ROUTE_GREY, Drawing
from game.paper.key import WORDS
from game.paper.pages import Pages
from game.paper.solution import solution_of
from game.paper.symbols import draw_symbol
from game.runs.answer import solve
from tests.worksheets.test_worksheet import pages

SIDE, DOTS = 4, 10  # millimetres to a cell, and pixels to a millimetre


def rendered(tmp_path, draw):
    if not shutil.which("pdftoppm"):
        pytest.skip("no pdftoppm")
    sheet = Pages((170, 70), "")
    sheet.add_page()
    draw(sheet)
    sheet.output(tmp_path / "a.pdf")
    subprocess.run(["pdftoppm", "-r", "254", "-gray", "-singlefile", "a.pdf", "a"], cwd=tmp_path, check=True)
    return Image.open(tmp_path / "a.pgm")


def scattered(seed):
    pick = random.Random(seed)
    return Level(9, 13, b"S." + bytes(pick.choice(b"#...") for _ in range(9 * 13 - 4)) + b".E")


@pytest.mark.parametrize("as_lines", [True, False])
def test_the_page_shows_every_wall_and_a_shortest_route(tmp_path, as_lines):
    level = finish(Recipe(rows=11, cols=17, seed=3).make()) if as_lines else scattered(5)
    drawing, route = Drawing(level), finish(solution_of(level)).route
    picture = rendered(tmp_path, lambda sheet: drawing.draw(sheet, (0, 0), SIDE, route))
    cells = [(row, col) for row in range(level.rows) for col in range(level.cols) if level.tile((row, col)) in b"#."]
    grey = {cell: picture.getpixel([int((at + 0.5) * SIDE * DOTS) for at in cell[::-1]]) for cell in cells}
    walls = {cell for cell in cells if grey[cell] < 60 or 200 < grey[cell] < 235}
    assert drawing.as_lines == as_lines and walls == set(level.find(WALL))
    graph = nx.grid_2d_graph(level.rows, level.cols)
    graph.remove_nodes_from(walls)
    ends = level.start, level.exits[0]
    middles = {  # a round turn misses the very centre
        (row, col): picture.crop([(at + share) * SIDE * DOTS for share in (0.25, 0.75) for at in (col, row)])
        for row, col in cells
    }
    drawn = graph.subgraph([*ends, *(cell for cell in cells if middles[cell].histogram()[ROUTE_GREY] > 20)])
    assert nx.shortest_path_length(drawn, *ends) == nx.shortest_path_length(graph, *ends) == len(drawn) - 1


@pytest.mark.parametrize(
    "rows",
    [
        ("#####", "#S.##", "#.#.#", "#..E#", "#####"),
        ("######", "#S...#", "#.#..#", "#..#.#", "#...E#", "######"),
        ("S..", ".#.", "..E"),
        ("#####", "#S###", "#E###", "#####"),
    ],
)
def test_walls_are_not_lines_where_lines_would_mislead(rows):
    assert not Drawing(Level.from_rows(*rows)).as_lines


def test_no_two_tiles_look_alike_and_each_is_in_the_key(tmp_path):
    tiles = [tile for tile in TILES if tile not in b"#."]

    def draw(sheet):
        for index, tile in enumerate(tiles):
            draw_symbol(sheet, tile, (index * SIDE + 2, 2), SIDE)

    picture, step = rendered(tmp_path, draw), SIDE * DOTS
    looks = [picture.crop((at * step, 0, (at + 1) * step, step)).reduce(2) for at in range(len(tiles))]
    assert len({look.point(lambda grey: grey // 128).tobytes() for look in looks}) == len(tiles)
    assert {TILES[tile].art for tile in tiles} == set(WORDS)


def test_a_pack_has_its_mazes_in_order_and_then_the_solutions(clew, tmp_path):
    assert clew("export", "portals", "-o", tmp_path / "a.pdf").code == 0
    title, *mazes, back = pages(tmp_path / "a.pdf")
    front = " ".join(mazes)
    assert "6 mazes" in title and sorted("123456", key=lambda number: front.index(f"{number}. ")) == list("123456")
    assert front.count("A portal.") == 6 and "5 moves" not in front and "A key" not in front
    assert "Solutions" in back and back.count("moves") == 6 and "5 moves" in back and "jump" in back
    clew("export", "portals", "-o", tmp_path / "b.pdf", "--no-solutions")
    assert pages(tmp_path / "b.pdf") == [title, *mazes]


def test_a_route_that_doubles_back_is_written_out():
    assert finish(solution_of(Level.from_rows("a.S3AE")))[1:3] == ("7 moves, cost 9", "←2 →5")
    assert finish(solution_of(Level.from_rows("S#E"))) == ([], "There is no route.", "", False)


def test_a_bad_level_is_left_out_by_name_and_titles_stay_text(clew, tmp_path):
    (pack := tmp_path / "pack").mkdir()
    (pack / "1.txt").write_text("; title: a) Tj \\( {nb} ñ\nS.E\n", "utf-8")
    (pack / "2.txt").write_text("S" + "." * 300 + "E\n")
    result = clew("export", pack, "-o", tmp_path / "a.pdf")
    assert result.code == 1 and "left out: 2: 1x302 is too large to print; the most is 301" in result.err
    assert "a) Tj \\( {nb} ñ" in pages(tmp_path / "a.pdf")[1]
    assert clew("export", pack / "2.txt", "-o", tmp_path / "b.pdf").code == 2 and not (tmp_path / "b.pdf").exists()


@pytest.mark.parametrize("limit", ["MOST_LEVELS", "MOST_CELLS", "MOST_SYMBOLS"])
def test_past_a_limit_there_is_no_book(clew, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(book, limit, 3)
    result = clew("export", "portals", "-o", tmp_path / "a.pdf")
    assert result.code == 2 and "for one book" in result.err and not (tmp_path / "a.pdf").exists()


def test_a_book_does_not_wait_for_many_searches_that_give_up(clew, tmp_path, monkeypatch):
    monkeypatch.setattr(solution, "best_route", lambda rules: solve(rules, "astar", max_steps=1))
    assert "without solutions" in clew("export", "portals", "-o", tmp_path / "a.pdf").err
    assert clew("export", "portal", "-o", tmp_path / "a.pdf").code == 0
    assert "too many states" in pages(tmp_path / "a.pdf")[1]
