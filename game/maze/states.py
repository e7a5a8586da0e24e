"""Numbers that the rules and their callers share."""

from math import sqrt

from game.maze.tiles import KEYS, MAX_COINS

BLOCKED = -1  # in place of a spot or state: the move is not legal

# Costs are whole numbers of UNITs, so that equal costs compare equal whatever order they were added in.
UNIT_BITS = 32
UNIT = 1 << UNIT_BITS
DIAGONAL_UNIT = round(sqrt(2) * UNIT)

KEY_BITS = (1 << len(KEYS)) - 1
COIN_BITS = ((1 << MAX_COINS) - 1) << len(KEYS)


def plain_cost(units: int) -> float:
    """A cost in UNITs as a plain number: an int where it is whole."""
    return units // UNIT if units % UNIT == 0 else round(units / UNIT, 8)


def keys_held(held: int) -> str:
    return "".join(chr(key) for bit, key in enumerate(KEYS) if held >> bit & 1)


def coins_held(held: int) -> int:
    return (held & COIN_BITS).bit_count()
