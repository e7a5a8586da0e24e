"""The packs that the picker offers, in their sections."""

import os
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Literal

from game.formats.library import level_files
from game.play.campaign import lessons, worlds
from game.play.progress import Progress
from game.screens.core.opened_level import EndlessPuzzle, Source
from game.text import _

MOST_NAMES = 10_000  # so that opening a whole disk as a pack does not stall the window
ENDLESS_AHEAD = 11  # stages shown beyond the one reached
DAYS = 7  # of daily puzzles, with today's

Section = Literal["campaign", "lessons", "generated", "own"]


@dataclass
class Pack:
    name: str
    sources: list[Source]
    section: Section
    folder: str = ""
    figure: str = ""  # shown beside its name, where its stars are not counted
    current: int = 0  # the index of the level that it opens at

    @property
    def is_bundled(self) -> bool:
        return self.section in ("campaign", "lessons")

    @property
    def paths(self) -> list[str]:
        return [source for source in self.sources if isinstance(source, str)]


def find_packs(home: Path, opened: list[str], progress: Progress) -> list[Pack]:
    packs = [
        *(Pack(world.name, list(world.paths), "campaign", world.folder) for world in worlds()),
        *(Pack(course.name, list(course.paths), "lessons", course.folder) for course in lessons()),
        *_generated_packs(progress),
        folder_pack(str(home / "levels"), _("My levels")),
    ]
    known = {pack.folder for pack in packs}
    return packs + [folder_pack(folder) for folder in opened if folder not in known]


def folder_pack(folder: str, name: str = "") -> Pack:
    folder = os.path.abspath(folder)
    paths = level_files(folder, MOST_NAMES)
    return Pack(name or os.path.basename(folder) or folder, list(paths), "own", folder, f"{len(paths):,}")


def _generated_packs(progress: Progress) -> list[Pack]:
    today, puzzle, maze = date.today(), progress.puzzle_stage, progress.endless_stage
    puzzles: list[Source] = [EndlessPuzzle(number) for number in range(1, puzzle + ENDLESS_AHEAD + 1)]
    mazes: list[Source] = list(range(1, maze + ENDLESS_AHEAD + 1))
    return [
        Pack(_("Daily puzzle"), [today - timedelta(days) for days in range(DAYS)], "generated"),
        Pack(_("Endless puzzles"), puzzles, "generated", figure="∞", current=puzzle - 1),
        Pack(_("Endless mazes"), mazes, "generated", figure="∞", current=maze - 1),
    ]


def following(packs: list[Pack], source: Source) -> tuple[str, ...]:
    """The rest of the first pack that has it. The lessons lead into the campaign, and each world into the next."""
    pack = next((pack for pack in packs if source in pack.sources), None)
    if pack is None or not isinstance(source, str):
        return ()
    paths = [path for each in (*lessons(), *worlds()) for path in each.paths] if pack.is_bundled else pack.paths
    return tuple(paths[paths.index(source) + 1 :])
