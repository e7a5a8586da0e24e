"""What a search notes about each state, in one byte, and the statuses that a search can have.

    7 6 5   4          3 2 1 0
    shade   PICKED_UP  the direction of the move that entered it

The board is drawn from these same bytes.
"""

DIRECTION = 0x0F
PICKED_UP = 0x10
ENTRY = DIRECTION | PICKED_UP
SHADE = 0xE0

UNSEEN = 0x00
PLAIN = 0x0F  # UNSEEN, and plain floor: see Rules.terrain
OPEN = 0x0E  # the same where there are diagonals, which a wall beside them may bar
FREED = 0x20  # popped, and open to be pushed again
MARKED = 0x40  # this shade and all above it keep a state from being pushed
WAITING = 0x40  # in the frontier
EXPANDED = 0x60  # taken from the frontier
DEAD_END = 0x80  # popped from the stack, and never pushed again
ON_STACK = 0xA0
SOLID = 0xE0  # a wall, which is marked from the beginning

RUNNING, SOLVED, NO_ROUTE, GAVE_UP = range(4)
STATUS_NAMES = ("running", "solved", "no-route", "gave-up")

MAX_STEPS = 100_000_000
MOST_PATHS = 1000
# The most states (cells times sets of things held) that a search makes room for. Both keep it within 1 GB.
STACK_STATE_LIMIT = 400_000_000
FRONTIER_STATE_LIMIT = 50_000_000
NUMBERED_STATE_LIMIT = 2_000_000  # on a level that numbers its states as it meets them
