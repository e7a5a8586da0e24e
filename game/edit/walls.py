"""Which walls to remove, on a level whose exits are out of reach."""

from collections import deque
from collections.abc import Generator

from game.base.memory import zeros
from game.maze.directions import DIAGONAL, JUMP
from game.maze.level import Cell, Level
from game.maze.rules import Rules
from game.maze.states import BLOCKED
from game.maze.tiles import DOORS, EXIT, FLOOR, KEYS, WALL
from game.runs.answer import flood
from game.runs.flood import Flood

Walls = tuple[Cell, ...]


def walls_to_remove(reach: Flood) -> Generator[None, None, Walls | None]:
    """The fewest walls to remove to reach an exit, perhaps by way of the nearest keys.

    None if no removal would help.
    """
    if reach.exit_cells:
        return ()
    nearest = yield from _walls_to_nearest(reach.rules, reach.held)
    best = nearest.pop(EXIT, None)
    for to_key in nearest.values():
        if best is None or len(to_key) < len(best):
            rest = yield from walls_to_remove((yield from flood(Rules(_without(reach.rules.level, to_key)))))
            if rest is not None and (best is None or len(to_key + rest) < len(best)):
                best = to_key + rest
    return best


def _without(level: Level, walls: Walls) -> Level:
    tiles = bytearray(level.tiles)
    for row, col in walls:
        tiles[row * level.cols + col] = FLOOR
    return level.with_grid(level.rows, level.cols, bytes(tiles))


def _walls_to_nearest(rules: Rules, held: int) -> Generator[None, None, dict[int, Walls]]:
    """For the nearest exit, and each missing key that is no farther: the walls on the way, by tile.

    Breadth-first by walls crossed. Diagonals join nothing that straight moves do not.
    """
    wanted = {key for bit, key in enumerate(KEYS) if DOORS[bit] in rules.level.kinds and not held >> bit & 1} | {EXIT}
    directions = [way for way in rules.directions() if way not in DIAGONAL]
    nearest: dict[int, Walls] = {}
    came_from = zeros("i", rules.area)
    came_from[rules.start] = rules.start
    queue, visits = deque([rules.start]), 0

    def walls_before(spot: int) -> Walls:
        walls = []
        while spot != rules.start:
            walls += [rules.cell_at(spot)] * (rules.tiles[spot] == WALL)
            spot = came_from[spot]
        return tuple(reversed(walls))

    while queue and EXIT not in nearest:
        spot = queue.popleft()
        if rules.tiles[spot] in wanted and rules.tiles[spot] not in nearest:
            nearest[rules.tiles[spot]] = walls_before(spot)
        for direction in directions:
            target = rules.next_spot(spot, held, direction)
            if target != BLOCKED:
                if not came_from[target]:
                    came_from[target] = spot
                    queue.appendleft(target)
            elif direction != JUMP:
                wall = spot + rules.offsets[direction]
                if rules.tiles[wall] == WALL and not came_from[wall] and rules.cell_at(wall) in rules.level:
                    came_from[wall] = spot
                    queue.append(wall)
        if (visits := visits + 1) % 256 == 0:
            yield
    return nearest
