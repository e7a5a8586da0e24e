"""What the characters of other people's mazes mean."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from game.base.errors import ClewError
from game.maze.tiles import ALL_TILES
from game.text import _, listed

WALLS = "#X*%x█▓▒■⬛"
FLOORS = ". ░·⬜□"
ENDS = [(pair[0], pair[1]) for pair in ("SE", "Se", "sE", "se", "AB", "SG", "sg", "SF", "sf")]
ROLES = {"wall": "#", "floor": ".", "start": "S", "exit": "E"}
CLEW_EXTRAS = "".join(glyph for glyph in ALL_TILES.decode() if glyph not in ROLES.values())
# Characters that --legend takes by name, since a shell would not pass them on as they are.
NAMED = {"space": " ", "quote": '"', "backtick": "`", "backslash": "\\"}
PRIVATE = 0xF0000  # characters from here up stand in for cells such as -1


class Legend(NamedTuple):
    """The characters for each role. `extras` are Clew's other tiles, which keep their usual meaning."""

    format: str
    wall: str
    floor: str
    start: str
    exit: str
    extras: str = ""

    @property
    def glyphs(self) -> str:
        return self.wall + self.floor + self.start + self.exit + self.extras

    @property
    def tiles(self) -> dict[str, str]:
        roles = {glyph: tile for role, tile in ROLES.items() for glyph in getattr(self, role)}
        return roles | {glyph: glyph for glyph in self.extras}


CLEW = Legend("clew", "#", ".", "S", "E", CLEW_EXTRAS)
PACMAN = Legend("pacman", "%", " oG", "P", ".")  # capsules and ghosts do not block the way
MATRICES = [Legend("matrix", "1", "0", start, end) for start, end in ENDS]
KNOWN = [
    CLEW,
    *(CLEW._replace(format="legend", start=start, exit=end) for start, end in ENDS[1:4]),
    *MATRICES,
    *(Legend("legend", wall, floor, start, end) for wall, floor, (start, end) in product(WALLS, FLOORS, ENDS)),
    PACMAN,
]


class CustomLegend:
    """What --legend says. A role that it leaves out is found as usual."""

    def __init__(self, text: str = "") -> None:
        self.roles: dict[str, str] = {}
        self.numbers: dict[str, str] = {}  # cells of several characters, and the one that stands in for each
        self.is_clew = text.strip().lower() == "clew"
        pieces = re.split(r"(?:^|[\s,]+)([A-Za-z]+)=", "" if self.is_clew else text)
        if pieces[0].strip():
            raise ClewError(_('--legend {legend!r}: write it as "wall=0 floor=1 start=2 exit=3"', legend=text))
        for name, value in zip(pieces[1::2], pieces[2::2], strict=True):
            role = name.lower()
            if role not in ROLES:
                raise ClewError(_("--legend: {name!r} is not one of {roles}", name=name, roles=listed(ROLES)))
            self.roles[role] = self.roles.get(role, "") + self._glyphs(value.strip())
        glyphs = "".join(self.roles.values())
        if len(set(glyphs)) < len(glyphs):
            raise ClewError(_("--legend {legend!r} gives one character two meanings", legend=text))

    def _glyphs(self, value: str) -> str:
        if len(value) > 2 and value[0] == value[-1] and value[0] in "'\"":
            value = value[1:-1]
        return NAMED.get(value.lower() or "space") or self.glyph(value).replace(",", "") or ","

    def glyph(self, word: str) -> str:
        """A number of several characters gets one to stand for it. Any other word stays as it is."""
        if len(word) > 1 and word not in self.numbers and re.fullmatch(r"-?\d{1,3}|\d{4}", word):
            self.numbers[word] = chr(PRIVATE + len(self.numbers))
        return self.numbers.get(word, word)

    def written(self, glyph: str) -> str:
        return next((number for number, stand_in in self.numbers.items() if stand_in == glyph), glyph)

    def candidates(self) -> Iterator[Legend]:
        walls = [self.roles["wall"]] if "wall" in self.roles else [*WALLS, *"10"]
        floors = [self.roles["floor"]] if "floor" in self.roles else [*FLOORS, *"01"]
        for wall, floor, (start, end) in product(walls, floors, ENDS):
            legend = Legend("legend", wall, floor, start, end)
            said = {role: self.roles.get(role, getattr(legend, role)) for role in ROLES}
            named = "".join(self.roles.values())
            said |= {role: "" for role in ("start", "exit") if role not in self.roles and said[role] in named}
            legend = Legend("matrix" if (said["wall"] + said["floor"]).isdecimal() else "legend", **said)
            if len(set(legend.glyphs)) == len(legend.glyphs):
                yield legend

    def describe(self, legend: Legend, used: str) -> str:
        """The legend as --legend takes it, with only the characters that are `used`."""
        names = {glyph: name for name, glyph in (NAMED | self.numbers).items()}
        said = ((role, glyph) for role in ROLES for glyph in getattr(legend, role) if glyph in used)
        return " ".join(f"{role}={names.get(glyph, glyph)}" for role, glyph in said)


def nearest_known(text: str, custom: CustomLegend) -> Legend:
    """Returns the known legend that explains most of the grid. One stray character cannot change the choice."""
    if custom.roles:
        legends = list(custom.candidates())
    elif "0" in text and "#" not in text and "." not in text:
        legends = MATRICES
    else:
        legends = KNOWN
    count = cache(text.count)

    def fit(legend: Legend) -> tuple[int, bool]:
        has_ends = sum(map(count, legend.start)) == 1 and any(map(count, legend.exit))
        explained = sum(map(count, legend.glyphs))
        lone_wall = not custom.roles and len(legend.wall) == 1 and legend.wall not in "#1" and count(legend.wall) == 1
        return explained - lone_wall, has_ends

    return max(legends or KNOWN, key=fit)
