"""A level that has been won: its record, and the panel that says so."""

from collections.abc import Generator, Sequence

from game.base.task import Task
from game.base.words import cost_text
from game.edit.block import Box
from game.maze.level import Cell
from game.play.ghost import Ghost
from game.play.progress import Record, stars_for
from game.play.walk import Walk
from game.screens.core.opened_level import OpenedLevel
from game.screens.core.screen import Host
from game.screens.dialogs.panels import Dialog
from game.screens.parts.onward import reach_next_stage
from game.text import _, listed, ngettext
from game.view.board.camera import Camera
from game.view.panels.dialogs import DialogForm
from game.view.panels.win_card import draw_win_card
from game.view.widgets import Action, Ui

STAR_TIME = 0.26  # seconds for each star to land


class Win:
    def __init__(self, app: Host, opened: OpenedLevel, key: str, walk: Walk, par: Task[float | None]) -> None:
        """Records the win at once, and again with the right stars if par is still being worked out."""
        self.app, self._key, self._par = app, key, par
        self._assisted, self._cell = walk.assisted, walk.cell
        self._record = Record(walk.cost, walk.moves, 1)
        self._old_record = None if opened.is_trial else app.progress.record(key)
        reach_next_stage(app.progress, opened)
        if walk.assisted and not opened.is_trial:
            app.progress.add_finish(key)
        elif not opened.is_trial:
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

    def celebrate(self, ghost: Ghost | None, buttons: Sequence[Action], camera: Camera) -> None:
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
            lines.append(_("With help, it counts as finished, but has no stars and sets no record."))
        elif old := self._old_record:
            lines.append(_("A new best.") if cost < old.cost else _("Your best is {cost}.", cost=cost_text(old.cost)))
        title = ngettext("Solved in {count:,} move", "Solved in {count:,} moves", moves)
        form = DialogForm(title, listed(lines, " "), buttons=buttons, stars=self._stars)
        self.app.sound("win")
        self.app.show(WinCard(self.app, form, camera, self._cell))


class WinCard(Dialog):
    """Its stars land one by one, and its buttons work from the start."""

    dims = False

    def __init__(self, app: Host, form: DialogForm, camera: Camera, ball: Cell) -> None:
        super().__init__(app, form)
        self._camera, self._ball = camera, ball
        self._stars = form.stars or 0
        self.landed: float = self._stars if app.is_calm else -1  # a fraction is a star on its way

    def update(self, seconds: float, deadline: float) -> bool:
        before, self.landed = self.landed, min(self._stars, self.landed + seconds / STAR_TIME)
        if int(self.landed) > max(0, int(before)):
            self.app.sound(f"star-{int(self.landed)}")
        return self.landed != before

    def draw(self, ui: Ui) -> None:
        ball = self._camera.pixels(Box(*self._ball, 1, 1))
        draw_win_card(ui, self.form, self.focus, self.landed, ball, self._camera)
