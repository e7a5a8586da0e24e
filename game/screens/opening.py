"""Every way that a level gets into the window ends here."""

from __future__ import annotations

from collections.abc import Callable, Generator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from game.base.errors import ClewError
from game.base.files import file_stamp
from game.base.task import in_thread
from game.formats.reader import read_text
from game.formats.source import LevelError, Options
from game.screens.dialogs import clipboard_text, wait_for
from game.screens.subject import Source, Subject, as_saved, load

if TYPE_CHECKING:
    from game.screens.app import App

Then = Callable[[Subject], object]


def open_source(
    app: App, source: Source, then: Then, options: Options | None = None, following: tuple[str, ...] = ()
) -> None:
    path = source if isinstance(source, str) else None
    job = _allowing_no_ends(load(source, options), path, options or Options())
    wait_for(app, "Reading…", job, lambda subject: use(app, replace(subject, following=following), then))


def open_clipboard(app: App, then: Then, options: Options | None = None) -> None:
    text, options = clipboard_text(), options or Options()
    if not text.strip():
        raise ClewError("There is no text on the clipboard.")
    job = in_thread(lambda: Subject.of(read_text(text, "clipboard", options), None, options, None), wait=0.05)
    wait_for(app, "Reading…", _allowing_no_ends(job, None, options), lambda subject: use(app, subject, then))


def _allowing_no_ends(
    job: Generator[None, None, Subject], path: str | None, options: Options
) -> Generator[None, None, Subject]:
    try:
        return (yield from job)
    except LevelError as error:
        if not error.without_ends:
            raise
        return Subject.of(error.without_ends, path, options, file_stamp(path) if path else None)


def use(app: App, subject: Subject, then: Then) -> None:
    """Say how it was read, ask for its ends if it needs them, and go on."""
    if subject.note:
        app.tell(subject.note[0].upper() + subject.note[1:])
    if subject.options.unfinished or (b"S" in subject.level.kinds and b"E" in subject.level.kinds):
        then(subject)
    else:
        from game.screens.ends import EndsScreen

        app.push(EndsScreen(app, subject, then))


def open_editor(app: App, subject: Subject | None, folder: Path | None = None) -> None:
    """Flags and clicked ends last for one game, so a level is edited as its file has it.

    A file in another format may need them to be read at all. It keeps them, and saving over it asks first.
    """
    from game.screens.editor import EditorScreen

    def edit_saved(saved: Subject) -> None:
        app.push(EditorScreen(app, saved, folder))
        app.tell("The editor shows the file as it is saved, with its own start, exits and moves.")

    if subject and subject.path and subject.is_adjusted and not subject.note:
        open_source(app, subject.path, edit_saved, as_saved(subject.options, unfinished=True))
    else:
        app.push(EditorScreen(app, subject, folder))


def open_next(app: App, subject: Subject) -> None:
    """Play the next level in place of this one."""
    from game.screens.play import PlayScreen

    def play(opened: Subject) -> None:
        app.replace(PlayScreen(app, opened))

    if isinstance(subject.source, int):
        open_source(app, subject.source + 1, play)
    elif subject.following:
        open_source(app, subject.following[0], play, as_saved(subject.options), subject.following[1:])
