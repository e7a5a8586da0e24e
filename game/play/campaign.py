"""The bundled packs: the campaign's worlds, the extra mazes, the lessons, and what a player has won in them."""

import os
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import NamedTuple

from game.base.errors import ClewError
from game.formats.level_files import bundled_files, short_name
from game.formats.reader import read_file
from game.play.progress import Progress, fingerprint
from game.text import N_, NP_, _

# The names on screen, by the folders' short names. The folders' numbers give the order of play.
WORLDS = {
    "arrows": NP_("tiles", "Arrows"),
    "gates": N_("Gates"),
    "ice": N_("Ice"),
    "keys-and-coins": N_("Keys and coins"),
    "minotaur": N_("The Minotaur"),
    "portals": N_("Portals"),
    "solid-thread": N_("Solid thread"),
    "the-fence": N_("The fence"),
    "the-knot": N_("The knot"),
    "the-loom": N_("The loom"),
    "the-thread": N_("The thread"),
    "tight-thread": N_("Tight thread"),
}
EXTRAS = {
    "detours": N_("Detours"),
    "labyrinths": N_("Labyrinths"),
    "rough-ground": N_("Rough ground"),
    "the-deep": N_("The deep"),
}
LESSONS = {"the-stack": N_("The stack")}
MOST_STARS = 3  # for one level


class BundledPack(NamedTuple):
    name: str
    folder: str
    paths: list[str]


class Tally(NamedTuple):
    """A player's totals. Only levels that can be won are counted."""

    levels: int = 0
    finished: int = 0
    stars: int = 0

    @property
    def most_stars(self) -> int:
        return MOST_STARS * self.levels

    @property
    def is_complete(self) -> bool:
        return 0 < self.levels == self.finished


def worlds() -> list[BundledPack]:
    return _packs(WORLDS)


def lessons() -> list[BundledPack]:
    return _packs(LESSONS)


def extras() -> list[BundledPack]:
    """The packs of mazes that take more walking than thought. They are no part of the campaign."""
    return _packs(EXTRAS)


def bundled_packs() -> list[BundledPack]:
    return [*lessons(), *worlds(), *extras()]


def campaign_paths() -> list[str]:
    return [path for world in worlds() for path in world.paths]


def _packs(names: dict[str, str]) -> list[BundledPack]:
    return [BundledPack(_(names[key]), *found) for key, found in _folders().items() if key in names]


@cache
def _folders() -> dict[str, tuple[str, list[str]]]:
    """Each folder with its levels, by its short name, in the order of play."""
    return {short_name(folder): (folder, list(paths)) for folder, paths in groupby(bundled_files(), os.path.dirname)}


@cache
def record_key(path: str) -> str | None:
    """The key of a bundled level's record, or None if the level cannot be won."""
    try:
        level = read_file(path).level
    except ClewError:  # the level's card in the picker shows the error
        return None
    return None if level.expects_no_route else fingerprint(level)


def tally(paths: Iterable[str], progress: Progress) -> Tally:
    keys = list(filter(None, map(record_key, paths)))
    stars = sum(record.stars for record in map(progress.record, keys) if record)
    return Tally(len(keys), sum(map(progress.is_finished, keys)), stars)
