"""Playing a level."""

from __future__ import annotations

from collections.abc import Callable, Generator
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING

from game.base.task import Task
from game.base.words import cost_text
from game.maze.directions import DELTAS, JUMP, NAMES
from game.maze.level import Cell
from game.maze.refusals import Refusal
from game.maze.states import coins_held
from game.maze.tiles import COIN, EXIT, GROUND
from game.play.ghost import Ghost
from game.play.progress import fingerprint
from game.play.walk import Walk
from game.runs.answer import Answer, best_route
from game.screens.board_screen import Glide
from game.screens.dialogs import Menu
from game.screens.keys import REPEAT, Key, Steering
from game.screens.level_screen import LevelScreen
from game.screens.opening import open_next
from game.screens.screen import HURRY
from game.screens.subject import Subject
from game.screens.winning import Win
from game.solvers.registry import SOLVERS
from game.view.board.art import LANES, marker_art
from game.view.board.scene import Scene, thread_sheets
from game.view.chrome import draw_title
from game.view.painter import take
from game.view.panels.inventory import draw_inventory
from game.view.widgets import Action, Ui, draw_message, draw_stats

if TYPE_CHECKING:
    from game.screens.app import App
    from game.screens.entrant import Choice


class PlayScreen(LevelScreen):
    def __init__(self, app: App, subject: Subject, choice: Choice | None = None) -> None:
        super().__init__(app, subject)
        self.choice = choice  # of the auto-solver
        self.ghost_solver: str | None = None
        self._ghost_glide = Glide((0, 0))
        self.level_changed()
        if subject.path:
            app.progress.remember(subject.path)

    def level_changed(self) -> None:
        level = self.subject.level
        self.key = fingerprint(level)
        self.steering = Steering(level.moves == 8)
        self.restart()
        self._par: Task[float | None] = Task(_par(best_route(self.walk.rules_from_here())))

    def restart(self) -> None:
        self.walk = Walk(self.subject.level)
        self.glide = Glide(self.walk.cell)
        self.ghost = Ghost(self.subject.level, self.ghost_solver) if self.ghost_solver else None
        self.hint: int | None = None
        self.message: tuple[str, str] | None = None
        self._hinting: Task[int | None] | None = None
        self._taking_over: Task[None] | None = None
        self._is_laying = True
        self._bound_for: Cell | None = None
        self._pause = 0.0
        self._win: Win | None = None  # until it has been celebrated

    @property
    def par(self) -> float | None:
        return self._par.result

    @property
    def result(self) -> int | str | None:
        return self.walk.moves if self.walk.won else None

    def actions(self) -> list[Action]:
        walk, is_free = self.walk, not self._taking_over
        return [
            Action("Move", ("Arrows",), in_bar=True),
            Action("Move, too", ("WASD",)),
            *[Action("Diagonal: two arrows, or", ("Keypad",))] * self.steering.diagonals,
            Action("Jump", ("space",), partial(self.move, JUMP), in_bar=bool(walk.rules.twins)),
            Action("Auto-solve", ("tab",), self.hand_over, enabled=is_free and not walk.won, in_bar=True),
            Action(
                "Undo",
                ("u", "ctrl+z", "backspace"),
                self.undo,
                "undo",
                enabled=is_free and walk.moves > 0,
                repeats=True,
                in_bar=True,
            ),
            Action(
                "Redo",
                ("y", "ctrl+y", "ctrl+shift+z"),
                self.redo,
                "redo",
                enabled=is_free and walk.can_redo,
                repeats=True,
            ),
            Action("Restart", ("r",), self.restart, in_bar=True),
            Action("Hint", ("h",), self.ask_for_hint, enabled=is_free and not walk.won, in_bar=True),
            Action("Race a ghost", ("g",), self._choose_ghost, on=bool(self.ghost), in_bar=True),
            self.edit_action(),
            Action(
                "Next level",
                ("n",),
                partial(open_next, self.app, self.subject),
                enabled=self._has_next,
                in_bar=self._has_next,
            ),
            self.follow_action(),
            *self.view_actions(),
        ]

    @property
    def _has_next(self) -> bool:
        return bool(self.subject.following) or isinstance(self.subject.source, int)

    def key_down(self, key: Key) -> bool:
        is_move = key.is_plain and key.direction is not None
        self._bound_for = None
        for direction in self.steering.press(key) if is_move else self.steering.flush():
            self.move(direction)
        return is_move

    def key_up(self, key: Key) -> None:
        for direction in self.steering.release(key):
            self.move(direction)

    def let_go(self) -> None:
        super().let_go()
        self.steering.let_go()
        self._bound_for = None

    def clicked(self, cell: Cell) -> None:
        """A click on the agent or on its portal's twin jumps. Any other walks straight towards the cell."""
        walk = self.walk
        if cell == walk.cell or walk.is_jump_to(cell):
            self.move(JUMP)
        else:
            self._bound_for, self._pause = cell, 0

    def _walk_towards(self, cell: Cell) -> None:
        down, right = cell[0] - self.walk.cell[0], cell[1] - self.walk.cell[1]
        if not (self.steering.diagonals and abs(down) == abs(right)):
            down, right = (down, 0) if abs(down) >= abs(right) else (0, right)
        length, before = max(abs(down), abs(right)), self.walk.moves
        if length:
            self.move(DELTAS.index((down // length, right // length)))
        if length <= 1 or self.walk.moves == before:
            self._bound_for = None

    def move(self, direction: int) -> None:
        walk = self.walk
        if walk.won or self._taking_over:
            return
        held = walk.held
        if blocker := self._changing(partial(walk.move, direction)):
            if blocker.advice:
                self.message = blocker.advice, ""
            if not self.steering.is_repeating:
                self.app.sound("bump")
        elif walk.held != held:
            self.app.sound("coin" if walk.rules.tile(walk.state) == COIN else "key")
        else:
            self.app.sound("jump" if direction == JUMP else "step" if self._is_laying else "rewind")

    def undo(self) -> None:
        self._changing(self.walk.undo)
        self.app.sound("rewind")

    def redo(self) -> None:
        self._changing(self.walk.redo)

    def _changing(self, change: Callable[[], Refusal | None]) -> Refusal | None:
        walk, length, before = self.walk, len(self.walk.thread.states), self.walk.changes
        refusal = change()
        if walk.changes != before:
            self.hint = self._hinting = self.message = None
            self._is_laying, self.follows = len(walk.thread.states) > length, True
            self.glide.head_for(walk.cell, self.app.is_calm)
            if walk.rules.tile(walk.state) == EXIT and not walk.won:
                left = len(walk.rules.coins) - coins_held(walk.held)
                self.message = f"The exit opens once you hold every coin: {left} to go.", ""
            self._note_win()
        return refusal

    def ask_for_hint(self) -> None:
        self.walk.assisted = True
        self._hinting, self.message = Task(self.walk.hint()), ("Thinking…", "")

    def hand_over(self) -> None:
        from game.screens.watch import WatchScreen

        self.walk.assisted = True
        self.app.push(WatchScreen(self.app, self.subject, self.choice, player=self))

    def take_over(self, job: Generator[None, None, None]) -> None:
        """Walk to where the auto-solver had got to."""
        self.walk.assisted = True
        self.hint = self._hinting = self.message = None
        self._taking_over = Task(job)
        self._go_on_taking_over(perf_counter() + 0.005)

    def _go_on_taking_over(self, deadline: float) -> None:
        if self._taking_over and self._taking_over.work(deadline):
            self._taking_over = None
            self._note_win()
        self.glide = Glide(self.walk.cell)

    def _choose_ghost(self) -> None:
        def choose(solver: str | None) -> None:
            self.ghost_solver = solver
            self.restart()
            self.message = (f"{solver} sets off when you do.", "") if solver else None

        items = [
            Action(name or "no ghost", run=partial(choose, name), on=name == self.ghost_solver)
            for name in (None, *SOLVERS)
        ]
        self.app.show(Menu(self.app, self.camera.rect.topleft, items))

    def update(self, seconds: float, deadline: float) -> bool:
        changed = self.update_level(seconds)
        before = self.walk.changes, self.message
        for direction in self.steering.update(seconds):
            self.move(direction)
        self._pause -= seconds
        if self._bound_for and self._pause <= 0:
            self._pause = REPEAT
            self._walk_towards(self._bound_for)
        if self._taking_over:
            self._go_on_taking_over(deadline + HURRY)
        elif self._hinting and self._hinting.work(deadline):
            self.hint, self._hinting = self._hinting.result, None
            self.message = _hint_text(self.hint)
        elif not self._hinting and not self._par.done:
            changed |= self._par.work(deadline)
        changed |= self._update_ghost(seconds, deadline) | self.glide.update(seconds)
        if self._win and not self.glide.is_moving:
            self._win.celebrate(self.ghost, self._after_win())
            self._win = None
        self.focus = [self.glide.place]
        return self.update_view(seconds) or changed or before != (self.walk.changes, self.message)

    def _update_ghost(self, seconds: float, deadline: float) -> bool:
        ghost = self.ghost
        if not ghost:
            return False
        if (self.walk.moves or ghost.moves) and not self.walk.won and not ghost.finished:
            ghost.update(seconds, deadline)
            if ghost.finished:
                self.message = (
                    f"{ghost.solver} got there first." if ghost.won else f"{ghost.solver} found no route.",
                    "bad",
                )
        moved = ghost.cell != self._ghost_glide.cell
        self._ghost_glide.head_for(ghost.cell, self.app.is_calm)
        return self._ghost_glide.update(seconds) or moved

    def _note_win(self) -> None:
        self._win = Win(self.app, self.subject, self.key, self.walk, self._par) if self.walk.won else None

    def _after_win(self) -> list[Action]:
        onward = [Action("Next level", ("n",), partial(open_next, self.app, self.subject))] * self._has_next
        leave = Action("Back to the editor" if self.subject.is_trial else "Levels", run=self.leave)
        return [*onward, leave, Action("Again", ("r",), self.restart)]

    def draw(self, ui: Ui) -> None:
        painter, walk, level = ui.painter, self.walk, self.subject.level
        header, body = self.draw_frame(ui)
        has_costs = level.moves == 8 or any(tile in level.kinds for tile in GROUND[1:])
        record = None if self.subject.is_trial else self.app.progress.record(self.key)
        stats = [("moves", f"{walk.moves:,}"), *[("cost", cost_text(walk.cost))] * has_costs]
        stats.append(("par", cost_text(self.par) if self.par else "–" if self._par.done else "…"))
        draw_stats(painter, header, stats + ([("best", cost_text(record.cost))] if record else []))
        draw_title(painter, header, self.subject.title, f"by {level.author}" * bool(level.author))
        row = take(body, "bottom", painter.px(44), painter.px(8))
        buttons = take(row, "right", painter.px(5 * 40 - 6), painter.px(8)).inflate(0, -painter.px(10))
        ui.buttons(buttons, [action for action in self.actions() if action.icon][:5])
        draw_inventory(painter, row, walk.rules, walk.held)
        draw_message(painter, row, *(self.message or (level.hint or "Find your way to the exit, E.", "")))
        self.draw_board(ui, body, self._scene(ui), rulers=False)
        self.draw_file_error(ui)

    def _scene(self, ui: Ui) -> Scene:
        theme, walk = ui.painter.theme, self.walk
        scene = Scene(
            walk.rules.level, (walk, walk.changes), thread_sheets(theme, walk.thread), rules=walk.rules, held=walk.held
        )
        scene.lane, scene.outline = (len(scene.sheets) - 1) % len(LANES), walk.thread.states
        scene.fog = 0 if walk.won else self.subject.level.fog
        self.glide.dress(scene, self._is_laying)
        if self.ghost and self._ghost_glide.place != scene.agent:
            scene.markers.append((self._ghost_glide.place, marker_art(theme, "ghost")))
        if self.hint is not None:
            scene.markers.append((walk.cell, marker_art(theme, "hint", self.hint)))
        return scene


def _par(search: Generator[None, None, Answer]) -> Generator[None, None, float | None]:
    return (yield from search).cost


def _hint_text(direction: int | None) -> tuple[str, str]:
    if direction is None:
        return "No good move is left: there is no route from here.", "bad"
    return "Jump: press Space." if direction == JUMP else f"Go {NAMES[direction]}.", "good"
