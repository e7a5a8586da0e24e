"""Playing a level."""

from collections.abc import Callable, Generator
from copy import deepcopy
from functools import partial
from time import perf_counter

from game.base.task import Task
from game.base.words import cost_text
from game.maze.directions import DELTAS, JUMP, NAMES
from game.maze.level import Cell
from game.maze.refusals import Refusal
from game.maze.states import coins_held
from game.maze.tiles import COIN, EXIT
from game.play.ghost import Ghost
from game.play.progress import fingerprint
from game.play.walk import Walk
from game.runs.answer import Answer, best_route, route_of
from game.screens.core.commands import move_commands
from game.screens.core.keys import Key
from game.screens.core.requests import Handover, Play, Watch, Watched
from game.screens.core.screen import HURRY, Host, Screen
from game.screens.dialogs.panels import Menu
from game.screens.parts.frame import back_action, draw_screen_frame, title_for
from game.screens.parts.glide import Glide
from game.screens.parts.level_source import LevelSource
from game.screens.parts.opening import open_next
from game.screens.parts.steering import REPEAT, Steering
from game.screens.parts.viewport import Viewport
from game.screens.play.winning import Win
from game.solvers.registry import SOLVERS
from game.solvers.search import Search
from game.text import _
from game.view.board.art import LANES, marker_art
from game.view.board.scene import Scene, thread_sheets
from game.view.chrome import draw_title
from game.view.painter import take
from game.view.panels.inventory import draw_inventory
from game.view.widgets import Action, Ui, draw_message, draw_stats, named


class PlayScreen(Screen):
    def __init__(self, app: Host, request: Play) -> None:
        self.viewport = Viewport(app, on_click=self.clicked)
        super().__init__(app, self.viewport)
        self.source = LevelSource(app, request.opened, self._begin_level)
        self.choice = request.choice  # of the auto-solver
        self.ghost_solver: str | None = None
        self._ghost_glide = Glide((0, 0))
        self._begin_level()
        if request.opened.path:
            app.progress.remember(request.opened.path)
        if request.takeover:
            self._take_over(request.takeover.search)

    def _begin_level(self) -> None:
        level = self.source.level
        self.key = fingerprint(level)
        self.steering = Steering(level.moves == 8)
        self.restart()
        self._par: Task[float | None] = Task(_par(best_route(self.walk.rules_from_here())))

    def restart(self) -> None:
        self.walk = Walk(self.source.level)
        self.glide = Glide(self.walk.cell)
        self.ghost = Ghost(self.source.level, self.ghost_solver) if self.ghost_solver else None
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
    def window_title(self) -> str:
        return title_for(self.source.opened.title, self.walk.moves if self.walk.won else None)

    def actions(self) -> list[Action]:
        walk, is_free = self.walk, not self._taking_over
        return [
            Action("move", _("Move"), key_caption=_("Arrows"), in_bar=True),
            Action("move_wasd", _("Move, too"), key_caption="WASD"),
            *[Action("move_diagonally", _("Diagonal: two arrows, or"), key_caption=_("Keypad"))]
            * self.steering.diagonals,
            Action("jump", _("Jump"), ("space",), partial(self.move, JUMP), in_bar=bool(walk.rules.twins)),
            Action(
                "auto_solve", _("Auto-solve"), ("tab",), self.hand_over, enabled=is_free and not walk.won, in_bar=True
            ),
            Action(
                "undo",
                _("Undo"),
                ("u", "ctrl+z", "backspace"),
                self.undo,
                "undo",
                enabled=is_free and walk.moves > 0,
                repeats=True,
                in_bar=True,
            ),
            Action(
                "redo",
                _("Redo"),
                ("y", "ctrl+y", "ctrl+shift+z"),
                self.redo,
                "redo",
                enabled=is_free and walk.can_redo,
                repeats=True,
            ),
            Action("restart", _("Restart"), ("r",), self.restart, in_bar=True),
            Action("hint", _("Hint"), ("h",), self.ask_for_hint, enabled=is_free and not walk.won, in_bar=True),
            Action("ghost", _("Race a ghost"), ("g",), self._choose_ghost, on=bool(self.ghost), in_bar=True),
            self.source.edit_action(),
            Action(
                "next_level",
                _("Next level"),
                ("n",),
                partial(open_next, self.app, self.source.opened),
                enabled=self._has_next,
                in_bar=self._has_next,
            ),
            *move_commands(self.move, self.steering.diagonals),
            self.viewport.follow_action(),
            *self.viewport.actions(),
            back_action(self.app.leave),
        ]

    @property
    def _has_next(self) -> bool:
        return bool(self.source.opened.following) or isinstance(self.source.opened.source, int)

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
        if refusal := self._changing(partial(walk.move, direction)):
            if refusal.advice:
                self.message = refusal.advice, ""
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
            self._is_laying, self.viewport.follows = len(walk.thread.states) > length, True
            self.glide.head_for(walk.cell, self.app.is_calm)
            if walk.rules.tile(walk.state) == EXIT and not walk.won:
                left = len(walk.rules.coins) - coins_held(walk.held)
                self.message = _("The exit opens once you hold every coin: {left} to go.", left=left), ""
            self._note_win()
        return refusal

    def ask_for_hint(self) -> None:
        self.walk.assisted = True
        self._hinting, self.message = Task(self.walk.hint()), (_("Thinking…"), "")

    def hand_over(self) -> None:
        self.walk.assisted = True
        handover = Handover(self.walk.rules, self.walk.state, deepcopy(self.viewport.camera))
        self.app.go(Watch(self.source.opened, self.choice, handover=handover), self._watched)

    def _watched(self, watched: Watched) -> None:
        self.choice, self.viewport.camera = watched.choice, watched.camera
        if not (takeover := watched.takeover):
            return
        if takeover.opened.level is self.source.level:
            self._take_over(takeover.search)
        else:  # the file changed meanwhile
            self.app.go(Play(takeover.opened, self.choice, takeover), replace=True)

    def _take_over(self, search: Search) -> None:
        """Walk to where the auto-solver had got to."""
        walk = self.walk

        def walk_there() -> Generator[None, None, None]:
            yield from walk.take_over(search.rules, (yield from route_of(search)))

        if search.steps <= 1:
            return
        self.walk.assisted = True
        self.hint = self._hinting = self.message = None
        self._taking_over = Task(walk_there())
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
            self.message = (_("{solver} sets off when you do.", solver=solver), "") if solver else None

        items = [
            Action(name or "no_ghost", name or _("no ghost"), run=partial(choose, name), on=name == self.ghost_solver)
            for name in (None, *SOLVERS)
        ]
        self.app.show(Menu(self.app, self.viewport.camera.rect.topleft, items))

    def update(self, seconds: float, deadline: float) -> bool:
        changed = self.source.update(seconds)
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
        self.viewport.focus = [self.glide.place]
        return self.viewport.update(seconds) or changed or before != (self.walk.changes, self.message)

    def _update_ghost(self, seconds: float, deadline: float) -> bool:
        ghost = self.ghost
        if not ghost:
            return False
        if (self.walk.moves or ghost.moves) and not self.walk.won and not ghost.finished:
            ghost.update(seconds, deadline)
            if ghost.finished:
                self.message = (
                    _("{solver} got there first.", solver=ghost.solver)
                    if ghost.won
                    else _("{solver} found no route.", solver=ghost.solver),
                    "bad",
                )
        moved = ghost.cell != self._ghost_glide.cell
        self._ghost_glide.head_for(ghost.cell, self.app.is_calm)
        return self._ghost_glide.update(seconds) or moved

    def _note_win(self) -> None:
        self._win = Win(self.app, self.source.opened, self.key, self.walk, self._par) if self.walk.won else None

    def _after_win(self) -> list[Action]:
        onward = [
            Action("next_level", _("Next level"), ("n",), partial(open_next, self.app, self.source.opened))
        ] * self._has_next
        leave = Action(
            "leave", _("Back to the editor") if self.source.opened.is_trial else _("Levels"), run=self.app.leave
        )
        return [*onward, leave, Action("restart", _("Again"), ("r",), self.restart)]

    def draw(self, ui: Ui) -> None:
        painter, walk, level = ui.painter, self.walk, self.source.level
        header, body = draw_screen_frame(ui, self.app, self.actions())
        record = None if self.source.opened.is_trial else self.app.progress.record(self.key)
        stats = [(_("moves"), f"{walk.moves:,}"), *[(_("cost"), cost_text(walk.cost))] * walk.rules.costs_vary]
        stats.append((_("par"), cost_text(self.par) if self.par else "–" if self._par.done else "…"))
        draw_stats(painter, header, stats + ([(_("best"), cost_text(record.cost))] if record else []))
        draw_title(
            painter, header, self.source.opened.title, _("by {author}", author=level.author) if level.author else ""
        )
        row = take(body, "bottom", painter.px(44), painter.px(8))
        buttons = take(row, "right", painter.px(5 * 40 - 6), painter.px(8)).inflate(0, -painter.px(10))
        ui.buttons(buttons, named(self.actions(), "undo", "redo", "zoom_in", "zoom_out", "fit"))
        draw_inventory(painter, row, walk.rules, walk.held)
        draw_message(painter, row, *(self.message or (level.hint or _("Find your way to the exit, E."), "")))
        self.viewport.draw(ui, body, self._scene(ui), rulers=False)
        self.source.draw_error(ui)

    def _scene(self, ui: Ui) -> Scene:
        theme, walk = ui.painter.theme, self.walk
        scene = Scene(
            walk.rules.level, (walk, walk.changes), thread_sheets(theme, walk.thread), rules=walk.rules, held=walk.held
        )
        scene.lane, scene.outline = (len(scene.sheets) - 1) % len(LANES), walk.thread.spots
        scene.fog = 0 if walk.won else self.source.level.fog
        self.glide.add_to(scene, self._is_laying)
        if self.ghost and self._ghost_glide.place != scene.agent:
            scene.markers.append((self._ghost_glide.place, marker_art(theme, "ghost")))
        if self.hint is not None:
            scene.markers.append((walk.cell, marker_art(theme, "hint", self.hint)))
        return scene


def _par(search: Generator[None, None, Answer]) -> Generator[None, None, float | None]:
    return (yield from search).cost


def _hint_text(direction: int | None) -> tuple[str, str]:
    if direction is None:
        return _("No good move is left: there is no route from here."), "bad"
    return _("Jump: press Space.") if direction == JUMP else _("Go {direction}.", direction=_(NAMES[direction])), "good"
