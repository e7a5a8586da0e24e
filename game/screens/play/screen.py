"""Playing a level."""

from collections.abc import Generator
from copy import deepcopy
from functools import partial

from game.base.task import Task
from game.maze.directions import JUMP, WAIT
from game.play.ghost import Ghost
from game.play.hints import Hint, find_hint
from game.play.progress import fingerprint
from game.play.saved_games import SavedGame
from game.runs.answer import Answer, best_route
from game.screens.core.choice import SolverChoice
from game.screens.core.commands import move_commands
from game.screens.core.keys import Key
from game.screens.core.requests import Handover, Play, Watch, Watched
from game.screens.core.screen import HURRY, Host, Screen
from game.screens.dialogs.panels import Menu
from game.screens.parts.frame import back_action, draw_screen_frame, title_for
from game.screens.parts.level_source import LevelSource
from game.screens.parts.onward import next_level_action
from game.screens.parts.steering import REPEAT, Steering
from game.screens.parts.viewport import Viewport
from game.screens.play.advice import Message, after_move, hint_message
from game.screens.play.attempt import PlayAttempt
from game.screens.play.header import draw_header
from game.screens.play.hud import Hud
from game.screens.play.pointer import PlayPointer
from game.screens.play.rival import Rival, ghost_choices
from game.screens.play.stage import Stage
from game.screens.play.welcome import FIRST_WATCH_SPEED
from game.screens.play.winning import Win
from game.solvers.search import Search
from game.text import _, pgettext
from game.view.art import marker_art
from game.view.board.scene import Scene
from game.view.board.scenery import scenic
from game.view.panels.win_card import take_for_win_card
from game.view.widgets import Action, Ui


class PlayScreen(Screen):
    def __init__(self, app: Host, request: Play) -> None:
        self.viewport = Viewport(app, on_click=lambda cell: self._pointer.clicked(cell))
        super().__init__(app)
        self.source = LevelSource(app, request.opened, self._level_changed)
        self.choice = request.choice  # the solver that the auto-solver uses
        self.ghost_solver: str | None = None
        self.message: Message | None = None
        self._frames = 0
        self._is_key_held = False
        self._begin_level(resumes=not request.takeover)
        if request.takeover:
            self._take_over(request.takeover.search)

    def _level_changed(self) -> None:
        self._attempt.save()
        self._begin_level(resumes=True)

    def _begin_level(self, resumes: bool) -> None:
        level = self.source.level
        self.key = fingerprint(level)
        self.steering = Steering(level.moves == 8)
        self._hud = Hud(self.app, self.source)
        self._begin_walk()
        self._par: Task[float | None] = Task(_par(best_route(self.walk.rules_from_here())))
        if resumes and any(game := self._attempt.stored):
            self._attempt.replay(game)
            self._show_catching_up()
            if game.moves:
                self.message = _("You are back where you stopped. Restart to begin again."), ""

    def _begin_walk(self) -> None:
        level, app = self.source.level, self.app
        self._attempt = PlayAttempt(level, self.key, None if self.source.opened.is_trial else app.progress.games)
        self.walk = self._attempt.walk
        self.stage = Stage(app, self.walk)
        self.hint: int | None = None
        self._hud.rule_badges.close()
        self.message = None
        self._mouse = self._pointer = PlayPointer(self.viewport, self.walk, self.move, self.undo, self.jump_or_wait)
        self._rival = Rival(level, self.ghost_solver) if self.ghost_solver else None
        self._hinting: Task[Hint] | None = None
        self._win: Win | None = None

    def reword(self) -> None:
        self.message, self._hud = None, Hud(self.app, self.source)

    def restart(self) -> None:
        """One undo takes a restart back, unless the game was won."""
        has_moved = self.walk.moves and not self.walk.won
        self._change_attempt(SavedGame() if self.walk.won else self._attempt.game.restarted())
        if has_moved:
            self.message = _("You are back at the start. Undo takes the restart back."), ""

    def _change_attempt(self, game: SavedGame) -> None:
        self._attempt.give_way_to(game)
        self._begin_walk()
        self.viewport.follows = True
        if game.directions:
            self._rival = None  # the player has a head start, so the race is off
        self._attempt.replay(game)
        self._show_catching_up()

    @property
    def ghost(self) -> Ghost | None:
        return self._rival.ghost if self._rival else None

    @property
    def par(self) -> float | None:
        return self._par.result

    @property
    def window_title(self) -> str:
        return title_for(self.source.opened.title, self.walk.moves if self.walk.won else None)

    def actions(self) -> list[Action]:
        walk, is_free = self.walk, not self._attempt.is_catching_up
        wait_keys = ("shift+space",) if walk.is_on_portal else ("space", "shift+space")
        # E lies beside W and D, so a slip of the finger must not open the editor.
        edit_keys = ("ctrl+e", "e") if self.source.opened.is_trial else ("ctrl+e",)
        return [
            *[first._replace(name="accept", keys=("return",), in_bar=True) for first in self._after_win()[:1]],
            Action("move", pgettext("walk", "Move"), key_caption=pgettext("key", "Arrows"), in_bar=True),
            Action("move_wasd", _("Move, too"), key_caption="WASD"),
            *[Action("move_diagonally", _("Diagonal: two arrows, or"), key_caption=_("Keypad"))]
            * self.steering.diagonals,
            *[Action("wait", _("Wait"), wait_keys, partial(self.move, WAIT), in_bar=True)] * walk.rules.has_minotaur,
            Action("jump", _("Jump"), ("space",), self.jump_or_wait, in_bar=bool(walk.rules.twins)),
            Action(
                "auto_solve", _("Auto-solve"), ("tab",), self.hand_over, enabled=is_free and not walk.won, in_bar=True
            ),
            Action(
                "undo",
                _("Undo"),
                ("u", "z", "ctrl+z", "backspace"),
                self.undo,
                "undo",
                enabled=is_free and (walk.can_undo or bool(walk.earlier)),
                repeats=True,
                in_bar=True,
            ),
            Action(
                "redo",
                _("Redo"),
                ("y", "ctrl+y", "ctrl+shift+z"),
                self.redo,
                "redo",
                enabled=is_free and (walk.can_redo or self._can_redo_restart),
                repeats=True,
            ),
            Action("restart", _("Restart"), ("r",), self.restart, in_bar=True),
            Action("hint", _("Hint"), ("h",), self.ask_for_hint, enabled=is_free and not walk.won, in_bar=True),
            Action("ghost", _("Race a ghost"), ("g",), self._choose_ghost, on=bool(self.ghost), in_bar=True),
            self._hud.rule_badges.action(),
            self.source.edit_action()._replace(keys=edit_keys),
            self.source.keep_action(),
            next_level_action(self.app, self.source.opened),
            *move_commands(self.move, self.steering.diagonals),
            self.viewport.follow_action(),
            *self.viewport.actions(),
            back_action(self.app.leave),
        ]

    def key_down(self, key: Key) -> bool:
        is_move = key.is_plain and key.direction is not None
        self._is_key_held = key.is_repeat
        self._pointer.stop()
        if key.chord == "escape" and self._hud.rule_badges.chosen is not None:
            self._hud.rule_badges.close()
            return True
        for direction in self.steering.press(key) if is_move else self.steering.flush():
            self.move(direction)
        return is_move

    def key_up(self, key: Key) -> None:
        self._is_key_held = False
        for direction in self.steering.release(key):
            self.move(direction)

    def let_go(self) -> None:
        super().let_go()
        self._is_key_held = False
        self.steering.let_go()

    def jump_or_wait(self) -> None:
        self.move(WAIT if self.walk.rules.has_minotaur and not self.walk.is_on_portal else JUMP)

    def move(self, direction: int) -> None:
        """Every move by key, mouse or gamepad comes here. `Walk.move` asks the rules, and `Stage` animates it."""
        walk, before = self.walk, self.walk.changes
        if walk.won or walk.catch or self._attempt.is_catching_up:
            return
        refusal = walk.move(direction)
        if walk.changes != before:
            self._show_change()
        elif refusal:
            self._hud.rule_badges.close()
            if refusal.advice:
                self.message = refusal.advice, ""
            if not self.steering.is_repeating:
                self.stage.bump(direction)

    def undo(self) -> None:
        """Holding the key undoes moves back to the start. Undoing a restart takes a new press."""
        if self._attempt.is_catching_up:
            return
        if self.walk.can_undo:
            self.walk.undo()
            self._show_change()
        elif self.walk.earlier and not self._is_key_held:
            self._change_attempt(self._attempt.game.restart_undone())
            self.message = _("The restart is undone."), ""

    @property
    def _can_redo_restart(self) -> bool:
        return bool(self.walk.later) and not self.walk.catch

    def redo(self) -> None:
        if self.walk.can_redo:
            self.walk.redo()
            self._show_change()
        elif self._can_redo_restart and not self._is_key_held:
            self._change_attempt(self._attempt.game.restart_redone())

    def _show_change(self) -> None:
        self.hint = self._hinting = None
        self._hud.rule_badges.close()
        self.message, self.viewport.follows = after_move(self.walk, self.app.uses_gamepad), True
        if self.walk.catch:
            self.steering.let_go()
        self.stage.follow()
        self.steering.hold_off(REPEAT + self.stage.motion.delay)
        self._note_win()

    def ask_for_hint(self) -> None:
        self.walk.assisted = True
        self._hud.rule_badges.close()
        self._hinting, self.message = Task(find_hint(self.walk)), (_("Thinking…"), "")

    def hand_over(self) -> None:
        """Watching is not help. Only taking over from the solver is."""
        if self.walk.catch:
            self.undo()
        handover = Handover(self.walk.rules, self.walk.state, deepcopy(self.viewport.camera), self.walk.thread)
        self.app.go(Watch(self.source.opened, self.choice, handover=handover), self._watched)

    def _watched(self, watched: Watched) -> None:
        self.choice, self.viewport.camera = watched.choice, watched.camera
        if not (takeover := watched.takeover):
            return
        if takeover.opened.level is self.source.level:
            self._take_over(takeover.search)
        else:  # the file changed meanwhile
            self.app.go(Play(takeover.opened, self.choice, takeover), replace=True)

    def _watch_the_stack(self) -> None:
        """Shows `dfs` from the start, slowly. Afterwards the win card offers the next level."""
        rules = self.walk.rules
        handover = Handover(rules, rules.start, deepcopy(self.viewport.camera))
        self.app.go(Watch(self.source.opened, SolverChoice(), FIRST_WATCH_SPEED, handover), self._watched_the_stack)
        if not self.app.uses_gamepad:  # with one, the key bar shows the way back
            self.app.tell(_("When you have seen enough, press Esc to go on."))

    def _watched_the_stack(self, watched: Watched) -> None:
        self.app.notice = ""
        if watched.takeover:
            self.restart()
            self._watched(watched)
        elif self._win:
            self._win.invites_to_watch, self._win.is_due = False, True

    def _take_over(self, search: Search) -> None:
        if search.steps > 1:
            self.hint = self._hinting = self.message = None
            self._attempt.take_over(search)
            self._show_catching_up()

    def _show_catching_up(self) -> None:
        self.stage = Stage(self.app, self.walk)
        if not self._attempt.is_catching_up:
            self._note_win()

    def _choose_ghost(self) -> None:
        def choose(solver: str | None) -> None:
            self.ghost_solver = solver
            self.restart()
            self.message = (_("{solver} sets off when you do.", solver=solver), "") if solver else None

        items = ghost_choices(self.ghost_solver, choose)
        self.app.show(Menu(self.app, self.viewport.camera.rect.topleft, items))

    def update(self, seconds: float, deadline: float) -> bool:
        changed = self.source.update(seconds)
        before = self.walk.changes, self.message
        for direction in self.steering.update(seconds):
            self.move(direction)
        self._pointer.update(seconds, self.stage.motion.delay)
        if self._attempt.is_catching_up:
            self._attempt.catch_up(deadline + HURRY)
            self._show_catching_up()
        elif self._hinting and self._hinting.work(deadline):
            hint, self._hinting = self._hinting.result or Hint(), None
            self.hint, self.message = hint.direction, hint_message(hint, self.walk, self.app.uses_gamepad)
        elif not self._hinting and not self._par.done:
            changed |= self._par.work(deadline)
        changed |= self._update_rival(seconds, deadline) | self.stage.update(seconds)
        if self._win and self._win.is_due and not self.stage.is_moving:
            self._win.celebrate(self.ghost, self._after_win())
        self.viewport.focus = [self.stage.motion.ball]
        return self.viewport.update(seconds) or changed or before != (self.walk.changes, self.message)

    def _update_rival(self, seconds: float, deadline: float) -> bool:
        if not self._rival:
            return False
        ghost = self._rival.ghost
        if (self.walk.moves or ghost.moves) and not self.walk.won and not ghost.finished:
            ghost.update(seconds, deadline)
            if ghost.finished:
                self.message = self._rival.outcome, "bad"
        return self._rival.update(seconds, self.app.is_calm)

    def update_in_background(self, seconds: float) -> None:
        self._frames += 1
        if self._frames == 2:  # the first picture does not wait for the disk
            self._remember_level()
        self._attempt.save_when_due(seconds)

    def _remember_level(self) -> None:
        if path := self.source.opened.path:
            self.app.progress.remember(path)

    def revealed(self) -> None:
        if not self.walk.assisted and not self.walk.won and self._attempt.stored.assisted:
            self.walk.assisted = True
            self.message = _("You have seen the route, so this game earns no stars."), ""

    def closed(self) -> None:
        if self._frames < 2:
            self._remember_level()
        self._attempt.save()

    def _note_win(self) -> None:
        self._win = None
        if self.walk.won:
            self.walk.assisted |= self._attempt.stored.assisted
            self._win = Win(self.app, self.source.opened, self.key, self.walk, self._par)
            self._attempt.save()

    def _after_win(self) -> list[Action]:
        return self._win.buttons(self.restart, self._watch_the_stack) if self._win else []

    def draw(self, ui: Ui) -> None:
        actions, has_card = self.actions(), self._win and self._win.card and self._win.card.is_open
        header, body = draw_screen_frame(ui, self.app, actions)
        if self.source.is_loose:
            ui.buttons(header, [self.source.keep_action()], from_right=True)
        draw_header(ui, header, self.source.opened, self.walk, self._par)
        self._hud.draw_banner(ui.painter, body)
        footer = take_for_win_card(ui.painter, body) if has_card else self._hud.take_footer(ui.painter, body)
        self.viewport.draw(ui, body, self._scene(ui), rulers=False)
        if not has_card:
            self._hud.draw_footer(ui, footer, actions, self.walk, self.stage.held, self.message)
        self.source.draw_error(ui)

    def _scene(self, ui: Ui) -> Scene:
        theme, walk = scenic(ui.painter.theme, self.source.level), self.walk
        scene = self.stage.scene(theme)
        if self._rival:
            self._rival.add_to(scene, theme)
        if self.hint is not None:
            scene.markers.append((walk.cell, marker_art(theme, "hint", self.hint)))
        return scene


def _par(search: Generator[None, None, Answer]) -> Generator[None, None, float | None]:
    return (yield from search).cost
