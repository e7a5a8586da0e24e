"""Numbers that the rules and their callers share."""

from math import sqrt

BLOCKED = -1  # in place of a spot or state: the move is not legal

# Costs are whole numbers of UNITs, so that equal costs compare equal whatever order they were added in.
UNIT = 1 << 32
DIAGONAL_UNIT = round(sqrt(2) * UNIT)

KEY_BITS = 0b1111


def plain_cost(units: int) -> float:
    """A cost in UNITs as a plain number: an int where it is whole."""
    return units // UNIT if units % UNIT == 0 else round(units / UNIT, 8)
