"""The table of tiles. The reader, the rules, the editor's palette and the worksheets all follow it.

In a level, a tile is the byte of its glyph. A new tile needs a row here, with its sounds and words;
its rule in effects.py; and its art in view/board.
"""

from game.maze.effects import Arrow, Door, Effect, Gate, Ice, PickUp, Switch
from game.text import N_, _

_ENTERS = N_("it enters {tile}, so every cell is new again")
_PICKS_UP = N_("it picks up {tile}, so every cell is new again")
_SWAPS = N_("the switch swaps the gates")


class Tile:
    def __init__(
        self,
        glyph: str,
        name: str,
        art: str,
        *,
        cost: int = 1,
        effect: Effect | None = None,
        rule: str = "",
        sound: str = "",
        swing_sound: str = "",
        change: str = _ENTERS,
        flag: str = "",
    ) -> None:
        self.glyph = glyph
        self.name = name
        self.art = art  # the name of its art in view/board
        self.cost = cost  # of entering it
        self.effect = effect
        self.rule = rule  # the rule in words, for a worksheet
        self.sound = sound  # from assets/sounds.json; it plays when entering the tile changes what is held
        self.swing_sound = swing_sound  # a tile that has one swings open and shut, as doors and gates do
        self.change = change  # the caption of a push that enters the tile and changes what is held
        self.flag = flag or name  # what a student's solver sees in a state that holds the effect's bit


_GROUND_RULE = N_("A digit costs that much to enter; any other cell costs 1.")
_DOOR_RULE = N_("A door (A to D) is a wall until you have entered its key (a to d).")
_COIN_RULE = N_("An exit counts only once you hold every coin ($).")
_PORTAL_RULE = N_("From a portal (T to W), try the jump to its twin after all the directions.")
_ICE_RULE = N_("On ice (~), a move goes on the same way for as long as it can. The whole slide is one push.")
_ARROW_RULE = N_("An arrow (^ v < >) is left only the way it points, and is not entered against it.")
_GATE_RULE = N_("Gate H starts shut and gate h open. Each time you enter a switch (!), all gates swap.")
_MINOTAUR_RULE = N_(
    "After each move that does not win, the Minotaur (M) takes two steps: one column nearer if he can, else one row "
    "nearer. Walls, locked doors and shut gates stop him. A move that meets him, or after which he reaches you, is no "
    "move. Last of all, try waiting, which pushes the same cell."
)

_ROWS = (  # in the order of the palette
    Tile("#", N_("wall"), "wall"),
    Tile(".", N_("floor"), "floor"),
    Tile("S", N_("start"), "start"),
    Tile("E", N_("exit"), "exit"),
    *(
        Tile(key, N_("key {glyph}"), "key", effect=PickUp(1 << at), sound="key", change=_PICKS_UP)
        for at, key in enumerate("abcd")
    ),
    *(
        Tile(door, N_("door {glyph}"), "door", effect=Door(door, 1 << at), rule=_DOOR_RULE, swing_sound="door")
        for at, door in enumerate("ABCD")
    ),
    *(Tile(portal, N_("portal {glyph}"), "portal", rule=_PORTAL_RULE) for portal in "TUVW"),
    Tile("$", N_("coin"), "coin", effect=PickUp(), rule=_COIN_RULE, sound="coin", change=_PICKS_UP),
    *(Tile(str(cost), N_("ground of cost {glyph}"), "ground", cost=cost, rule=_GROUND_RULE) for cost in range(1, 10)),
    Tile("~", N_("ice"), "ice", effect=Ice(), rule=_ICE_RULE),
    *(
        Tile(glyph, N_("arrow {glyph}"), "arrow", effect=Arrow(way), rule=_ARROW_RULE)
        for way, glyph in enumerate("^v<>")
    ),
    Tile("!", N_("switch"), "switch", effect=Switch(), rule=_GATE_RULE, change=_SWAPS, flag="switched"),
    Tile("H", N_("shut gate"), "gate", effect=Gate(starts_shut=True), rule=_GATE_RULE, swing_sound="gate"),
    Tile("h", N_("open gate"), "gate", effect=Gate(starts_shut=False), rule=_GATE_RULE, swing_sound="gate"),
    Tile("M", N_("Minotaur"), "minotaur", effect=Effect(), rule=_MINOTAUR_RULE),
)
TILES = {ord(tile.glyph): tile for tile in _ROWS}
ALL_TILES = bytes(TILES)


def _family(art: str) -> bytes:
    return bytes(code for code, tile in TILES.items() if tile.art == art)


WALL, FLOOR, START, EXIT, COIN = (_family(art)[0] for art in ("wall", "floor", "start", "exit", "coin"))
GROUND, KEYS, DOORS, PORTALS = map(_family, ("ground", "key", "door", "portal"))
ICE, SWITCH, MINOTAUR = (_family(art)[0] for art in ("ice", "switch", "minotaur"))
ARROWS, GATES = _family("arrow"), _family("gate")
BARE = bytes([FLOOR]) + GROUND  # floor with nothing on it

MAX_COINS = 12
MAX_CELLS = 20_000_000
IS_WALL = bytes(tile == WALL for tile in range(256))  # for bytes.translate


def tile_name(tile: int) -> str:
    return _(TILES[tile].name, glyph=chr(tile))


def held_flags(bits: int) -> list[tuple[str, bool]]:
    """A pair such as `("switched", True)` for each tile whose bit is among these."""
    if not bits:
        return []
    return [(tile.flag, True) for tile in TILES.values() if tile.effect and bits & tile.effect.bit]
