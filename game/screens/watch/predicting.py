"""Predicting a run: it goes on only when the user has guessed its next step."""

from functools import partial

from game.maze.directions import DELTAS, JUMP, WAIT
from game.maze.level import Cell
from game.maze.refusals import Refusal
from game.play.quiz import Quiz
from game.runs.reasons import has_queue
from game.runs.run import Run
from game.screens.core.commands import move_commands
from game.screens.core.keys import Key
from game.screens.core.screen import Host
from game.screens.parts.playback import Playback
from game.screens.parts.steering import Steering
from game.solvers.storage.marks import RUNNING
from game.text import _, ngettext, pgettext, qgettext
from game.view import key_names
from game.view.widgets import Action


class Predicting:
    def __init__(self, app: Host, playback: Playback, run: Run) -> None:
        self.app, self.playback, self.run = app, playback, run
        self.quiz = Quiz()
        self.steering = Steering(run.plan.rules.diagonals, repeats=False)
        self.wrong: tuple[str, Cell | None] | None = None  # why the last guess was wrong, and the cell that it named
        playback.seek(1 if run.at_end else max(1, playback.step))

    def actions(self) -> list[Action]:
        rules, is_queue = self.run.plan.rules, has_queue(self.run.search)
        push, pop = qgettext(is_queue, "Push"), qgettext(is_queue, "Pop")
        wait_keys = ("shift+space",) if rules.twins else ("space", "shift+space")
        wait = Action("push_wait", _("Wait"), wait_keys, partial(self._guess_way, WAIT), in_bar=True)
        jump = Action("push_twin", qgettext(is_queue, "Push the twin"), ("space",), self._guess_jump, in_bar=True)
        return [
            Action("push", push, key_caption=pgettext("key", "Arrows"), in_bar=True),
            Action("pop", pop, ("backspace", "delete", "x"), partial(self.guess, False, None), in_bar=True),
            *([jump] if rules.twins else []),
            *([wait] if rules.has_minotaur else []),
            Action("restart", _("Start again"), ("home", "ctrl+left"), self.playback.rewind, in_bar=True),
            *move_commands(self._guess_way, self.steering.diagonals),
        ]

    def guess(self, push: bool, cell: Cell | None) -> None:
        run = self.run
        run.go(run.target)
        if run.search.status == RUNNING and not run.at_end:
            reason = self.quiz.answer(run.search, push, cell)
            self.wrong = (reason, cell) if reason else None
            self.app.sound("fail" if reason else "step" if push else "rewind")
            if not reason:
                self.playback.step_by(1)

    def _guess_way(self, direction: int) -> None:
        self.run.go(self.run.target)
        rules, current = self.run.search.rules, self.run.search.current
        (row, col), move = rules.cell(current), rules.attempt(current, direction)
        if not isinstance(move, Refusal):
            self.guess(True, rules.cell(move.state))
        elif direction < JUMP:
            self.guess(True, (row + DELTAS[direction][0], col + DELTAS[direction][1]))
        elif direction == WAIT:
            self.guess(True, (row, col))
        elif twin := rules.twins.get(rules.spot_of(current)):
            self.guess(True, rules.cell_at(twin))

    def _guess_jump(self) -> None:
        """Guesses a jump. As in play, the same key means wait if there is no portal here and there is a Minotaur."""
        self.run.go(self.run.target)
        rules, current = self.run.search.rules, self.run.search.current
        self._guess_way(WAIT if rules.has_minotaur and rules.spot_of(current) not in rules.twins else JUMP)

    def key_down(self, key: Key) -> bool:
        is_push = key.chord == key.name and key.direction is not None
        for direction in self.steering.press(key) if is_push else self.steering.flush():
            self._guess_way(direction)
        return is_push

    def key_up(self, key: Key) -> None:
        for direction in self.steering.release(key):
            self._guess_way(direction)

    def clicked(self, cell: Cell) -> None:
        """A click on the top of the stack pops it."""
        search = self.run.search
        if cell in search.rules.level:
            is_pop = cell == search.rules.cell(search.current)
            self.guess(not is_pop, None if is_pop else cell)

    def update(self, seconds: float) -> bool:
        """True if a guess was made."""
        directions = self.steering.update(seconds)
        for direction in directions:
            self._guess_way(direction)
        return bool(directions)

    def caption(self, text: str, tone: str) -> tuple[str, str]:
        """The caption to show in place of the run's own."""
        if self.wrong:
            return _("Not that: {reason}.", reason=self.wrong[0]), "bad"
        if self.run.at_end:
            score = ngettext(
                "You predicted {right} of {count:,} step at the first try.",
                "You predicted {right} of {count:,} steps at the first try.",
                self.quiz.asked,
                right=self.quiz.right,
            )
            return f"{text} {score}", tone
        if self.quiz.asked:
            return _("{caption} What comes next?", caption=text), ""
        key = pgettext("key", "Delete") if key_names.IS_MAC else pgettext("key", "Backspace")
        return qgettext(
            has_queue(self.run.search), "What comes next? An arrow or a click pushes; {key} pops.", key=key
        ), ""
