"""`clew grade --gradebook`: reading the sheet before any run, and saying what went into it."""

import argparse
from collections.abc import Sequence

from game.base.errors import ClewError
from game.base.words import tell
from game.cli.output import write_output
from game.formats.reader import load_text, shown_name
from game.marking.gradebook import Gradebook, read_gradebook
from game.marking.gradebook_rows import Placings
from game.marking.scores import Result
from game.text import _, listed, ngettext
from game.worksheets.roster import SPREADSHEETS


def load_gradebook(args: argparse.Namespace) -> Gradebook | None:
    if args.gradebook is None:
        if args.assignment is not None:
            raise ClewError(_("--assignment picks a column of Canvas's gradebook, so it needs --gradebook FILE"))
        return None
    name = shown_name(args.gradebook)
    if not args.scores:
        raise ClewError(_("--gradebook needs --scores FILE, which gets the filled-in copy"))
    if name.lower().endswith(SPREADSHEETS):
        raise ClewError(_("{name}: save the gradebook as CSV first", name=name))
    return read_gradebook(load_text(args.gradebook, args.encoding), name, args.assignment)


def write_gradebook(args: argparse.Namespace, placings: Placings, results: Sequence[Result]) -> None:
    book = placings.book
    pairs = [(placing, result) for placing, result in placings.beside(results) if result.is_settled]
    placed = {placing.entry: result for placing, result in pairs if placing.entry}
    write_output(args, book.filled(placed), "--scores")
    for placing, result in pairs:
        if placing.why_not:
            fields = {"reason": placing.why_not, "grade": book.grade_for(result), "maximum": book.maximum}
            tell(_("Not filled in: {reason}. The grade would be {grade} of {maximum}", **fields))
    changes = [
        f"{entry.student.name if entry.group else result.student.name} ({entry.grade} → {book.grade_for(result)})"
        for entry, result in placed.items()
        if book.changes(entry, result)
    ]
    if changes:
        tell(_("These earlier grades are replaced: {changes}", changes=listed(changes)))
    message = ngettext(
        '{filled:,} of {count:,} row filled in under "{column}", out of {maximum}',
        '{filled:,} of {count:,} rows filled in under "{column}", out of {maximum}',
        len(book.entries),
        filled=len(placed),
        column=book.heading,
        maximum=book.maximum,
    )
    tell(message)
