"""clew starter"""

import argparse
from pathlib import Path

from game.base.errors import OK
from game.base.words import tell
from game.course.skeletons import LANGUAGES
from game.course.starter import write_starter
from game.text import N_, _

EXAMPLES = N_("""\
  clew starter                          a Python solver, in the folder my-solver
  clew starter --language c homework    a C solver, in the folder homework
  clew starter --language java          a Java solver
""")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", default="my-solver", metavar="FOLDER", help=_("where to put it (default my-solver)")
    )
    parser.add_argument(
        "--language", choices=LANGUAGES, default="python", help=_("the programming language (default python)")
    )


def run(args: argparse.Namespace) -> int:
    folder = Path(args.folder)
    write_starter(folder, args.language)
    source, guide = folder / LANGUAGES[args.language].source, folder / "README.md"
    tell(_("Your solver is {source}. {readme} says how to complete it and run it.", source=source, readme=guide))
    return OK
