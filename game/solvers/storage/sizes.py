"""The fixed sizes of the priority queues. The compiled loops have them built in."""

STATE_BITS = 30
STATE_MASK = (1 << STATE_BITS) - 1
RING = 16  # buckets
STACK, SCRATCH = RING, RING + 1  # two more parts of the buckets' array
FEW = 24  # entries that are sorted quickest one by one
DIGIT_BITS = 7
LEAST_FREE = 128  # entries, so that a search seldom stops to ask
