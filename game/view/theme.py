"""Colours, by what they are for."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pygame import Color

from game.base.paths import ASSETS


@dataclass(frozen=True, eq=False)
class Theme:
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
    ink: str  # on top of a bright tile
    keys: list[str]
    portals: list[str]

    @property
    def colours(self) -> list[str]:
        return [*(colour for colour in vars(self).values() if isinstance(colour, str)), *self.keys, *self.portals]


@cache
def load_theme(name: str) -> Theme:
    return Theme(**json.loads(Path(ASSETS, "themes.json").read_bytes())[name])


@cache
def mix(base: str, colour: str, share: float) -> str:
    red, green, blue, _ = Color(base).lerp(colour, share)
    return f"#{red:02x}{green:02x}{blue:02x}"
