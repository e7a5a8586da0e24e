"""Every way that a level gets into the window ends here."""

from collections.abc import Callable, Generator
from pathlib import Path

from game.base.errors import ClewError
from game.base.files import file_stamp
from game.base.task import in_thread
from game.formats.reader import read_text
from game.formats.source import LevelError, Options
from game.screens.core.opened_level import OpenedLevel, Source, as_saved, load
from game.screens.core.requests import ChooseEnds, ChooseReading, Edit
from game.screens.core.screen import Host
from game.screens.dialogs.fields import clipboard_text
from game.screens.dialogs.panels import wait_for
from game.text import _, listed

OnOpened = Callable[[OpenedLevel], object]
Found = OpenedLevel | ChooseReading


def open_source(
    app: Host, source: Source, then: OnOpened, options: Options | None = None, following: tuple[str, ...] = ()
) -> None:
    path = source if isinstance(source, str) else None
    job = _or_question(load(source, options), path, options or Options())
    title = _("Reading…") if path else _("Making a level…")
    wait_for(app, title, job, lambda found: finish_opening(app, found, then, following))


def open_clipboard(app: Host, then: OnOpened, options: Options | None = None) -> None:
    text, options = clipboard_text(), options or Options()
    if not text.strip():
        raise ClewError(_("There is no text on the clipboard."))
    job = in_thread(lambda: OpenedLevel.of(read_text(text, "clipboard", options), None, options, None), wait=0.05)
    wait_for(app, _("Reading…"), _or_question(job, None, options), lambda found: finish_opening(app, found, then))


def _or_question(
    job: Generator[None, None, OpenedLevel], path: str | None, options: Options
) -> Generator[None, None, Found]:
    stamp = file_stamp(path) if path else None
    try:
        return (yield from job)
    except LevelError as error:
        if not error.readings:
            raise
        return question_from(error, path, options, stamp)


def question_from(
    error: LevelError, path: str | None, options: Options, stamp: tuple[int, int, int] | None
) -> ChooseReading:
    """Each reading keeps the options that select it, so the file is read the same way when it changes."""
    readings = [OpenedLevel.of(reading, path, reading.options, stamp) for reading in error.readings]
    return ChooseReading([each._replace(asked_with=options) for each in readings])


def finish_opening(app: Host, found: Found, then: OnOpened, following: tuple[str, ...] = ()) -> None:
    """Asks the user about anything that the file leaves unclear, says how it was read, and opens the level."""

    def say_how(opened: OpenedLevel) -> None:
        # A note starts in lower case, because in the terminal it follows the file's name.
        note = opened.note[:1].upper() + opened.note[1:]
        if note or opened.warning:
            app.tell(listed(filter(None, [note, opened.warning]), "; "))

    def go_on(opened: OpenedLevel) -> None:
        then(opened._replace(following=following))

    def picked(opened: OpenedLevel) -> None:
        if opened.is_lossy or opened.warning:  # the chooser has already shown everything else in the note
            say_how(opened)
        go_on(opened)

    if isinstance(found, OpenedLevel):
        say_how(found)
        go_on(found)
    elif len(found.readings) == 1 and found.readings[0].needs_ends:
        say_how(found.readings[0])
        app.go(ChooseEnds(found.readings[0]), go_on)
    else:
        app.go(found, picked)


def open_editor(app: Host, opened: OpenedLevel | None, folder: Path | None = None, is_own: bool = False) -> None:
    """Flags and clicked ends last for one game, so a level is edited as its file has it.

    A file in another format may need them to be read at all. It keeps them, and saving over it asks first.
    """

    def edit_saved(saved: OpenedLevel) -> None:
        app.go(Edit(saved, folder, is_own=is_own))
        app.tell(_("The editor shows the file as it is saved, with its own start, exits and moves."))

    if opened and opened.path and opened.is_adjusted and not opened.note:
        open_source(app, opened.path, edit_saved, as_saved(opened.options, unfinished=True))
    else:
        app.go(Edit(opened, folder, is_own=is_own))
