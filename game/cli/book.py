"""clew export LEVEL-OR-PACK -o book.pdf"""

import argparse

from game.base.errors import FAILED, OK, ClewError
from game.base.jobs import finish
from game.base.words import tell
from game.cli.output import check_output, write_output
from game.cli.progress import with_progress
from game.cli.source import read_level
from game.formats.level_files import shown_title
from game.library.packs import about_pack, expand_levels
from game.paper.book import Book, BookFull, check_count
from game.text import _, ngettext


def write_book(args: argparse.Namespace) -> int:
    """Any level in the pack that cannot be printed is left out, and the exit code is then 1."""
    names = expand_levels([args.level])
    check_output(args, names)
    check_count(len(names))
    book = Book(*about_pack(args.level), solutions=args.solutions)
    for name in with_progress(names, len(names), _("Levels")):
        try:
            reading = read_level(args, name)
            book.add(shown_title(reading.level, reading.name), reading.level)
        except ClewError as error:
            if len(names) == 1 or isinstance(error, BookFull):
                raise
            tell(_("left out: {cause}", cause=str(error).partition("\n")[0]))
    if not book.levels:
        raise ClewError(_("{name}: none of its levels can be printed", name=args.level))
    write_output(args, finish(book.pdf(args.paper)))
    mazes = ngettext("{count:,} maze", "{count:,} mazes", len(book.levels))
    if args.solutions:
        tell(
            _(
                "{path}: {mazes}, with solutions from page {page}",
                path=args.output,
                mazes=mazes,
                page=book.first_solution_page,
            )
        )
    else:
        tell(f"{args.output}: {mazes}")
    return OK if len(book.levels) == len(names) else FAILED
