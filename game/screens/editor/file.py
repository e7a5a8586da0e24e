"""The editor's file: saving, asking before anything is lost, and the draft."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.base.errors import ClewError
from game.edit.document import Document
from game.edit.saving import Draft, SaveTarget, free_path, is_picture_or_program
from game.formats.level_files import is_bundled, short_name
from game.screens.core.opened_level import OpenedLevel
from game.screens.core.screen import Host
from game.screens.dialogs.browser import Browser
from game.screens.dialogs.panels import ask, cancel_button
from game.text import _
from game.view.widgets import Action

AfterSaving = Callable[[], object] | None
CELLS_A_SECOND = 2_000_000  # limits how often a draft is written, so a large level's draft is written less often


class EditorFile:
    def __init__(self, app: Host, document: Document, opened: OpenedLevel | None, folder: Path | None) -> None:
        self.app, self.document = app, document
        self.folder = folder or app.home / "levels"
        self.target: SaveTarget | None = None
        self.name = short_name(opened.path) if opened and opened.path else ""
        self.draft = Draft.new(app.home)
        # A pasted or piped level exists nowhere else, so it starts out unsaved.
        self.saved_revision = -1 if opened and opened.source is None else 0
        # The level as it was opened or last saved, which is the version that can be played for stars.
        self.saved_level = document.level
        self._drafted = 0 if self.saved_revision == 0 else -1
        self._waited = 60.0
        if opened and opened.path and not is_bundled(opened.path):
            path = Path(opened.path)
            # The file holds more than this level, so Save acts as Save as.
            if is_picture_or_program(path) or opened.options.maze:
                self.folder = folder or path.parent
            else:
                self.target = SaveTarget(path, opened.stamp, bool(opened.note), opened.is_lossy)

    @property
    def is_unsaved(self) -> bool:
        return self.document.revision != self.saved_revision

    def recover(self, draft: Draft, target: SaveTarget | None) -> None:
        self.draft, self.target, self.saved_revision, self._drafted = draft, target, -1, self.document.revision
        self.name = short_name(str(target.path)) if target else ""

    def update_in_background(self, seconds: float) -> None:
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

    def save(self, then: AfterSaving = None) -> None:
        if self.target:
            self._save_to(self.target, then)
        else:
            self.save_as(then)

    def save_as(self, then: AfterSaving = None) -> None:
        folder = self.target.path.parent if self.target else self.folder
        name = free_path(folder, self.name or self.document.level.title).name
        self.app.show(Browser(self.app, folder, lambda path: self._save_to(SaveTarget(path), then), name))

    def _save_to(self, target: SaveTarget, then: AfterSaving) -> None:
        if objection := target.objection():
            replace = Action("replace", _("Replace it"), run=partial(self._write, target, then))
            ask(
                self.app,
                _("Replace the file?"),
                objection,
                Action("save_as", _("Save as…"), run=partial(self.save_as, then)),
                replace,
                cancel_button(),
            )
        else:
            self._write(target, then)

    def _write(self, target: SaveTarget, then: AfterSaving) -> None:
        try:
            target.save(self.document.level)
        except ClewError as error:
            text = _("{error}\nThe old file and your edits are both whole.", error=error)
            ask(
                self.app,
                _("Not saved"),
                text,
                Action("save_as", _("Save as…"), run=partial(self.save_as, then)),
                cancel_button(),
            )
            return
        self.target, self.name, self.saved_level = target, short_name(str(target.path)), self.document.level
        self.saved_revision = self._drafted = self.document.revision
        self.draft.discard()
        self.app.tell(_("Saved {path}", path=target.path))
        if then:
            then()

    def ask_to_close(self, then: Callable[[], object]) -> None:
        def discard() -> None:
            self.saved_revision = self._drafted = self.document.revision
            self.draft.discard()
            then()

        if self.is_unsaved:
            save = Action("save", _("Save"), ("s",), partial(self.save, then))
            ask(
                self.app,
                _("Save your changes?"),
                _("The level has changes that are not saved."),
                save,
                Action("discard", _("Discard"), ("d",), discard),
                cancel_button(),
            )
        else:
            then()

    def close(self) -> None:
        """If the editor closes with unsaved work that the user did not discard, the draft stays for the next start."""
        self.update_draft()
        self.draft.release()
