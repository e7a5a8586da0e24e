"""The game loop (`App.run`), with its stack of screens and the panels over them."""

import gc
from collections.abc import Callable, Generator
from functools import cached_property, partial
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import pygame

from game.base.errors import ClewError
from game.base.task import Task
from game.formats.source import Options
from game.play.own_packs import OwnPacks
from game.play.progress import Progress
from game.play.settings import Settings
from game.screens.core.choice import SolverChoice
from game.screens.core.requests import Request
from game.screens.core.screen import Screen
from game.screens.dialogs.panels import ActionMenu, Help, show_error
from game.screens.dialogs.settings import show_settings
from game.screens.shell.inputs import Inputs
from game.screens.shell.router import build_screen
from game.screens.shell.timing import FRAME, LONGEST_FRAME, WorkBudget, frame_times
from game.screens.shell.window import open_window, user_folder
from game.text import _, language, set_language
from game.text.fonts import faces
from game.text.languages import preferred_language
from game.view.chrome import draw_notice, draw_panel_bar, ui_scale
from game.view.painter import Painter
from game.view.sprites import blank, snapshot
from game.view.theme import Theme, load_theme
from game.view.widgets import Action, Hotspot, Layout, Ui, named

if TYPE_CHECKING:
    from game.screens.picker.screen import PickerScreen

T = TypeVar("T")
NOTICE = 3.0  # seconds, and more for a long one
OVER_PANELS = ("fullscreen", "quit")  # the shared actions that work while a panel is open


class Visit(NamedTuple):
    """A screen on the stack, the request that opened it, and who waits for its result."""

    screen: Screen
    request: Request | None = None
    then: Callable[[Any], object] | None = None


class App:
    def __init__(
        self, options: Options | None = None, choice: SolverChoice | None = None, size: tuple[int, int] | None = None
    ) -> None:
        """`options` and `choice` are for the levels that the picker opens."""
        self.window = open_window(size)
        self._options, self._choice = options, choice
        self.home = user_folder()
        self.settings = Settings(self.home)
        set_language(preferred_language(self.settings["language"]))
        self._language = language()  # the language of the text that the screens have cached
        self.progress = Progress(self.home)
        self.packs = OwnPacks(self.home, self.progress)
        self.layout = Layout()
        self._visits: list[Visit] = []
        self.panels: list[Screen] = []
        self.running = True
        self.notice = ""
        self._font_advice: list[str] = []  # advice arrives during drawing, and is shown in the next frame
        faces.advise = self._font_advice.append
        self.hotspots: list[Hotspot] = []
        self.on_drop: Callable[[list[str]], object] = lambda paths: None
        self._notice_left = 0.0
        self._tasks: list[Task[None]] = []
        self.inputs = Inputs(self)
        self.uses_gamepad = False  # whether one was touched last, so that hints show its buttons
        self._backdrop: tuple[object, pygame.Surface] | None = None
        self._has_garbage = False
        self._is_fullscreen = False
        self.is_stale = True  # whether the picture must be drawn again
        self._budget = WorkBudget()
        self.chores: list[Callable[[], object]] = [self.inputs.gamepads.find_devices]  # done after the first picture
        self._has_picture = False

    def run(self) -> None:
        """The game loop: 60 frames a second, until the user quits."""
        times = frame_times()
        try:
            while self.running:
                self.frame(next(times))
                self._free_closed_screens()
        finally:
            self.close()

    def frame(self, seconds: float = FRAME) -> None:
        """Handle input, update the screen in front, and draw it if anything changed."""
        if self._has_picture:
            self.do_chores()
        seconds, deadline = min(seconds, LONGEST_FRAME), self._budget.deadline()
        self.inputs.update(seconds)
        self.guarded(partial(self._update, seconds, deadline))
        self.inputs.text_input.follow(self.front.text_field)
        began = perf_counter()
        if self.is_stale and self.running:
            self._draw()
            self.window.flip()
            self._has_picture = True
        self._budget.note_drawing(perf_counter() - began)

    def do_chores(self) -> None:
        while self.chores:
            self.chores.pop(0)()

    @property
    def screens(self) -> list[Screen]:
        return [visit.screen for visit in self._visits]

    @property
    def request(self) -> Request | None:
        """The request that opened the screen in front."""
        return self._visits[-1].request

    @property
    def front(self) -> Screen:
        return (self.panels or self.screens)[-1]

    @property
    def theme(self) -> Theme:
        return load_theme(self.settings["theme"])

    @property
    def is_calm(self) -> bool:
        return self.settings.is_on("reduced motion")

    @property
    def density(self) -> float:
        """Pixels to a point. The window's size and the mouse are in points, and all drawing is in pixels."""
        return self.window.get_surface().width / self.window.size[0]

    @cached_property
    def picker(self) -> "PickerScreen":
        """It is made when it is first needed, so that a level opens without waiting for it."""
        from game.screens.picker.screen import PickerScreen

        return PickerScreen(self, self._options, self._choice)

    def fall_back_on_picker(self) -> None:
        """The picker shows when no other screen does, and it never closes."""
        self._visits = self._visits or [Visit(self.picker)]

    def go(self, request: Request, then: Callable[[Any], object] | None = None, replace: bool = False) -> None:
        screen = build_screen(self, request)
        if replace:
            self.back()
        self.let_go()
        self._visits.append(Visit(screen, request, then))

    def back(self) -> None:
        self.let_go()
        visit = self._visits.pop()
        visit.screen.closed()
        self._has_garbage = True
        self.fall_back_on_picker()
        self.screens[-1].revealed()
        if visit.then and (result := visit.screen.result) is not None:
            visit.then(result)

    def back_to(self, kind: type[Request]) -> None:
        while self.request is not None and not isinstance(self.request, kind):
            self.back()

    def leave(self) -> None:
        self.screens[-1].ask_to_close(self.back)

    def show(self, panel: Screen) -> None:
        self.let_go()
        self.panels.append(panel)

    def dismiss(self, panel: Screen) -> None:
        if panel in self.panels:
            self.panels.remove(panel)
            self._backdrop = None
            panel.closed()

    def dismiss_panels(self) -> None:
        for panel in self.panels[::-1]:
            self.dismiss(panel)

    def let_go(self) -> None:
        """Treats all keys and buttons as released, because the screen in front will not get their release events."""
        self._backdrop, self.is_stale = None, True
        self.inputs.stop_dragging()
        if self.screens:
            self.front.let_go()

    def tell(self, text: str) -> None:
        self.notice, self._notice_left, self.is_stale = text, NOTICE + len(text) / 30, True

    def sound(self, name: str) -> None:
        if self.settings.is_on("sound"):
            from game.view.sounds import play_sound

            play_sound(name)

    def start(self, job: Generator[None, None, T], then: Callable[[T], object]) -> None:
        """Do a job over the coming frames, whatever screen is in front."""

        def whole() -> Generator[None, None, None]:
            then((yield from job))

        self._tasks.append(Task(whole()))

    def quit(self) -> None:
        """Closes the screens from the front. Each may first ask the user, for example about unsaved work."""
        self.dismiss_panels()
        if self.request is None:
            self.running = False
        else:
            self.screens[-1].ask_to_close(self._close_and_quit)

    def _close_and_quit(self) -> None:
        self.back()
        self.quit()

    def shared_actions(self) -> list[Action]:
        return [
            Action("help", _("Menu") if self.uses_gamepad else _("All keys"), ("f1", "?"), self._show_help),
            Action("settings", _("Settings"), ("f2", "ctrl+,"), partial(show_settings, self), icon="settings"),
            Action("mute", _("Sound on or off"), ("f8", "ctrl+shift+m", "m"), self._mute),
            Action("fullscreen", _("Fullscreen"), ("f11", "alt+return"), partial(self.settings.toggle, "fullscreen")),
            Action("quit", _("Quit"), ("ctrl+q",), self.quit),
        ]

    def actions(self) -> list[Action]:
        """The actions that the user can take now."""
        shared = self.shared_actions()
        return self.front.actions() + (named(shared, *OVER_PANELS) if self.panels else shared)

    def command(self, name: str, is_repeat: bool = False) -> None:
        """Do the action of that name, if there is one now. Any device can send these."""
        self.is_stale = True
        if action := next((each for each in self.actions() if each.name == name and each.run), None):
            self.guarded(partial(action.perform, is_repeat))

    def _show_help(self) -> None:
        shared = [action for action in self.shared_actions() if action.name != "help"]
        actions = self.screens[-1].actions() + shared
        buttons = self.inputs.pad_captions(actions)
        self.show(Help(self, actions) if buttons is None else ActionMenu(self, actions, buttons))

    def _mute(self) -> None:
        self.settings.toggle("sound")
        self.tell(_("Sound on") if self.settings.is_on("sound") else _("Sound off"))

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        for screen in (self.screens + self.panels)[::-1]:
            screen.closed()
        self.inputs.gamepads.close()
        faces.advise = faces.print_advice
        self.window.destroy()

    def fresh_hotspots(self) -> list[Hotspot]:
        """The clickable places. It draws first if an earlier event of this frame has changed the picture."""
        if self.is_stale:
            self._draw()
        return self.hotspots

    def guarded(self, action: Callable[[], object]) -> None:
        """Calls `action`, and shows a `ClewError` in a panel."""
        try:
            action()
        except ClewError as error:
            show_error(self, error)

    def _update(self, seconds: float, deadline: float) -> None:
        self._follow_language()
        for screen in self.screens:
            screen.update_in_background(seconds)
        self.is_stale |= self.front.update(seconds, deadline)
        self._work_on_next_task(deadline)
        self._update_notice(seconds)
        self._follow_fullscreen()

    def _follow_language(self) -> None:
        if self._language != language():
            self._language, self.notice, self._backdrop = language(), "", None
            for screen in self.screens:
                screen.reword()

    def _work_on_next_task(self, deadline: float) -> None:
        if self._tasks:
            task = self._tasks.pop(0)  # taken off first, in case it raises
            if not task.work(deadline):
                self._tasks.append(task)
            self.is_stale |= task.done

    def _update_notice(self, seconds: float) -> None:
        self._notice_left -= seconds
        if self.notice and self._notice_left <= 0:
            self.notice, self.is_stale = "", True
        for messages in (self.settings.messages, self.progress.messages, self.packs.messages, self._font_advice):
            if messages:
                self.tell(messages.pop(0))
                self._notice_left *= 2

    def _follow_fullscreen(self) -> None:
        if self._is_fullscreen != self.settings.is_on("fullscreen"):
            self._is_fullscreen, self.is_stale = not self._is_fullscreen, True
            self.window.set_fullscreen(desktop=True) if self._is_fullscreen else self.window.set_windowed()

    def _free_closed_screens(self) -> None:
        """A closed screen may hold 100 MB. Its parts refer to each other, so only a collection frees them."""
        if self._has_garbage:
            self._has_garbage = False
            gc.collect()

    def _draw(self) -> None:
        surface = self.window.get_surface()
        painter = Painter(surface, self.theme, self.density * ui_scale(self.window.size, self.settings["text size"]))
        look = surface.size, painter.theme, painter.scale, self.uses_gamepad
        if self.panels and self._backdrop and self._backdrop[0] == look:
            surface.blit(self._backdrop[1])
        elif self.panels:
            self._draw_backdrop(painter)
            self._backdrop = look, snapshot(surface)
        ui = Ui(
            painter,
            self.inputs.hovering,
            self.layout,
            self.inputs.pad_captions(self.actions()) if self.uses_gamepad else None,
        )
        self.front.lay_out(painter)
        self.front.draw(ui)
        ui.tooltip()
        self.inputs.text_input.place(ui.caret, self.density)
        if self.notice:
            draw_notice(ui, self.notice, painter.px(54))
        self.hotspots, self.is_stale = ui.hotspots, False
        if self.window.title != (title := self.screens[-1].window_title):
            self.window.title = title

    def _draw_backdrop(self, painter: Painter) -> None:
        """Draws everything under the panel in front."""
        painter.patient, captions = True, self.inputs.pad_captions
        for screen in [self.screens[-1], *self.panels[:-1]]:
            screen.lay_out(painter)
            screen.draw(Ui(painter, None, self.layout, captions(screen.actions() + self.shared_actions())))
        if self.front.dims:
            veil = blank(painter.surface.size)
            veil.fill(self.theme.background)
            veil.set_alpha(185)
            painter.surface.blit(veil)
        if (pad := captions(self.actions())) is not None:
            draw_panel_bar(Ui(painter, pad=pad))
