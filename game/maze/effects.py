"""What tiles do to whoever meets them. `Rules` asks these questions, and nothing else needs to.

What is *held* is a set of bits: four for the keys, twelve for the coins, and above those any that a rule needs.
"""

from game.maze.directions import OPPOSITE
from game.maze.refusals import AGAINST_ARROW, OFF_ARROW, SHUT_GATE, Refusal
from game.text import N_

SWITCHED = 1 << 16  # held while the gates are the other way from how they start


class Effect:
    """The rule of a tile. A subclass overrides only the methods that it needs.

    `own_bit` is the bit of the coin in that cell, or 0.
    """

    # True only if moves stay one cell long and can be walked back, and all that changes is that more is held.
    # A level whose tiles are all simple takes faster ways through the solvers; any other level works too.
    is_simple = False
    slides = False  # whether a move that enters it goes on the same way, for as long as it can
    bit = 0  # the bit of what is held that entering it changes, if it has one of its own

    def shuts(self, held: int) -> Refusal | None:
        """Why the tile cannot be entered at all just now, or None if it can."""
        return None

    def bars_entering(self, direction: int) -> Refusal | None:
        return None

    def bars_leaving(self, direction: int) -> Refusal | None:
        return None

    def held_after(self, held: int, own_bit: int) -> int:
        """What is held once it has been entered."""
        return held

    def is_dormant(self, held: int, own_bit: int) -> bool:
        """Whether it is drawn faintly: taken, or open."""
        return False


class PickUp(Effect):
    """A key, which has the `bit` of its letter, or a coin."""

    is_simple = True

    def __init__(self, bit: int = 0) -> None:
        self.bit = bit

    def held_after(self, held: int, own_bit: int) -> int:
        return held | self.bit | own_bit

    def is_dormant(self, held: int, own_bit: int) -> bool:
        return self.held_after(held, own_bit) == held


class Door(Effect):
    is_simple = True

    def __init__(self, letter: str, key_bit: int) -> None:
        self.key_bit = key_bit
        self.locked = Refusal(
            N_("locked door {door}"),
            N_("{cell} is a locked door {door}"),
            N_("locked door {door} {where}"),
            N_("Door {door} is locked. Find key {key}."),
            door=letter,
            key=letter.lower(),
        )

    def shuts(self, held: int) -> Refusal | None:
        return None if held & self.key_bit else self.locked

    def is_dormant(self, held: int, own_bit: int) -> bool:
        return bool(held & self.key_bit)


class Ice(Effect):
    slides = True


class Arrow(Effect):
    def __init__(self, direction: int) -> None:
        self.direction = direction

    def bars_entering(self, direction: int) -> Refusal | None:
        return AGAINST_ARROW if direction == OPPOSITE[self.direction] else None

    def bars_leaving(self, direction: int) -> Refusal | None:
        return None if direction == self.direction else OFF_ARROW


class Switch(Effect):
    bit = SWITCHED

    def held_after(self, held: int, own_bit: int) -> int:
        return held ^ self.bit

    def is_dormant(self, held: int, own_bit: int) -> bool:
        return bool(held & self.bit)


class Gate(Effect):
    def __init__(self, starts_shut: bool) -> None:
        self.starts_shut = starts_shut

    def shuts(self, held: int) -> Refusal | None:
        return None if self.is_dormant(held, 0) else SHUT_GATE

    def is_dormant(self, held: int, own_bit: int) -> bool:
        return bool(held & SWITCHED) == self.starts_shut
