"""A level that has been won: its record, and the panel that says so."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import TYPE_CHECKING

from game.base.task import Task
from game.base.words import cost_text, plural
from game.play.ghost import Ghost
from game.play.progress import Record, stars_for
from game.play.walk import Walk
from game.screens.dialogs import Dialog
from game.screens.subject import Subject
from game.view.panels.dialogs import Form
from game.view.widgets import Action

if TYPE_CHECKING:
    from game.screens.app import App


class Win:
    def __init__(self, app: App, subject: Subject, key: str, walk: Walk, par: Task[float | None]) -> None:
        """Records it at once, and again with the right stars if par is still being worked out."""
        self.app, self._key, self._par = app, key, par
        self._assisted = walk.assisted
        self._record = Record(walk.cost, walk.moves, 1)
        self._old_record = None if subject.is_trial else app.progress.record(key)
        if isinstance(subject.source, int):
            app.progress.reach_stage(subject.source + 1)
        if not (walk.assisted or subject.is_trial):
            self._save()
            if not par.done:
                app.start(self._rest_of_par(), lambda _: self._save())

    @property
    def _stars(self) -> int:
        return stars_for(self._record.cost, self._par.result) if self._par.done and not self._assisted else 0

    def _save(self) -> None:
        self.app.progress.add_record(self._key, self._record._replace(stars=max(1, self._stars)))

    def _rest_of_par(self) -> Generator[None, None, None]:
        while not self._par.work(0):
            yield

    def celebrate(self, ghost: Ghost | None, buttons: Sequence[Action]) -> None:
        (cost, moves, _), par, lines = self._record, self._par.result, []
        if cost != moves:
            lines.append(f"Cost {cost_text(cost)}.")
        if par:
            lines.append("That is par." if cost <= par else f"Par is {cost_text(par)}.")
        if ghost:
            lines.append(f"{ghost.solver} was faster." if ghost.won else f"You beat {ghost.solver}.")
        if self._assisted:
            lines.append("With help, it sets no record.")
        elif old := self._old_record:
            lines.append("A new best." if cost < old.cost else f"Your best is {cost_text(old.cost)}.")
        form = Form(f"Solved in {plural(moves, 'move')}", " ".join(lines), buttons=buttons, stars=self._stars)
        self.app.sound("win")
        self.app.show(Dialog(self.app, form))
