"""clew export [LEVEL-OR-PACK] --play -o game.html"""

import argparse
from functools import partial
from pathlib import Path

from game.base.errors import FAILED, OK, ClewError
from game.base.jobs import finish
from game.base.words import tell
from game.cli.output import check_output
from game.cli.source import read_level
from game.formats.level_files import resolve
from game.library.packs import about_pack, expand_levels
from game.maze.level import Level
from game.play.campaign import worlds
from game.text import _, listed, ngettext
from game.view.export.game_file import GameFile, check_game_name
from game.view.theme import load_theme

GAME_FLAGS = ("level", "play", "output", "force", "theme", "lang")
READING_FLAGS = ("moves", "corners", "start", "exit", "legend", "maze", "encoding")


def write_game(args: argparse.Namespace) -> int:
    """Any level in the pack that cannot be played is left out, and the exit code is then 1."""
    _check_flags(args)
    if args.level is None:
        title, packs = _("Campaign"), [(world.name, world.paths) for world in worlds()]
    else:
        title = about_pack(args.level)[0]
        packs = [(title, expand_levels([args.level]))]
    check_output(args, [name for _pack, names in packs for name in names])
    game = GameFile(title, packs, partial(_named_level, args))
    try:
        count = finish(game.write(Path(args.output), load_theme(args.theme), args.force))
    finally:
        for cause in game.left_out:
            tell(_("left out: {cause}", cause=cause))
    tell(ngettext("{path}: {count:,} level", "{path}: {count:,} levels", count, path=args.output))
    return FAILED if game.left_out else OK


def _named_level(args: argparse.Namespace, name: str) -> tuple[str, Level]:
    reading = read_level(args, name)
    return reading.name if name == "-" else resolve(name), reading.level


def _check_flags(args: argparse.Namespace) -> None:
    check_game_name(args.output)
    given = [name for name, value in vars(args).items() if value != args.default_of(name) and name not in GAME_FLAGS]
    if others := [name for name in given if name not in READING_FLAGS]:
        raise ClewError(_("--play makes a game and shows no run, so leave out {flags}", flags=_flags(args, others)))
    if given and args.level is None:
        raise ClewError(_("with no LEVEL the game is the campaign, so leave out {flags}", flags=_flags(args, given)))


def _flags(args: argparse.Namespace, names: list[str]) -> str:
    return listed([("--no-" if getattr(args, name) is False else "--") + name.replace("_", "-") for name in names])
