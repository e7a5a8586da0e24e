"""The fixed sizes of the priority queues. The compiled loops have them built in."""

STATE_BITS = 30
STATE_MASK = (1 << STATE_BITS) - 1
RING = 16  # buckets
STACK, SCRATCH = RING, RING + 1  # two more parts of the buckets' array
FEW = 24  # up to this many entries, an insertion sort is quickest
DIGIT_BITS = 7
LEAST_FREE = 128  # free entries to keep, so that a search seldom pauses to make room

DAY_BITS = 24  # a day is 2**24 of the 2**32 units in a move
DAYS = 4096  # in the calendar's ring: 16 moves, more than any one step adds to a total
TOTAL, ESTIMATE, TAG, LINK, WIDTH = range(5)  # the items of a calendar's entry, and their number
STALE = -1  # the tag of one that has left, or whose state was pushed again
