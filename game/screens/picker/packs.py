"""The packs that the picker offers, and the cards of their levels."""

import os
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path

from game.base.errors import ClewError
from game.base.files import file_stamp
from game.base.paths import LEVELS
from game.formats.library import level_files, short_name
from game.formats.source import LevelError, Options, unforeseen
from game.play.progress import fingerprint
from game.screens.core.opened_level import Source, load
from game.text import N_, _
from game.view.board.board import thumbnail
from game.view.panels.shelf import Card
from game.view.theme import Theme

MOST_NAMES = 10_000  # so that opening a whole disk as a pack does not stall the window
ENDLESS_AHEAD = 11  # stages shown beyond the one reached
PACK_NAMES = {  # by the short name of a bundled folder
    "the-stack": N_("The stack"),
    "labyrinths": N_("Labyrinths"),
    "rough-ground": N_("Rough ground"),
    "keys-and-coins": N_("Keys and coins"),
    "portals": N_("Portals"),
    "the-deep": N_("The deep"),
}


@dataclass
class Pack:
    name: str
    sources: list[Source]
    folder: str = ""
    is_bundled: bool = False


def folder_pack(folder: str, name: str = "") -> Pack:
    folder = os.path.abspath(folder)
    return Pack(name or os.path.basename(folder) or folder, list(level_files(folder, MOST_NAMES)), folder)


def find_packs(home: Path, opened: list[str], endless_stage: int) -> list[Pack]:
    bundled: dict[str, Pack] = {}
    for path in level_files(LEVELS):
        folder = os.path.dirname(path)
        name = short_name(folder)
        name = _(PACK_NAMES[name]) if name in PACK_NAMES else name.replace("-", " ").capitalize()
        bundled.setdefault(folder, Pack(name, [], folder, is_bundled=True)).sources.append(path)
    endless = Pack(_("Endless"), list(range(1, endless_stage + ENDLESS_AHEAD + 1)))
    own = folder_pack(str(home / "levels"), _("My levels"))
    return [
        *bundled.values(),
        endless,
        own,
        *(folder_pack(folder) for folder in opened if folder not in (*bundled, own.folder)),
    ]


def card_key(source: Source) -> object:
    """Changes when the card would."""
    return (source, file_stamp(source)) if isinstance(source, str) else source


def make_card(source: Source, options: Options, theme: Theme, size: tuple[int, int]) -> Generator[None, None, Card]:
    """Whatever goes wrong with one file shows on its card, and the rest of the pack stays usable."""
    try:
        return (yield from _card(source, options, theme, size))
    except Exception as error:
        return Card(short_name(str(source)), unforeseen(error).message, is_broken=True)


def _card(source: Source, options: Options, theme: Theme, size: tuple[int, int]) -> Generator[None, None, Card]:
    try:
        opened = yield from load(source, options)
    except ClewError as error:
        name = short_name(str(source))
        if isinstance(error, LevelError) and error.without_ends:
            return Card(
                name,
                _("choose its ends"),
                thumbnail(theme, error.without_ends.level, size, theme.panel),
                has_stars=False,
            )
        message = error.faults[0].message if isinstance(error, LevelError) else str(error)
        return Card(name, message.partition("\n")[0], is_broken=True)
    yield
    level = opened.level
    picture = thumbnail(theme, level, size, theme.panel)
    return Card(
        opened.title, f"{level.rows}×{level.cols}", picture, fingerprint(level), has_stars=not level.expects_no_route
    )
