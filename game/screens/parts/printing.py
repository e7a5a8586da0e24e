"""Print: a book is saved as a PDF, and opened in the system's viewer, which does the printing."""

from collections.abc import Generator, Sequence
from importlib import import_module
from pathlib import Path

import pygame

from game.base import desktop
from game.base.errors import ClewError
from game.base.files import write_atomic, write_errors
from game.base.task import in_thread
from game.edit.saving import free_path
from game.formats.source import Options
from game.screens.core.opened_level import OpenedLevel, Source, load
from game.screens.core.screen import Host
from game.screens.dialogs.panels import Dialog, ask, cancel_button, wait_for
from game.text import _, ngettext
from game.view.panels.dialogs import DialogForm, Field
from game.view.widgets import Action

LETTER_COUNTRIES = ("US", "CA", "MX", "CL", "CO", "VE", "PH")
MOST_NAMED = 4  # of the levels that were left out


def ask_to_print(
    app: Host,
    title: str,
    levels: Sequence[Source | OpenedLevel],
    options: Options | None = None,
    author: str = "",
    description: str = "",
) -> None:
    """`title` is that of a pack, or empty for one level."""
    countries = [locale["country"] for locale in pygame.system.get_pref_locales()]
    usual = "letter" if countries and countries[0] in LETTER_COUNTRIES else "a4"
    paper = Field.choosing(_("Paper"), usual, {"a4": "A4", "letter": _("Letter")})
    solutions = Field.choosing(_("Solutions"), "on", {"on": _("at the back"), "off": _("without")})

    def make() -> Generator[None, None, tuple[Path, list[str]]]:
        yield from in_thread(lambda: import_module("game.paper.book"))  # fpdf takes many frames to import
        from game.paper.book import Book, BookFull, check_count

        check_count(len(levels))
        book, left_out = Book(title, author, description, solutions.value == "on"), []
        for each in levels:
            try:
                opened = each if isinstance(each, OpenedLevel) else (yield from load(each, options))
                book.add(opened.title, opened.level)
            except ClewError as error:
                if len(levels) == 1 or isinstance(error, BookFull):
                    raise
                left_out.append(str(error).partition("\n")[0])
            yield
        if not book.levels:
            raise ClewError(_("There is no level here that can be printed."))
        data = yield from book.pdf(paper.value)
        path = free_path(app.home / "prints", title or book.levels[0][0], ".pdf")
        with write_errors(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        write_atomic(path, data, replace=False)
        return path, left_out

    def begin() -> None:
        wait_for(app, _("Making the pages…"), make(), lambda made: _hand_over(app, *made))

    count = ngettext("{count:,} maze", "{count:,} mazes", len(levels))
    text = _("{mazes} in black and white. The pages open in your PDF viewer; print them from there.", mazes=count)
    buttons = [Action("print", _("Print"), run=begin), cancel_button()]
    app.show(Dialog(app, DialogForm(_("Print"), text, [paper, solutions], buttons)))


def _hand_over(app: Host, path: Path, left_out: list[str]) -> None:
    def report(has_opened: bool) -> None:
        if not has_opened:
            text = _(
                "Clew found no program to show the pages. They are saved as {path}", path=desktop.public_path(path)
            )
            ask(app, _("Saved, but not opened"), text, Action("ok", _("OK")))

    app.tell(_("Saved {path}", path=desktop.public_path(path)))
    app.start(in_thread(lambda: desktop.open_on_desktop(path)), report)
    if left_out:
        title = ngettext("{count:,} level was left out", "{count:,} levels were left out", len(left_out))
        ask(app, title, "\n".join(left_out[:MOST_NAMED]), Action("ok", _("OK")))
