"""What the characters of other people's mazes mean."""

import re
from collections.abc import Iterator
from functools import lru_cache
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

    def describe(self, legend: Legend, used: str) -> str:
        """The legend as --legend takes it, with only the characters that are `used`."""
        names = {glyph: name for name, glyph in (NAMED | self.numbers).items()}
        said = ((role, glyph) for role in ROLES for glyph in getattr(legend, role) if glyph in used)
        return " ".join(f"{role}={names.get(glyph, glyph)}" for role, glyph in said)


class _Candidates:
    """Legends in order of preference, indexed by their characters: there are hundreds, and a grid has few."""

    def __init__(self, legends: list[Legend]) -> None:
        self.legends = legends
        self.having: dict[str, list[int]] = {}
        for number, legend in enumerate(legends):
            for glyph in legend.glyphs:
                self.having.setdefault(glyph, []).append(number)

    def nearest(self, text: str, doubts_lone_walls: bool) -> Legend:
        counts = {glyph: text.count(glyph) for glyph in self.having}
        explained = [0] * len(self.legends)
        for glyph, count in counts.items():
            for number in self.having[glyph] if count else ():
                explained[number] += count

        def fit(number: int) -> tuple[int, bool]:
            _format, wall, _floor, starts, exits, _extras = self.legends[number]
            has_ends = sum(map(counts.__getitem__, starts)) == 1 and any(map(counts.__getitem__, exits))
            lone_wall = doubts_lone_walls and len(wall) == 1 and wall not in "#1" and counts[wall] == 1
            return explained[number] - lone_wall, has_ends

        least = max(explained) - doubts_lone_walls  # a lone wall takes away only one
        return self.legends[max((number for number, total in enumerate(explained) if total >= least), key=fit)]


def _completions(roles: dict[str, str]) -> Iterator[Legend]:
    """The legends that have these roles, and usual characters for the others."""
    walls = [roles["wall"]] if "wall" in roles else [*WALLS, *"10"]
    floors = [roles["floor"]] if "floor" in roles else [*FLOORS, *"01"]
    named = "".join(roles.values())
    ends = [
        (roles.get("start", "" if start in named else start), roles.get("exit", "" if end in named else end))
        for start, end in ENDS
    ]
    for wall, floor, (start, end) in product(walls, floors, ends):
        legend = Legend("matrix" if (wall + floor).isdecimal() else "legend", wall, floor, start, end)
        if len(set(legend.glyphs)) == len(legend.glyphs):
            yield legend


@lru_cache(maxsize=64)
def _candidates(is_matrix: bool, **roles: str) -> _Candidates:
    if roles:
        return _Candidates(list(_completions(roles)) or KNOWN)
    return _Candidates(MATRICES if is_matrix else KNOWN)


def nearest_known(text: str, custom: CustomLegend) -> Legend:
    """Returns the known legend that explains most of the grid. One stray character cannot change the choice."""
    is_matrix = "0" in text and "#" not in text and "." not in text
    return _candidates(is_matrix, **custom.roles).nearest(text, doubts_lone_walls=not custom.roles)
