from itertools import product

import pygame
import pytest

from game.runs.visited import visited_value
from game.screens.watch.views import VIEWS
from game.view.board.ramp import STOPS
from game.view.painter import Painter
from tests.support import CASES

FORK = ("S..E", ".###", ".###")  # dfs goes down first
MARKING = CASES / "marking"


def seek(game, step):
    game.until(lambda: game.screen.solver_run.is_ready)
    game.screen.playback.seek(step)
    game.until(lambda: not game.screen.solver_run.shown.busy)
    game.frames(3)


def show(game, view):
    while type(game.screen.views.view) is not VIEWS[view]:
        game.press("v")


def one_by_one(painter, arts, xs, ys, size):
    for art, (y, x) in zip(arts, product(ys, xs), strict=True):
        if art:
            painter.art(art, (x, y), size)


@pytest.fixture
def on_cells(monkeypatch):
    """Gives the text that a frame puts on each cell of the board."""

    def on_cells(game):
        drawn, camera = [], game.screen.viewport.camera
        with monkeypatch.context() as patch:
            patch.setattr(Painter, "glyphs", lambda _painter, text, place, *_rest: drawn.append((text, place.center)))
            patch.setattr(
                Painter, "art", lambda _painter, art, at, _size: art.label and drawn.append((art.label.text, at))
            )
            patch.setattr(Painter, "art_grid", one_by_one)
            game.app.command("nothing")
            game.frames()
        return {camera.cell_at(point): text for text, point in drawn if camera.shown.collidepoint(point)}

    return on_cells


def test_the_key_and_the_button_change_the_view_and_it_outlasts_the_solver(launch, words):
    game = launch("watch", "dead-end")
    game.press("v v shift+v")
    assert "RECURSION" in words(game)
    game.drag(game.app.layout.place("view").center)
    game.choose("Search tree")
    game.press("s")
    game.choose("bfs")
    seek(game, 2)
    assert "SEARCH TREE" in words(game) and "waiting" in words(game)


def test_recursion_has_a_call_for_each_entry(launch, level_file, words, on_cells):
    game = launch("watch", level_file(*FORK))
    show(game, "recursion")
    seek(game, 7)
    assert [text for text in words(game) if text.startswith("solve(0")] == ["solve(0, 2)", "solve(0, 1)", "solve(0, 0)"]
    seek(game, 3)
    assert on_cells(game) == {(0, 0): "1", (1, 0): "2", (2, 0): "3"}


@pytest.mark.parametrize(
    ("arguments", "view", "said"),
    [
        (("dead-end", "--solver", "bfs"), "recursion", "No recursion makes this run"),
        (("dead-end", "--solver", "worklist"), "recursion", "cells that wait, not the path"),
        (("dead-end", "--solver", "bfs"), "visited", "keeps no di"),
        (("hoofbeats",), "visited", "no array of cells"),
        ((MARKING / "level.txt", "--trace", MARKING / "queue.trace"), "visited", "cannot see this program's own array"),
    ],
)
def test_a_view_says_where_it_does_not_apply(launch, words, arguments, view, said):
    game = launch("watch", *arguments)
    show(game, view)
    seek(game, 3)
    assert said in " ".join(words(game))


def test_the_textbooks_mark_goes_back_to_zero(launch, level_file, words, on_cells):
    game = launch("watch", level_file(*FORK), "--solver", "textbook", "--order", "DRUL")
    show(game, "visited")
    seek(game, 4)
    assert [on_cells(game)[cell] for cell in ((0, 0), (1, 0), (2, 0), (1, 1))] == ["-1", "-1", "0", "1"]
    assert "visited[2][0] = 0" in words(game)
    assert "(1, 0) has di = 0: it took down, and tries right next." in " ".join(words(game))
    game.press("left")
    assert on_cells(game)[2, 0] == "-1" and "visited[2][0] = -1" in words(game)


def test_order_and_distance_are_numbers_on_the_cells(launch, level_file, on_cells):
    game = launch("watch", level_file(*FORK))
    show(game, "order")
    seek(game, 8)
    assert on_cells(game) == {(0, 0): "1", (1, 0): "2", (2, 0): "3", (0, 1): "4", (0, 2): "5", (0, 3): "6"}
    show(game, "distance")
    seek(game, 6)
    assert on_cells(game) == {(0, 0): "0", (1, 0): "1", (2, 0): "2", (0, 1): "1"}


def test_from_far_the_order_is_a_ramp(launch, level_file):
    game = launch("watch", level_file("S" + "." * 99, *["." * 100] * 98, "." * 99 + "E"), "--solver", "bfs")
    show(game, "distance")
    game.press("end")
    game.until(lambda: game.screen.run.at_end and not game.screen.views.update(0))
    game.app.command("nothing")  # the line above may have taken the last piece of work from the loop
    game.frames()
    game.picture()
    colours = [game.app.window.get_surface().get_at(game.at((at, at))) for at in range(8, 95, 14)]
    lightness = [colour.grayscale().r for colour in colours]
    assert lightness == sorted(set(lightness)) and colours[0].b > 200 and colours[-1].r == pygame.Color(STOPS[-1]).r


def test_a_node_marks_its_cell_and_leads_to_its_push(launch, level_file, monkeypatch):
    game, places, real = launch("watch", level_file(*FORK)), {}, Painter.glyphs
    monkeypatch.setattr(Painter, "glyphs", lambda *given: places.update({given[1]: given[2]}) or real(*given))
    show(game, "tree")
    seek(game, 7)
    cell = pygame.Rect(game.at((2, 0)), (0, 0)).inflate(100, 100)
    before, node = game.picture(cell), (places["2,0"].left - 12, places["2,0"].centery)
    game.post(pygame.MOUSEMOTION, pos=node)
    game.frames()
    assert game.picture(cell) != before
    game.drag(node)
    game.until(lambda: game.screen.run.arrived)
    assert game.screen.run.step == 3


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    "arguments",
    [
        ("errands", "--solver", "astar"),
        ("the-pond", "--solver", "textbook"),
        ("hoofbeats",),
        (MARKING / "level.txt", "--trace", MARKING / "queue.trace"),
        (MARKING / "level.txt", "--trace", MARKING / "spanish.trace"),
    ],
    ids=lambda arguments: getattr(arguments[-1], "name", arguments[0]),
)
def test_going_back_restores_each_view(launch, arguments, view):
    game = launch("watch", *arguments)
    game.app.settings["reduced motion"] = "on"
    show(game, view)
    pictures = []
    for step in (0, 6, 10**6, 6, 0):
        seek(game, step)
        pictures.append(game.picture(pygame.Rect(0, 50, 800, 400)))
    assert pictures == pictures[::-1] and len(set(pictures)) == 3


@pytest.mark.parametrize("solver", ["dfs", "bfs", "textbook"])
def test_each_cell_shows_its_own_value_with_keys_in_hand_too(launch, level_file, on_cells, monkeypatch, solver):
    game = launch("watch", level_file("S.a#.", ".#.A.", "..2#E"), "--solver", solver)
    show(game, "visited")
    for step in range(1, 20, 3):
        seek(game, min(step, game.screen.run.total))
        values = {cell: visited_value(game.screen.run.search, cell) for cell in product(range(3), range(5))}
        values = {cell: str(value) for cell, value in values.items() if value is not None}
        assert {cell: text for cell, text in on_cells(game).items() if cell in values} == values
    pictures = []
    for draw in (Painter.art_grid, one_by_one):
        monkeypatch.setattr(Painter, "art_grid", draw)
        game.app.command("nothing")
        game.frames()
        pictures.append(game.picture())
    assert pictures[0] == pictures[1]
