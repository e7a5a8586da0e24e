"""Every way that a level gets into the window ends here."""

from collections.abc import Callable, Generator
from dataclasses import replace
from pathlib import Path

from game.base.errors import ClewError
from game.base.files import file_stamp
from game.base.task import in_thread
from game.formats.reader import read_text
from game.formats.source import LevelError, Options
from game.screens.core.opened_level import OpenedLevel, Source, as_saved, load
from game.screens.core.requests import ChooseEnds, Edit
from game.screens.core.screen import Host
from game.screens.dialogs.fields import clipboard_text
from game.screens.dialogs.panels import wait_for
from game.text import _

Then = Callable[[OpenedLevel], object]


def open_source(
    app: Host, source: Source, then: Then, options: Options | None = None, following: tuple[str, ...] = ()
) -> None:
    path = source if isinstance(source, str) else None
    job = _allowing_no_ends(load(source, options), path, options or Options())
    title = _("Reading…") if path else _("Making a level…")
    wait_for(app, title, job, lambda opened: finish_opening(app, replace(opened, following=following), then))


def open_clipboard(app: Host, then: Then, options: Options | None = None) -> None:
    text, options = clipboard_text(), options or Options()
    if not text.strip():
        raise ClewError(_("There is no text on the clipboard."))
    job = in_thread(lambda: OpenedLevel.of(read_text(text, "clipboard", options), None, options, None), wait=0.05)
    wait_for(
        app, _("Reading…"), _allowing_no_ends(job, None, options), lambda opened: finish_opening(app, opened, then)
    )


def _allowing_no_ends(
    job: Generator[None, None, OpenedLevel], path: str | None, options: Options
) -> Generator[None, None, OpenedLevel]:
    try:
        return (yield from job)
    except LevelError as error:
        if len(error.readings) != 1 or error.readings[0].flags:
            raise
        return OpenedLevel.of(error.readings[0], path, options, file_stamp(path) if path else None)


def finish_opening(app: Host, opened: OpenedLevel, then: Then) -> None:
    """Say how it was read, ask for its ends if it needs them, and go on."""
    if opened.note:
        app.tell(opened.note[0].upper() + opened.note[1:])  # in the terminal, it follows the file's name
    if opened.options.unfinished or (b"S" in opened.level.kinds and b"E" in opened.level.kinds):
        then(opened)
    else:
        app.go(ChooseEnds(opened), then)


def open_editor(app: Host, opened: OpenedLevel | None, folder: Path | None = None) -> None:
    """Flags and clicked ends last for one game, so a level is edited as its file has it.

    A file in another format may need them to be read at all. It keeps them, and saving over it asks first.
    """

    def edit_saved(saved: OpenedLevel) -> None:
        app.go(Edit(saved, folder))
        app.tell(_("The editor shows the file as it is saved, with its own start, exits and moves."))

    if opened and opened.path and opened.is_adjusted and not opened.note:
        open_source(app, opened.path, edit_saved, as_saved(opened.options, unfinished=True))
    else:
        app.go(Edit(opened, folder))
