"""Levels as a web game."""

import os
from collections.abc import Iterable
from pathlib import Path

from game.base.errors import ClewError
from game.base.files import check_writable, refuse_existing
from game.base.jobs import finish
from game.base.words import printable
from game.formats.level_files import resolve
from game.library.arguments import text, wrong_type
from game.library.reading import load
from game.maze.level import Level
from game.text import _, listed

LevelOrPack = Level | str | os.PathLike[str]


def export_game(
    levels: LevelOrPack | Iterable[LevelOrPack],
    path: str | os.PathLike[str],
    *,
    title: str = "",
    theme: str = "dark",
    force: bool = False,
) -> int:
    """Write the web game that `clew export --play` writes, and return the number of levels in it.

    A level that cannot be played is left out, with a warning to the logger `clew`.
    """
    import logging

    from game.library.packs import about_pack
    from game.play.settings import SETTINGS
    from game.view.export.game_file import GameFile, check_game_name
    from game.view.theme import load_theme

    if text("theme", theme, "light") not in (themes := SETTINGS["theme"].choices):
        raise ClewError(_("no theme is called {name!r}; there are {names}", name=theme, names=listed(themes)))
    check_game_name(os.fsdecode(path))
    check_writable(path)
    refuse_existing(path, force)
    if isinstance(levels, str | os.PathLike):
        title = title or about_pack(os.fspath(levels))[0]
    given = levels if isinstance(levels, Iterable) and not isinstance(levels, str) else [levels]
    sources = [source for each in given for source in _expanded(each)]
    game = GameFile(text("title", title, "Caves"), [(title, sources)], _named_level)
    try:
        return finish(game.write(Path(path), load_theme(theme), force))
    finally:
        for cause in game.left_out:
            logging.getLogger("clew").warning("%s", printable(_("left out: {cause}", cause=cause)))


def _expanded(source: LevelOrPack) -> list[Level | str]:
    from game.library.packs import expand_levels

    if isinstance(source, Level):
        return [source]
    if not isinstance(source, str | os.PathLike):
        raise wrong_type("levels", repr("my-pack"), source)
    return [*expand_levels([os.fspath(source)])]


def _named_level(source: Level | str) -> tuple[str, Level]:
    from game.packs.names import slug

    if isinstance(source, Level):
        return slug(source.title) or "level", source
    return resolve(source), load(source)
