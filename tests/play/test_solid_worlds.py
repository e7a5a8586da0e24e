"""The three worlds with a solid thread: each level has one idea, needs the rule, and has no tile to spare."""

from functools import cache

import pytest

from game.formats.level_files import short_name
from game.formats.reader import read_file
from game.maze.directions import DELTAS, WAIT
from game.maze.rules import Rules
from game.maze.states import BLOCKED
from game.play.campaign import worlds
from tests.support import sample

SOLID_WORLDS = ("solid-thread", "the-fence", "the-loom")
# What each level is built on. These give the levels away, so the game does not show them.
IDEAS = {
    "full-stop": "Go once round the rink and brake against the start.",
    "snail-shell": "With no walls at all, each lap brakes against the lap before.",
    "hand-over-hand": "A slide that the thread has cut short becomes the brake for a later one.",
    "not-yet": "The exit is one slide away, but it must be left alone and entered last, from above.",
    "maypole": "Circle the start, and brake against it from one side after another.",
    "zigzag": "Shrink the rink with one lap, so that short slides can weave between the rocks.",
    "turning-points": "The coins are places to turn, and the thread that joins them is the brake.",
    "wall-to-wall": "The thread must cover every cell.",
    "the-great-rink": "Lay the brakes while you fetch the coins, long before you need them.",
    "first-fence": "One cell of thread between you and him is enough.",
    "cornered": "Step aside to draw him into a corner of the thread, then walk round it.",
    "after-you": "Wait until he has left the exit and come all the way to you, and only then set out.",
    "fish-hook": "Lead him to the far side of the room, and come back with the thread between you.",
    "halfway-halt": "Build the fence first, and wait halfway for him to walk into it.",
    "by-the-horns": "Walk towards him first, and build the fence from his end.",
    "changing-places": "Let him come close, fence him there, and take the coin from where he began.",
    "open-field": "There are no walls, so the thread that joins the coins is all that holds him.",
    "merry-dance": "He guards the exit, so lead him round the ruins and come in from the other side.",
    "on-the-bias": "Two cells of thread that touch only at a corner still hold him.",
    "herringbone": "A corner stops a diagonal slide, which leaves a slanted line to brake against.",
    "heddle": "Shut the gate to stop one cell early, in line with your own first slide.",
    "warp-and-weft": "The arrows carry the thread into the middle, where it makes a brake.",
    "double-duty": "The same thread is your brake and his fence.",
    "latch-stitch": "The switch shuts the last gap in the fence.",
    "two-treadles": "The thread lets each gate be used once, so the order of the switches is everything.",
    "dropped-stitch": "Diagonals skip cells, which leaves a lane to come back along.",
    "masterpiece": "Pen him with the first steps, then use the gate as a brake and as a way through.",
}


@cache
def solid_levels():
    packs = [pack for pack in worlds() if short_name(pack.folder) in SOLID_WORLDS]
    return {short_name(path): read_file(path).level for pack in packs for path in pack.paths}


def wins(level):
    """Yields the cost and the directions of every winning route. The thread keeps their number small."""
    rules = Rules(level)
    directions, todo = rules.directions(), [(rules.start, 0, ())]
    while todo:
        state, cost, route = todo.pop()
        if rules.is_exit(state):
            yield cost, route
            continue
        for direction in directions:
            if (target := rules.move(state, direction)) != BLOCKED:
                todo.append((target, cost + rules.cost(state, direction), (*route, direction)))


def best_routes(level):
    found = sorted(wins(level))
    return [(cost, route) for cost, route in found if cost == found[0][0]]


def test_every_level_is_small_and_solid_and_has_its_own_idea():
    assert list(solid_levels()) == list(IDEAS)
    assert len(set(IDEAS.values())) == len(IDEAS) >= 24
    for name, level in solid_levels().items():
        assert level.has_solid_thread, name
        assert max(level.rows, level.cols) <= 9, name
        assert level.title and level.hint and level.settings["scenery"], name


@pytest.mark.parametrize("name", IDEAS)
def test_a_level_has_one_best_route_and_none_with_a_merely_tight_thread(name):
    level = solid_levels()[name]
    assert len(best_routes(level)) == 1
    assert next(wins(level.with_setting("thread", "tight")), None) is None


def test_no_best_route_is_another_turned_or_mirrored():
    def shape(level):
        steps = [DELTAS[direction] for direction in best_routes(level)[0][1] if direction != WAIT]
        mirrors = [[(row * down, col * right) for row, col in steps] for down in (1, -1) for right in (1, -1)]
        return tuple(min(mirrors + [[step[::-1] for step in mirror] for mirror in mirrors]))

    assert len({shape(level) for level in solid_levels().values()}) == len(IDEAS)


@pytest.mark.parametrize("name", sample(list(IDEAS)))
def test_every_tile_changes_the_best_routes(name):
    """A rink's ice and its four corners are its shape, so they may stay where no route needs them."""
    level = solid_levels()[name]
    best, plain = best_routes(level), b"~" if b"~" in level.kinds else b"."
    corners = {(row, col) for row in (1, level.rows - 2) for col in (1, level.cols - 2)}
    is_rounded = all(level.tile(cell) == ord("#") for cell in corners)
    for row in range(1, level.rows - 1):
        for col in range(1, level.cols - 1):
            tile, at = level.tile((row, col)), row * level.cols + col
            if tile in b"SE" + plain or (is_rounded and (row, col) in corners):
                continue
            tiles = level.tiles[:at] + (plain if tile in b"#." else b".") + level.tiles[at + 1 :]
            assert best_routes(level.with_grid(level.rows, level.cols, tiles)) != best, (row, col)
