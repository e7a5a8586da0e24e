"""clew play"""

import argparse

from game.base.errors import OK
from game.cli.options import add_solver
from game.cli.source import LEVEL_HELP, add_reading, reading_options
from game.cli.window import choice_from, open_level
from game.formats.level_files import is_pack, is_zip, resolve
from game.text import N_, _

EXAMPLES = N_("""\
  clew                              choose a level; the first time, start playing
  clew maze.txt                     the same as: clew play maze.txt
  clew my-pack                      choose among the levels in a folder
  clew my-pack.zip                  add a zipped pack to your own
  clew play maze.txt --solver bfs   Tab then hands over to bfs
""")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "level", nargs="?", metavar="LEVEL", help=_("{level}; or a folder, or a .zip", level=_(LEVEL_HELP))
    )
    add_solver(parser)
    add_reading(parser)


def run(args: argparse.Namespace) -> int:
    path = args.level and resolve(args.level)
    if path and not is_pack(path):
        from game.screens.core.requests import Play

        return open_level(args, lambda app, opened: app.go(Play(opened, choice_from(args))))
    if path and is_zip(path):
        from game.packs.reading import details_of

        details_of(path)  # a zip that is refused is reported before any window opens
    from game.screens.shell.start import start, welcome

    options, choice = reading_options(args), choice_from(args)
    start(lambda app: app.picker.open_path(path) if path else welcome(app, options, choice), options, choice).run()
    return OK
