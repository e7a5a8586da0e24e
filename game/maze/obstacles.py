"""The rules in words: why a move is not legal, and what a state is."""

from game.maze.directions import DELTAS, DIAGONAL, JUMP, NOWHERE
from game.maze.level import Cell
from game.maze.rules import Rules
from game.maze.states import BLOCKED, KEY_BITS
from game.maze.tiles import DOORS, KEYS, WALL

NO_DIAGONALS = "no diagonal moves"
TIGHT_CORNER = "tight corner"


def obstacle(rules: Rules, state: int, direction: int) -> str:
    """What blocks a move that the rules refuse, as a noun: "wall", "locked door A"..."""
    if direction == JUMP:
        return "twin next door" if state % rules.area in rules.twins else "no portal"
    if direction in DIAGONAL and not rules.diagonals:
        return NO_DIAGONALS
    row, col = rules.cell(state)
    target = row + DELTAS[direction][0], col + DELTAS[direction][1]
    tile = rules.level.tile(target)
    if target not in rules.level:
        return "edge"
    if tile == WALL:
        return "wall"
    if tile in DOORS and not rules.is_open(rules.spot(target), rules.held(state)):
        return f"locked door {chr(tile)}"
    return TIGHT_CORNER


def direction_toward(rules: Rules, state: int, cell: Cell) -> int:
    """The direction in which `cell` lies from `state`, legal or not; NOWHERE if it is more than a move away."""
    row, col = rules.cell(state)
    delta = cell[0] - row, cell[1] - col
    direction = DELTAS.index(delta) if delta in DELTAS else NOWHERE
    is_twin = bool(rules.twins) and cell in rules.level and rules.twins.get(state % rules.area) == rules.spot(cell)
    return JUMP if is_twin and rules.move(state, JUMP) != BLOCKED else direction


def why_no_move(rules: Rules, state: int, cell: Cell) -> str:
    """Why no legal move leads from `state` to `cell`."""
    direction = direction_toward(rules, state, cell)
    if cell not in rules.level:
        return f"{cell} is outside the grid"
    if direction == NOWHERE:
        return f"{cell} is not one move from {rules.cell(state)}"
    blocker = obstacle(rules, state, direction)
    if blocker == NO_DIAGONALS:
        return f"{cell} is diagonal to {rules.cell(state)}, and this level has {blocker}"
    if blocker == TIGHT_CORNER:
        return f"the move to {cell} would cut a corner"
    return f"{cell} is a {blocker}"


def keys_held(held: int) -> str:
    return "".join(chr(key) for bit, key in enumerate(KEYS) if held >> bit & 1)


def coins_held(held: int) -> int:
    return (held & ~KEY_BITS).bit_count()
