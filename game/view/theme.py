"""Colours, by what they are for."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from pygame import Color

from game.base.paths import ASSETS


class Theme:
    """The colours of the whole window. assets/themes.json has their values. Art is cached by theme, so none changes."""

    background: str
    panel: str
    raised: str
    hover: str
    edge: str
    text: str
    dim: str
    accent: str
    on_accent: str
    accent_soft: str
    good: str
    bad: str
    floor: str
    dot: str
    wall: str
    wall_side: str
    fog: str
    thread: str
    old_thread: str
    retreat: str
    spent: str
    frontier: str
    start: str
    exit: str
    coin: str
    ground: str
    ice: str
    firm: str  # the stones that stand in ice
    arrow: str
    trim: str  # of a scenery's ornaments
    ink: str  # on top of a bright tile
    keys: list[str]
    portals: list[str]
    gates: list[str]
    code: dict[str, str]  # by the roles in panels/syntax.py
    sceneries: dict[str, dict[str, Any]]  # for each, the colours that it changes
    scenery: str = ""
    is_icy: bool = False  # whether the ground is a sheet of ice, with a stone in each firm cell

    def __init__(self, **values: object) -> None:
        vars(self).update(values)

    def changed(self, **values: object) -> "Theme":
        return Theme(**vars(self) | values)

    def in_scenery(self, name: str) -> "Theme":
        """The theme with that scenery's colours. If there is no such scenery, the theme is unchanged."""
        return _in_scenery(self, name) if name in self.sceneries else self

    @property
    def colours(self) -> list[str]:
        single = [colour for name, colour in vars(self).items() if isinstance(colour, str) and name != "scenery"]
        return [*single, *self.keys, *self.portals, *self.gates]


@cache
def _in_scenery(theme: Theme, name: str) -> Theme:
    return theme.changed(scenery=name, sceneries={}, **theme.sceneries[name])


@cache
def frozen_over(theme: Theme) -> Theme:
    """The walls are drawn nearer to the text's colour, because ice is nearer to theirs than the floor is."""
    return theme.changed(is_icy=True, wall=mix(theme.wall, theme.text, 0.22))


@cache
def load_theme(name: str) -> Theme:
    themes, sceneries = (json.loads(Path(ASSETS, file).read_bytes()) for file in ("themes.json", "sceneries.json"))
    return Theme(**themes[name], sceneries={scenery: colours[name] for scenery, colours in sceneries.items()})


@cache
def mix(base: str, colour: str, share: float) -> str:
    red, green, blue, _ = Color(base).lerp(colour, share)
    return f"#{red:02x}{green:02x}{blue:02x}"
