"""The directions' initials as the user reads them. Commands and programs always have U, D, L and R."""

import re

from game.maze.directions import (
    DELTAS,
    DIAGONAL,
    DOWN,
    JUMP,
    LEFT,
    LETTERS,
    MOVE_SETS,
    RIGHT,
    STRAIGHT,
    UP,
    Order,
    parse_order,
)
from game.text import NP_, _, pgettext

INITIALS = {
    UP: NP_("initial of up", "U"),
    DOWN: NP_("initial of down", "D"),
    LEFT: NP_("initial of left", "L"),
    RIGHT: NP_("initial of right", "R"),
}


def initial(direction: int) -> str:
    if direction in DIAGONAL:
        down, right = DELTAS[direction]
        vertical, horizontal = initial(DOWN if down > 0 else UP), initial(RIGHT if right > 0 else LEFT)
        return pgettext("initials of a diagonal", "{vertical}{horizontal}", vertical=vertical, horizontal=horizontal)
    if direction in STRAIGHT:
        return _(INITIALS[direction])
    return pgettext("initial of jump", "J") if direction == JUMP else pgettext("initial of wait", "W")


def shown_order(order: Order, moves: int = 4) -> str:
    """With only the directions that play a part."""
    return " ".join(initial(way) for way in order if way in MOVE_SETS[moves])


def parse_shown_order(text: str) -> Order:
    """An order in the initials that `shown_order` gives, or in U, D, L and R."""
    letters = {initial(way).upper(): LETTERS[way] for way in STRAIGHT} | {"、": ",", "，": ","}
    return parse_order(re.sub("|".join(letters), lambda found: letters[found[0]], text.upper()))
