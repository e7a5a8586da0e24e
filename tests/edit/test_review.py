import json
import random
from math import comb, isclose

import networkx as nx
import pytest

from game.base.jobs import finish
from game.edit import best_routes, bypasses
from game.edit.diagnosis import diagnose
from game.edit.document import Document, blank_level
from game.edit.review import review
from game.formats.level_files import resolve
from game.formats.reader import read_file
from game.maze.level import Level
from tests.support import for_each, random_level, random_puzzle, state_graph, trials


def reviewed(level):
    return finish(review(level, finish(diagnose(level))))


def routes_by_networkx(level):
    """Par, and the cells of each route at par."""
    graph, start, exits = state_graph(level)
    whole = nx.DiGraph()
    whole.add_nodes_from([start, "won"])
    whole.add_weighted_edges_from((a, b, round(cost * 1e7)) for a, b, cost in graph.edges.data("weight"))
    whole.add_weighted_edges_from((state, "won", 1) for state in exits)
    if not exits:
        return None, []
    paths = nx.all_shortest_paths(whole, start, "won", "weight")
    par = nx.shortest_path_length(whole, start, "won", "weight") / 1e7
    return round(par, 3), sorted([state[0] for state in path[:-1]] for path in paths)


@for_each(trials(60))
def test_the_best_routes_and_idle_tiles_are_those_of_networkx(seed):
    rng = random.Random(seed)
    level = random_puzzle(rng, 4) if seed % 3 else random_level(rng, rich=True, largest=5)
    found, (par, expected) = reviewed(level), routes_by_networkx(level)
    routes = found.routes
    assert sorted([*map(routes.rules.cell, routes.route(number))] for number in range(routes.count)) == expected
    for at, tile in enumerate(level.tiles):
        if tile not in b"#.SETUVW":
            other = Level(level.rows, level.cols, level.tiles[:at] + b"." + level.tiles[at + 1 :], level.comments)
            assert (divmod(at, level.cols) in found.idle) == (routes_by_networkx(other) == (par, expected))


@pytest.mark.parametrize(
    ("rows", "settings", "expected"),
    [
        (["Sa.AE"], {}, [("doors", "no-effect", 4)]),
        (["aSAE"], {}, []),
        (["S~E", "..."], {}, [("ice", "win", 4)]),
        (["S~.", "..E"], {}, [("ice", "best-route", 3)]),
        (["ST#TE"], {}, []),
        (["S.", ".E"], {"moves": 8}, [("diagonals", "win", 2)]),
        (["S.E"], {"thread": "solid"}, [("solid", "no-effect", 2)]),
    ],
)
def test_bypasses(rows, settings, expected):
    found = reviewed(Level.from_rows(*rows, **settings)).bypasses
    assert [(each.rule.name, each.kind, each.cost) for each in found] == expected


def test_ice_that_no_move_slides_over_is_idle_with_no_search(monkeypatch):
    routes = reviewed(Level.from_rows("~S.E", "####", "~~~~")).routes
    monkeypatch.delattr(bypasses, "has_same_routes")
    assert finish(bypasses.find_idle_cells(routes)) == [(0, 0), (2, 0), (2, 1), (2, 2), (2, 3)]


@pytest.mark.parametrize(
    ("rows", "settings", "ice"),
    [([".#..", "~E~~", "S~~."], {"thread": "tight"}, (1, 2)), (["ST#", "#~E", "#T."], {}, (1, 1))],
)
def test_ice_is_not_idle_if_floor_would_stop_a_refused_slide_or_one_between_portals(rows, settings, ice):
    level = Level.from_rows(*rows, **settings)
    floored = [row[: ice[1]] + "." + row[ice[1] + 1 :] if at == ice[0] else row for at, row in enumerate(rows)]
    assert routes_by_networkx(Level.from_rows(*floored, **settings)) != routes_by_networkx(level)
    assert ice not in reviewed(level).idle


def test_ice_between_portals_is_idle_if_the_jump_does_as_well():
    assert (1, 1) in reviewed(Level.from_rows("ST.", ".~~", ".TE")).idle


def test_an_empty_room_has_many_routes_and_nothing_to_find_out():
    room = reviewed(blank_level(15, 21))
    assert (room.route_count, room.difficulty) == (comb(30, 12), 0)
    assert reviewed(read_file(resolve("odd-or-even")).level).difficulty > 4


def test_one_detour_among_two_moves_is_two_bits():
    assert isclose(reviewed(Level.from_rows(".S.#E", ".###.", ".....")).difficulty, 3.2)


def test_past_the_limit_nothing_is_claimed(monkeypatch):
    monkeypatch.setattr(best_routes, "MOST_STATES", 100)
    assert reviewed(blank_level(20, 20)) == (None, None, None, None)


def test_check_lists_routes_and_notes(clew, tmp_path):
    path = tmp_path / "level.txt"
    path.write_text("S.#~\n.E##\n")
    (report,) = json.loads(clew("check", path, "--json", "--routes").out)
    assert (report["best_routes"], report["idle"], sorted(report["routes"])) == (2, [[0, 3]], ["D R", "R D"])
    text = clew("check", path, "--routes").out
    assert "Best route 2 of 2" in text and "(0, 3)" in text and "the same without the ice" in text


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"right": 1, "bottom": 1}, "###### #S...# #.~..E #....# ######"),
        ({"bottom": -1, "right": -1}, "#### #S.E ####"),
        ({"left": -1}, "#### #S.# #~.E ####"),
    ],
)
def test_resizing_keeps_the_border_and_the_ends(change, expected):
    document = Document(Level.from_rows("#####", "#S..#", "#.~.E", "#####"))
    document.resize(**change)
    assert document.level == Level.from_rows(*expected.split())
