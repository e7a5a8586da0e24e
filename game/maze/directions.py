"""The ways to leave a cell, and the order in which a solver tries them."""

from game.base.errors import ClewError
from game.text import N_, NP_, _

UP, DOWN, LEFT, RIGHT, UP_RIGHT, DOWN_RIGHT, DOWN_LEFT, UP_LEFT, JUMP, WAIT = range(10)
NOWHERE = 10  # how the start is entered
STRAIGHT = (UP, DOWN, LEFT, RIGHT)
DIAGONAL = (UP_RIGHT, DOWN_RIGHT, DOWN_LEFT, UP_LEFT)
MOVE_SETS = {2: (DOWN, RIGHT), 4: STRAIGHT, 8: STRAIGHT + DIAGONAL}  # by a level's `moves`

DELTAS = ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, 1), (1, 1), (1, -1), (-1, -1))
OPPOSITE = (DOWN, UP, RIGHT, LEFT, DOWN_LEFT, UP_LEFT, UP_RIGHT, DOWN_RIGHT, JUMP)
LETTERS = ("U", "D", "L", "R", "UR", "DR", "DL", "UL", "J", "W")
NAMES = (
    N_("up"),
    N_("down"),
    N_("left"),
    N_("right"),
    NP_("move", "up-right"),
    NP_("move", "down-right"),
    NP_("move", "down-left"),
    NP_("move", "up-left"),
    N_("the jump"),
    N_("the wait"),
)
WHERE = (
    N_("above"),
    N_("below"),
    N_("to the left"),
    N_("to the right"),
    NP_("place", "up-right"),
    NP_("place", "down-right"),
    NP_("place", "down-left"),
    NP_("place", "up-left"),
    *NAMES[JUMP:],
)

Order = tuple[int, ...]  # all eight directions, of which a level skips those it lacks; or only down and right


def parse_order(text: str) -> Order:
    """`RDLU`, `R,D,L,U` or `U,UR,R,D,L`; or `RD`, for two moves. Diagonals that a list of four leaves out follow it."""
    words = text.upper().replace(",", " ").split()
    if len(words) == 1:
        words = list(words[0])
    known = {spelling: way for way in STRAIGHT + DIAGONAL for spelling in (LETTERS[way], LETTERS[way][::-1])}
    placed = [known.get(word, NOWHERE) for word in words]
    if sorted(placed) == [DOWN, RIGHT]:
        return tuple(placed)
    if NOWHERE in placed or len(set(placed)) < len(placed) or not set(STRAIGHT) <= set(placed):
        raise ClewError(
            _(
                "{text} is not an order: give each of U, D, L and R once, as in RDLU or R,D,L,U; "
                "a list with commas may also place UR, DR, DL and UL",
                text=repr(text),
            )
        )
    return (*placed, *(way for way in DIAGONAL if way not in placed))


def order_fits(order: Order, moves: int) -> bool:
    return len(order) >= moves


def check_order(order: Order, moves: int) -> None:
    if not order_fits(order, moves):
        raise ClewError(
            _(
                "the order {order} is for a level that moves only down and right (--moves 2); "
                "on this one, give each of U, D, L and R once, as in RDLU",
                order=order_text(order).replace(" ", ""),
            )
        )


def order_text(order: Order, moves: int = 4) -> str:
    """The order as `parse_order` reads it, with only the directions that play a part."""
    return " ".join(LETTERS[way] for way in order if way in MOVE_SETS[moves])
