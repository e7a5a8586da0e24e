"""The editor's file: saving, asking before anything is lost, and the draft."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.base.errors import ClewError
from game.edit.document import Document
from game.edit.saving import Draft, Target, free_path
from game.formats.library import is_bundled, short_name
from game.screens.browser import Browser
from game.screens.dialogs import CANCEL, ask
from game.screens.subject import Subject
from game.view.widgets import Action

if TYPE_CHECKING:
    from game.screens.app import App

Then = Callable[[], object] | None
CELLS_A_SECOND = 2_000_000  # a large level is drafted less often


class EditorFile:
    def __init__(self, app: App, document: Document, subject: Subject | None, folder: Path | None) -> None:
        self.app, self.document = app, document
        self.folder = folder or app.home / "levels"
        self.target: Target | None = None
        self.name = short_name(subject.path) if subject and subject.path else ""
        self.draft = Draft.new(app.home)
        # A pasted or piped level exists nowhere else, so it starts out unsaved.
        self.saved_revision = -1 if subject and subject.source is None else 0
        self._drafted = 0 if self.saved_revision == 0 else -1
        self._waited = 60.0
        if subject and subject.path and not is_bundled(subject.path):
            self.target = Target(Path(subject.path), subject.stamp, foreign=bool(subject.note))

    @property
    def is_unsaved(self) -> bool:
        return self.document.revision != self.saved_revision

    def recover(self, draft: Draft, target: Target | None) -> None:
        self.draft, self.target, self.saved_revision, self._drafted = draft, target, -1, self.document.revision
        self.name = short_name(str(target.path)) if target else ""

    def look_after(self, seconds: float) -> None:
        self._waited += seconds
        if self._waited * CELLS_A_SECOND > len(self.document.tiles) and not self.draft.is_writing:
            self.update_draft()
        if self.draft.failure:
            self.app.tell(self.draft.failure)
            self.draft.failure = ""

    def update_draft(self) -> None:
        if self._drafted != self.document.revision:
            self._drafted, self._waited = self.document.revision, 0.0
            if self.is_unsaved:
                self.draft.keep(self.document.level, self.target)
            else:
                self.draft.discard()

    def save(self, then: Then = None) -> None:
        if self.target:
            self._save_to(self.target, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = None) -> None:
        folder = self.target.path.parent if self.target else self.folder
        name = free_path(folder, self.name or self.document.level.title).name
        self.app.show(Browser(self.app, folder, lambda path: self._save_to(Target(path), then), name))

    def _save_to(self, target: Target, then: Then) -> None:
        if objection := target.objection():
            replace = Action("Replace it", run=partial(self._write, target, then))
            ask(
                self.app,
                "Replace the file?",
                objection,
                Action("Save as…", run=partial(self.save_as, then)),
                replace,
                CANCEL,
            )
        else:
            self._write(target, then)

    def _write(self, target: Target, then: Then) -> None:
        try:
            target.save(self.document.level)
        except ClewError as error:
            text = f"{error}\nThe old file and your edits are both whole."
            ask(self.app, "Not saved", text, Action("Save as…", run=partial(self.save_as, then)), CANCEL)
            return
        self.target, self.name = target, short_name(str(target.path))
        self.saved_revision = self._drafted = self.document.revision
        self.draft.discard()
        self.app.tell(f"Saved {target.path}")
        if then:
            then()

    def ask_to_close(self, then: Callable[[], object]) -> None:
        def discard() -> None:
            self.saved_revision = self._drafted = self.document.revision
            self.draft.discard()
            then()

        if self.is_unsaved:
            save = Action("Save", ("s",), partial(self.save, then))
            ask(
                self.app,
                "Save your changes?",
                "The level has changes that are not saved.",
                save,
                Action("Discard", ("d",), discard),
                CANCEL,
            )
        else:
            then()

    def close(self) -> None:
        """If that was not by the user's choice, the draft stays for the next start."""
        self.update_draft()
        self.draft.release()
