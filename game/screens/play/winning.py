"""A level that has been won: its record, and the panel that says so."""

from collections.abc import Generator, Sequence

from game.base.task import Task
from game.base.words import cost_text
from game.play.ghost import Ghost
from game.play.progress import Record, stars_for
from game.play.walk import Walk
from game.screens.core.opened_level import OpenedLevel
from game.screens.core.screen import Host
from game.screens.dialogs.panels import Dialog
from game.text import _, ngettext
from game.view.panels.dialogs import Form
from game.view.widgets import Action


class Win:
    def __init__(self, app: Host, opened: OpenedLevel, key: str, walk: Walk, par: Task[float | None]) -> None:
        """Records it at once, and again with the right stars if par is still being worked out."""
        self.app, self._key, self._par = app, key, par
        self._assisted = walk.assisted
        self._record = Record(walk.cost, walk.moves, 1)
        self._old_record = None if opened.is_trial else app.progress.record(key)
        if isinstance(opened.source, int):
            app.progress.reach_stage(opened.source + 1)
        if not (walk.assisted or opened.is_trial):
            self._save()
            if not par.done:
                app.start(self._rest_of_par(), lambda _result: self._save())

    @property
    def _stars(self) -> int:
        return stars_for(self._record.cost, self._par.result) if self._par.done and not self._assisted else 0

    def _save(self) -> None:
        self.app.progress.add_record(self._key, self._record._replace(stars=max(1, self._stars)))

    def _rest_of_par(self) -> Generator[None, None, None]:
        while not self._par.work(0):
            yield

    def celebrate(self, ghost: Ghost | None, buttons: Sequence[Action]) -> None:
        cost, moves, par, lines = self._record.cost, self._record.moves, self._par.result, []
        if cost != moves:
            lines.append(_("Cost {cost}.", cost=cost_text(cost)))
        if par:
            lines.append(_("That is par.") if cost <= par else _("Par is {par}.", par=cost_text(par)))
        if ghost and ghost.won:
            lines.append(_("{solver} was faster.", solver=ghost.solver))
        elif ghost:
            lines.append(_("You beat {solver}.", solver=ghost.solver))
        if self._assisted:
            lines.append(_("With help, it sets no record."))
        elif old := self._old_record:
            lines.append(_("A new best.") if cost < old.cost else _("Your best is {cost}.", cost=cost_text(old.cost)))
        title = ngettext("Solved in {count:,} move", "Solved in {count:,} moves", moves)
        form = Form(title, " ".join(lines), buttons=buttons, stars=self._stars)
        self.app.sound("win")
        self.app.show(Dialog(self.app, form))
