"""The tiles. A tile is the byte that stands for it in a level file."""

WALL = ord("#")
FLOOR = ord(".")
START = ord("S")
EXIT = ord("E")
COIN = ord("$")
GROUND = b"123456789"
KEYS = b"abcd"
DOORS = b"ABCD"  # in the order of their keys
PORTALS = b"TUVW"
ALL_TILES = bytes([WALL, FLOOR, START, EXIT, COIN]) + GROUND + KEYS + DOORS + PORTALS

MAX_COINS = 12
MAX_CELLS = 20_000_000
IS_WALL = bytes(tile == WALL for tile in range(256))  # for bytes.translate


def entry_cost(tile: int) -> int:
    return GROUND.index(tile) + 1 if tile in GROUND else 1


def tile_name(tile: int) -> str:
    for family, name in ((KEYS, "key"), (DOORS, "door"), (PORTALS, "portal"), (GROUND, "ground of cost")):
        if tile in family:
            return f"{name} {chr(tile)}"
    return {WALL: "wall", FLOOR: "floor", START: "start", EXIT: "exit", COIN: "coin"}[tile]
