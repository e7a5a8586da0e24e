"""The packs that the picker offers, in their sections."""

import os
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from functools import cached_property, partial
from typing import Literal, NamedTuple

from game.base.errors import ClewError
from game.formats.level_files import level_files
from game.packs.details import Details
from game.packs.editing import MOST_NAMES, is_read_only
from game.packs.reading import details_of, pack_files
from game.play.campaign import extras, lessons, worlds
from game.play.own_packs import OwnPacks
from game.play.progress import Progress
from game.screens.core.opened_level import EndlessPuzzle, Source
from game.text import _

ENDLESS_AHEAD = 11  # stages shown beyond the one reached
DAYS = 7  # of daily puzzles, with today's

Section = Literal["campaign", "generated", "extras", "lessons", "own"]


class PackListing(NamedTuple):
    sources: list[Source]
    details: Details = Details()
    trouble: str = ""  # the error from reading the pack's details, if any


class Pack:
    """One row of the sidebar, with its levels."""

    def __init__(
        self,
        name: str,
        find: Callable[[], PackListing],  # called when it is first needed, so that many packs do not slow the launch
        section: Section,
        folder: str = "",
        figure: str = "",  # shown beside its name, where neither its stars nor its levels are counted
        current: int = 0,  # the index of the level that it opens at
    ) -> None:
        self.name, self.find, self.section = name, find, section
        self.folder, self.figure, self.current = folder, figure, current

    @cached_property
    def contents(self) -> PackListing:
        return self.find()

    @property
    def sources(self) -> list[Source]:
        return self.contents.sources

    @property
    def is_bundled(self) -> bool:
        return self.section in ("campaign", "extras", "lessons")

    @cached_property
    def is_editable(self) -> bool:
        return self.section == "own" and not is_read_only(self.folder)

    @property
    def paths(self) -> list[str]:
        return [source for source in self.sources if isinstance(source, str)]

    def has(self, source: Source) -> bool:
        is_within = not self.folder or str(source).startswith(os.path.join(self.folder, ""))
        return is_within and source in self.sources


def find_packs(own: OwnPacks, visited: list[str], progress: Progress) -> list[Pack]:
    """`visited` are folders that are shown but not remembered."""
    names = own.names()
    names |= {folder: own.name_of(folder) for folder in visited if folder not in names}
    return [
        *(Pack(world.name, _listed(world.paths), "campaign", world.folder) for world in worlds()),
        *_generated_packs(progress),
        *(Pack(extra.name, _listed(extra.paths), "extras", extra.folder) for extra in extras()),
        *(Pack(_("Learn the stack"), _listed(course.paths), "lessons", course.folder) for course in lessons()),
        *(Pack(name, partial(_list_folder, folder), "own", folder) for folder, name in names.items()),
    ]


def _listed(sources: Iterable[Source]) -> Callable[[], PackListing]:
    return partial(PackListing, list(sources))


def _list_folder(folder: str) -> PackListing:
    try:
        return PackListing(list(pack_files(folder, MOST_NAMES)), details_of(folder))
    except ClewError as error:
        trouble = str(error).removeprefix(os.path.join(folder, ""))
        return PackListing(list(level_files(folder, MOST_NAMES)), trouble=trouble)


def _generated_packs(progress: Progress) -> list[Pack]:
    today, puzzle, maze = date.today(), progress.puzzle_stage, progress.endless_stage
    puzzles: list[Source] = [EndlessPuzzle(number) for number in range(1, puzzle + ENDLESS_AHEAD + 1)]
    mazes: list[Source] = list(range(1, maze + ENDLESS_AHEAD + 1))
    return [
        Pack(_("Daily puzzle"), _listed(today - timedelta(days) for days in range(DAYS)), "generated"),
        Pack(_("Endless puzzles"), _listed(puzzles), "generated", figure="∞", current=puzzle - 1),
        Pack(_("Endless mazes"), _listed(mazes), "generated", figure="∞", current=maze - 1),
    ]


def following(packs: list[Pack], source: Source) -> tuple[str, ...]:
    """The levels after `source` in the first pack that has it.

    The lessons lead into the campaign, and each world into the next. The extra mazes lead only to each other.
    """
    pack = next((pack for pack in packs if pack.has(source)), None)
    if pack is None or not isinstance(source, str):
        return ()
    chain = extras() if pack.section == "extras" else (*lessons(), *worlds())
    paths = [path for each in chain for path in each.paths] if pack.is_bundled else pack.paths
    return tuple(paths[paths.index(source) + 1 :])
