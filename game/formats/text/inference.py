"""Works out a legend from the grid itself: its border, its counts, and the characters that appear only once.

XXXXX      4 4 4 4 4
XAOOX      4 2 1 0 4      The character all around is the wall, and those that appear once are the ends.
XXXOX      4 0 1 3 4      On the right, nothing shows what 0 and 1 mean, so each possibility is offered.
XBOOX      4 4 4 4 4
"""

from collections import Counter
from itertools import product
from typing import NamedTuple

from game.formats.text.legends import ENDS, FLOORS, WALLS, CustomLegend, Legend

BOXES = "".join(map(chr, range(0x2500, 0x2580)))
SURE_WALLS = "#█▓■⬛🧱" + BOXES
USUAL_WALLS, USUAL_FLOORS = WALLS + "Ww@+|", "0Oo_-"
PAIRS = [*ENDS, *map(tuple, ("ST", "st", "SD", "PG", "PE", "me", "ME", "ex", "IF", "if", "23", "12"))]
STARTS, EXITS = "SsAaPpRrMmIiOo@", "GgFfTtDdEeBbXx$*9"
MOST_GLYPHS = 14
MOST_UNDECIDED = 3
MOST_EXITS = 8
SLIP = 2  # a character that appears this often or less may be a typo


class Inferred(NamedTuple):
    """`rivals` are less likely, but worth asking about if they have a route and the likely legend has none."""

    likely: list[Legend]
    rivals: list[Legend]
    ends_are_usual: bool = False


def infer(rows: list[str], counts: Counter[str], custom: CustomLegend) -> Inferred:
    if len(counts) > MOST_GLYPHS or not all(custom.written(glyph).isprintable() for glyph in counts):
        return Inferred([], [])
    if counts[","] or counts[";"]:  # cells that were not split as they were meant
        return Inferred([], [])
    named = "".join(custom.roles.values())
    plain = SURE_WALLS + named  # these characters are never ends or typos, however rare they are
    plain += "01"[: 1 + ("1" in counts)] if counts["0"] > ("1" not in counts) else max(FLOORS, key=counts.__getitem__)
    ends, are_usual = _ends("".join(rows), counts, plain, custom)
    ground = [glyph for glyph, _count in counts.most_common() if glyph not in "".join(ends[0])]
    strange = [glyph for glyph in ground if glyph not in plain]
    slips = [glyph for glyph in strange if counts[glyph] <= (1 if glyph in ground[:2] and glyph != " " else SLIP)]
    has_third_kind = len(ground) - len(slips) > 2 and any(glyph not in slips for glyph in strange)
    if (slips and not has_third_kind) or any(
        glyph in "SEse" and 4 * counts[glyph] < counts.total() for glyph in strange
    ):
        return Inferred([], [])
    likely, rivals = _walls(ground, counts, _border(rows), custom)
    if slips and len(likely) == 1:  # with only one reading Clew would not ask, so the typo would go unnoticed
        return Inferred([], [])

    def legends(walls: list[str]) -> list[Legend]:
        floors = ["".join(glyph for glyph in ground if glyph not in wall) for wall in walls]
        return [
            Legend("matrix" if _are_numbers(ground, custom) else "legend", wall, floor, *pair)
            for (wall, floor), pair in product(zip(walls, floors, strict=True), ends)
            if floor
        ]

    return Inferred(legends(likely), legends(rivals), are_usual)


def _are_numbers(glyphs: list[str], custom: CustomLegend) -> bool:
    return all(custom.written(glyph).lstrip("-").isdecimal() for glyph in glyphs)


def _ends(text: str, counts: Counter[str], plain: str, custom: CustomLegend) -> tuple[list[tuple[str, str]], bool]:
    """Returns each possible pair of start and exit characters, and whether people commonly use that pair."""
    start, end = custom.roles.get("start", ""), custom.roles.get("exit", "")
    if start and end:
        return [(start, end)], True
    free = [glyph for glyph in counts if glyph not in plain]
    few = min(MOST_EXITS, max(1, counts.total() // 12)) if len(counts) > 3 else 1
    for first, second in PAIRS:
        has_start = start or (first in free and counts[first] == 1)
        has_exit = end or (
            second in free and (counts[second] <= few or ((first + second).upper() == "SE" and len(counts) < 5))
        )
        if has_start and has_exit:
            return [(start or first, end or second)], True
    lone = sorted((glyph for glyph in free if counts[glyph] == 1), key=text.index)
    lone.sort(key=lambda glyph: (glyph not in STARTS, glyph in EXITS, glyph.isdecimal() and int(glyph)))
    if start or end:
        mark = lone[0] if len(lone) == 1 else ""
        return [(start or mark, end or mark)], False
    if len(lone) == 2:
        return [(lone[0], lone[1])], False
    if len(lone) == 1:
        ways = [(lone[0], "")] * (lone[0] not in EXITS) + [("", lone[0])] * (lone[0] not in STARTS)
        return ways, False
    twice = [glyph for glyph in free if counts[glyph] == 2]
    return [("", twice[0] if len(twice) == 1 and len(counts) > 2 and not lone else "")], False


def _border(rows: list[str]) -> Counter[str]:
    return Counter(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows[1:-1]))


def _walls(
    ground: list[str], counts: Counter[str], border: Counter[str], custom: CustomLegend
) -> tuple[list[str], list[str]]:
    """The likely sets of wall characters, and their rivals. All the rest of the ground is floor."""
    said_wall, said_floor = custom.roles.get("wall", ""), custom.roles.get("floor", "")
    if set(ground) <= {"0", "1"} and not said_wall + said_floor:
        return ["1"] if "0" in ground else [], []  # wall_digit.py decides which digit is the wall
    wall = [glyph for glyph in ground if glyph in said_wall or (glyph in SURE_WALLS and glyph not in said_floor)]
    floor = [glyph for glyph in ground if glyph in said_floor or (glyph in FLOORS and glyph not in said_wall)]
    if not wall and len(floor) == len(ground) == 2 and not said_floor:
        floor = [" "]  # dots can be walls, but spaces almost never are
    undecided = [glyph for glyph in ground if glyph not in wall + floor]
    fence = _fence(ground, counts, border)
    is_fenced = bool(fence) and not set(fence) & set(floor)
    if is_fenced and any(glyph in fence for glyph in undecided):
        inside = [glyph for glyph in undecided if glyph not in fence]
        if wall or floor or _lean(fence[0], custom) >= max(_lean(glyph, custom) for glyph in inside):
            wall, undecided = wall + [glyph for glyph in undecided if glyph in fence], inside
    elif len(undecided) == len(ground) == 2 and len({_lean(glyph, custom) for glyph in ground}) == 2:
        undecided.sort(key=lambda glyph: -_lean(glyph, custom))
        wall, undecided = undecided[:1], undecided[1:]
    if len(undecided) > MOST_UNDECIDED or (undecided and len(ground) == 1 and _lean(ground[0], custom) >= 0):
        return [], []
    undecided.sort(key=lambda glyph: _lean(glyph, custom))
    ways = [
        "".join(wall + [glyph for glyph, is_wall in zip(undecided, choice, strict=True) if is_wall])
        for choice in product((False, True), repeat=len(undecided))
    ]
    likely = [way for way in ways if len(way) < len(ground) and (way or not undecided or len(ground) == 1)]
    may_swap = len(ground) == 2 and len(likely) == 1 and " " not in ground and not said_wall + said_floor
    return likely, ["".join(glyph for glyph in ground if glyph not in likely[0])] if may_swap and likely[0] else []


def _fence(ground: list[str], counts: Counter[str], border: Counter[str]) -> list[str]:
    """Returns the characters that form the border, if some other character appears there only in a few gaps."""
    gaps = max(2, border.total() // 10)
    fence = [glyph for glyph in ground if border[glyph] > gaps or SLIP < border[glyph] == counts[glyph]]
    return fence if len(fence) < len(ground) and border.total() >= 12 else []


def _lean(glyph: str, custom: CustomLegend) -> int:
    """1 for a character that people mostly use as wall, -1 for one that is mostly floor."""
    return (glyph in USUAL_WALLS or custom.written(glyph) == "-1") - (glyph in USUAL_FLOORS)
