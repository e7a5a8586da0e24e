"""Ways that are plain to see, which a click may walk for the player without solving anything.

They cross only bare floor that has been seen, and are either as direct as can be or a corridor with no fork.
"""

from collections.abc import Iterator

from game.maze.directions import DELTAS, JUMP, STRAIGHT
from game.maze.level import Cell
from game.maze.states import BLOCKED
from game.maze.tiles import FLOOR, START
from game.play.walk import Walk

LONGEST_DIRECT = 60  # moves
LONGEST_CORRIDOR = 300


def plain_way(walk: Walk, goal: Cell) -> list[int]:
    """The directions of a plain way to `goal`, or [] if there is none.

    There is never one with a Minotaur or a tight thread, where every step is a choice.
    """
    if walk.rules.has_minotaur or walk.rules.is_tight or goal not in walk.rules.level or not walk.sight.knows(goal):
        return []
    direct = next((way for way in _direct_ways(walk, goal) if _is_clear(walk, way)), None)
    return direct or min(_corridors(walk, goal), key=len, default=[])


def heading(source: Cell, goal: Cell, diagonals: bool) -> int:
    """The direction that points most nearly at another cell."""
    down, right = goal[0] - source[0], goal[1] - source[1]
    if not (diagonals and abs(down) == abs(right)):
        down, right = (down, 0) if abs(down) >= abs(right) else (0, right)
    return _direction(down, right)


def _direction(down: int, right: int) -> int:
    return DELTAS.index(((down > 0) - (down < 0), (right > 0) - (right < 0)))


def _direct_ways(walk: Walk, goal: Cell) -> Iterator[list[int]]:
    """The ways to `goal` that have at most two corners and would be the cheapest on an empty floor."""
    down, right = goal[0] - walk.cell[0], goal[1] - walk.cell[1]
    if not 0 < abs(down) + abs(right) <= LONGEST_DIRECT:
        return
    short, long = sorted((abs(down), abs(right)))
    along = heading(walk.cell, goal, diagonals=False)
    if walk.rules.diagonals:
        legs = [along] * (long - short), [_direction(down, right)] * short
    else:
        legs = [along] * long, [way for way in STRAIGHT if way != along and _nears(way, down, right)] * short
    for outer, inner in (legs, legs[::-1]):
        for corner in range(len(outer), -1, -1):
            yield outer[:corner] + inner + outer[corner:]


def _nears(direction: int, down: int, right: int) -> bool:
    return DELTAS[direction][0] * down + DELTAS[direction][1] * right > 0


def _is_bare(walk: Walk, spot: int) -> bool:
    return walk.rules.tiles[spot] in (FLOOR, START) and walk.sight.knows(walk.rules.cell_at(spot))


def _is_clear(walk: Walk, way: list[int]) -> bool:
    """Whether the way crosses only bare floor. The player chose its last cell, so that cell may hold anything."""
    spot = walk.rules.spot_of(walk.state)
    for count, direction in enumerate(way, 1):
        spot = walk.rules.next_spot(spot, walk.held, direction)
        if spot == BLOCKED or (count < len(way) and not _is_bare(walk, spot)):
            return False
    return True


def _corridors(walk: Walk, goal: Cell) -> Iterator[list[int]]:
    rules, held = walk.rules, walk.held
    directions = [direction for direction in rules.directions() if direction < JUMP]

    def exits(spot: int, came_from: int) -> list[int]:
        return [way for way in directions if rules.next_spot(spot, held, way) not in (BLOCKED, came_from)]

    start = rules.spot_of(walk.state)
    for first in exits(start, BLOCKED):
        spot, way = start, [first]
        while len(way) <= LONGEST_CORRIDOR:
            spot, came_from = spot + rules.offsets[way[-1]], spot
            if spot == rules.spot(goal):
                yield way
                break
            if not _is_bare(walk, spot) or len(onward := exits(spot, came_from)) != 1:
                break
            way += onward
