"""clew edit"""

import argparse
import os
from functools import partial

from game.base.errors import OK, ClewError
from game.cli.source import add_reading, reading_options
from game.cli.window import open_level
from game.edit.document import blank_level
from game.formats.level_files import resolve
from game.text import N_, _

EXAMPLES = N_("""\
  clew edit                 a new level
  clew edit my-pack/1.txt   that file, or a new level to be saved there
  clew edit dead-end        a copy of a bundled level
""")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("level", nargs="?", metavar="FILE", help=_("a level, or the name for a new one"))
    add_reading(parser)


def run(args: argparse.Namespace) -> int:
    from game.screens.core.opened_level import OpenedLevel
    from game.screens.parts.opening import open_editor
    from game.screens.shell.start import start

    if args.level and _exists(args.level):
        options = reading_options(args)
        options.unfinished = True
        return open_level(args, partial(open_editor, is_own=True), options)
    opened = OpenedLevel(blank_level(), os.path.abspath(args.level)) if args.level else None
    start(lambda app: open_editor(app, opened, is_own=True)).run()
    return OK


def _exists(name: str) -> bool:
    try:
        return name == "-" or os.path.exists(resolve(name))
    except ClewError:
        return False
