"""The editor."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.base.errors import ClewError
from game.edit.block import Block
from game.edit.carving import Carving
from game.edit.document import Document, blank_level
from game.edit.inspector import Inspector
from game.edit.symmetry import SYMMETRIES
from game.edit.tools import Toolbox
from game.generate.puzzles import PuzzleRecipe
from game.generate.recipe import SMALLEST_SIDE, Recipe
from game.maze.problems import find_problems
from game.screens.core.keys import Key
from game.screens.core.opened_level import OpenedLevel
from game.screens.core.requests import Edit, Play, Watch
from game.screens.core.screen import HURRY, Host, Screen
from game.screens.dialogs.panels import Menu
from game.screens.editor.clipboard import EditorClipboard
from game.screens.editor.file import EditorFile
from game.screens.editor.forms import ask_for_details, ask_for_recipe, ask_for_size
from game.screens.editor.overlays import Overlays
from game.screens.editor.palette import Palette, tile_typed
from game.screens.editor.pen import Pen
from game.screens.editor.scene import editing_scene
from game.screens.parts.frame import back_action, draw_screen_frame, title_for
from game.screens.parts.printing import ask_to_print
from game.screens.parts.viewport import Viewport
from game.text import _, pgettext
from game.view.board.scene import Scene
from game.view.chrome import draw_title
from game.view.painter import take
from game.view.theme import Theme
from game.view.widgets import Action, Ui, draw_message, draw_stats, named

EDGES = {"up": "top", "down": "bottom", "left": "left", "right": "right"}
MAZE_SIZE = 15, 21  # offered by Generate on a new level, which is too small for a maze


class EditorScreen(Screen):
    def __init__(self, app: Host, request: Edit) -> None:
        opened = request.opened
        self.document = Document(opened.level if opened else blank_level())
        self.tools = Toolbox(self.document)
        self.viewport = Viewport(app)
        self.pen = Pen(self.tools, self.viewport)
        super().__init__(app, self.pen)
        self.palette = Palette(self.tools)
        self.file = EditorFile(app, self.document, opened, request.folder)
        if request.recovered:
            self.file.recover(*request.recovered)
        self._first_stamp = self.file.target and self.file.target.stamp
        self.clipboard = EditorClipboard(app, self.tools)
        self.inspector = Inspector()
        self.overlays = Overlays(app, request, self.inspector)
        self.carving: Carving | None = None
        self._recipe: Recipe | None = None

    @property
    def title(self) -> str:
        return OpenedLevel(self.document.level, self.file.name or None).title

    @property
    def window_title(self) -> str:
        return title_for(self.title)

    def reword(self) -> None:
        self.inspector.restart()

    def _settled(self, run: Callable[[], object], keeps_selection: bool = False) -> Callable[[], None]:
        """Wraps `run` so that any drawing in progress is finished first."""

        def settled() -> None:
            self.tools.settle()
            self.tools.selection = self.tools.selection if keeps_selection else None
            run()

        return settled

    def _menu_actions(self) -> list[Action]:
        document, tools, settled = self.document, self.tools, self._settled
        return [
            Action(
                "details",
                _("Details…"),
                ("ctrl+i",),
                settled(partial(ask_for_details, self.app, document)),
                in_bar=True,
            ),
            Action("generate", _("Generate…"), ("ctrl+g",), settled(self._ask_for_recipe), in_bar=True),
            Action("resize", _("Resize…"), ("ctrl+e",), settled(partial(ask_for_size, self.app, document))),
            Action("mirror", _("Mirror"), ("ctrl+h", "ctrl+shift+h"), partial(self._transform, Block.mirrored)),
            Action("flip", _("Flip"), ("ctrl+j",), partial(self._transform, Block.flipped)),
            Action("rotate", _("Rotate"), ("ctrl+r",), partial(self._transform, Block.rotated)),
            Action("select_all", _("Select all"), ("ctrl+a",), settled(self._select_all)),
            Action("copy", _("Copy"), ("ctrl+c",), settled(self.clipboard.copy, True)),
            Action("cut", _("Cut"), ("ctrl+x",), settled(self.clipboard.cut, True), enabled=bool(tools.selection)),
            Action("paste", _("Paste"), ("ctrl+v",), settled(partial(self.clipboard.paste, self.pen.cursor))),
            Action(
                "erase_selection",
                _("Erase selection"),
                ("delete", "backspace"),
                tools.erase_selection,
                enabled=bool(tools.selection),
            ),
            self.palette.symmetry_action(),
            *self.overlays.actions(),
            Action("save_as", _("Save as…"), ("ctrl+shift+s",), settled(self.file.save_as, True)),
            Action("print", _("Print…"), ("ctrl+p",), settled(self._print, True)),
        ]

    def _header_actions(self) -> list[Action]:
        document, settled = self.document, self._settled
        return [
            Action(
                "undo", _("Undo"), ("ctrl+z",), settled(document.undo), "undo", enabled=document.can_undo, repeats=True
            ),
            Action(
                "redo",
                _("Redo"),
                ("ctrl+y", "ctrl+shift+z"),
                settled(document.redo),
                "redo",
                enabled=document.can_redo,
                repeats=True,
            ),
            Action(
                "play",
                pgettext("a level", "Play"),
                ("tab", "f5"),
                settled(partial(self._try, False), True),
                in_bar=True,
            ),
            Action("solve", _("Solve"), ("f6", "shift+tab"), settled(partial(self._try, True), True), in_bar=True),
            Action("save", _("Save"), ("ctrl+s",), settled(self.file.save, True), on=self.file.is_unsaved),
        ]

    def actions(self) -> list[Action]:
        if self.carving:
            return [
                Action("stop", _("Stop"), ("escape",), self._stop_carving, in_bar=True),
                *self.viewport.actions(),
                back_action(self._leave),
            ]
        resizing = [
            Action(
                f"{verb}_{edge}",
                "",
                (f"ctrl+{shift}{key}",),
                self._settled(partial(self.document.resize, **{edge: by})),
                repeats=True,
            )
            for key, edge in EDGES.items()
            for verb, shift, by in (("grow", "", 1), ("shrink", "shift+", -1))
        ]
        return [
            *self.pen.actions(),
            *self.palette.tile_actions().values(),
            Action("choose_tile", _("Choose that tile"), key_caption="# . S E…"),
            *self.palette.tile_key_actions(),
            *self.palette.tool_actions(),
            *self._header_actions(),
            *self._menu_actions(),
            *self.overlays.review_actions(),
            Action("grow_edge", _("Grow an edge"), ("ctrl+arrows",)),
            Action("shrink_edge", _("…or shrink it"), key_caption=_("+ Shift")),
            self._level_menu(_("Level menu")),
            *resizing,
            *self.viewport.actions(),
            back_action(self._leave),
        ]

    def _level_menu(self, label: str) -> Action:
        return Action("level_menu", label, ("f10", "ctrl+l"), self._open_menu)

    def _open_menu(self) -> None:
        self.app.show(Menu(self.app, self.app.layout.place("level_menu").topleft, self._menu_actions()))

    def _stop_carving(self) -> None:
        self.carving, self.pen.is_enabled = None, True

    def _transform(self, change: Callable[[Block], Block]) -> None:
        if not self.tools.transform(change):
            self.app.tell(_("Turned, that would not fit on the level"))

    def _select_all(self) -> None:
        self.tools.choose("select")
        self.tools.selection = self.document.whole

    def _ask_for_recipe(self) -> None:
        def begin(recipe: Recipe | PuzzleRecipe) -> None:
            self.carving, self.pen.is_enabled = Carving(recipe), False
            if isinstance(recipe, Recipe):
                self._recipe = recipe

        level = self.document.level
        size = blank_level(*MAZE_SIZE) if level == blank_level() else level
        rows, cols = max(SMALLEST_SIDE, size.rows), max(SMALLEST_SIDE, size.cols)
        last = self._recipe or Recipe()
        if level.moves == 2:
            last = replace(last, coins=0, keys=0)
        ask_for_recipe(self.app, replace(last, rows=rows, cols=cols, moves=level.moves), begin)

    def _playable(self) -> OpenedLevel | None:
        """The level as it is now. If it cannot be played, this tells the user why and returns None."""
        level = self.document.level
        if problems := find_problems(level):
            self.app.tell(_("It cannot be played yet: {problem}", problem=problems[0].message))
            return None
        return OpenedLevel(level.with_setting("title", self.title), is_trial=True)

    def _try(self, solve: bool) -> None:
        if opened := self._playable():
            if solve:
                self.overlays.count_as_help(self.file.saved_level)
            self.app.go(Watch(opened) if solve else Play(opened))

    def _print(self) -> None:
        if opened := self._playable():
            ask_to_print(self.app, "", [opened])

    def _leave(self) -> None:
        if not self.tools.cancel():
            self.app.leave()

    def ask_to_close(self, then: Callable[[], object]) -> None:
        self._stop_carving()
        self.tools.settle()
        self.file.ask_to_close(then)

    def closed(self) -> None:
        self.tools.settle()
        self.file.close()
        if (target := self.file.target) and target.stamp != self._first_stamp:
            self.app.packs.just_saved = os.path.abspath(target.path)

    def key_down(self, key: Key) -> bool:
        if self.carving or not key.is_plain:
            return False
        if tile := tile_typed(key.text):
            self.palette.choose_tile(tile)
            return True
        return self.pen.key_down(key)

    def key_up(self, key: Key) -> None:
        self.pen.key_up(key)

    def update_in_background(self, seconds: float) -> None:
        self.file.update_in_background(seconds)

    def update(self, seconds: float, deadline: float) -> bool:
        self.pen.keep_on_level()
        self.viewport.follows, self.viewport.focus = False, [self.pen.cursor]
        if self.carving:
            self._carve(self.carving, 60 if self.app.is_calm else seconds, deadline + HURRY)
            return True
        is_filling = self.tools.work(deadline + HURRY)
        has_news = not self.tools.anchor and self.inspector.work(self.document.level, deadline)
        self.overlays.update(self.inspector.findings(self.document.level), self.file.saved_level)
        return self.viewport.update(seconds) or is_filling or has_news

    def _carve(self, carving: Carving, seconds: float, deadline: float) -> None:
        try:
            carving.update(seconds, deadline)
        except ClewError:
            self._stop_carving()
            raise
        if level := carving.result_for(self.document.level):
            self._stop_carving()
            self.document.replace(level)

    def draw(self, ui: Ui) -> None:
        painter, level = ui.painter, self.document.level
        header, body = draw_screen_frame(ui, self.app, self.actions())
        is_free = not self.carving

        def freed(actions: list[Action]) -> list[Action]:
            return [action._replace(enabled=action.enabled and is_free) for action in actions]

        ui.buttons(header, freed(self._header_actions()), from_right=True)
        ui.menu_button(header, self._level_menu(_("Level"))._replace(enabled=is_free))
        size = f"{level.rows}×{level.cols}"
        draw_title(painter, header, self.title, _("{size}, not saved", size=size) if self.file.is_unsaved else size)
        zooming = named(self.viewport.actions(), "zoom_in", "zoom_out", "fit")
        self.palette.draw(ui, body, freed(self.palette.tool_actions()), zooming, freed(self.overlays.buttons()))
        row = take(body, "bottom", painter.px(44), painter.px(8))
        draw_stats(painter, row, [("", str(self.pen.cursor))])
        draw_message(painter, row, *self._message())
        row = take(body, "bottom", painter.px(32), painter.px(8))
        ui.buttons(row, freed([self.palette.symmetry_action()]))
        if is_free:
            self.overlays.draw_review(ui, row)
        self.viewport.draw(ui, body, self._scene(painter.theme))
        self._draw_mirror_lines(ui)
        if self.tools.selection:
            painter.clip(self.viewport.camera.rect.inflate(8, 8))
            painter.box(
                self.viewport.camera.pixels(self.tools.selection).inflate(4, 4), None, 0, painter.theme.frontier, 3
            )
            painter.clip(None)

    def _draw_mirror_lines(self, ui: Ui) -> None:
        painter, camera = ui.painter, self.viewport.camera
        grid = camera.pixels(self.document.whole)
        painter.clip(camera.rect)
        for reflection in SYMMETRIES[self.tools.symmetry][:2]:
            line = grid.inflate(2 - grid.w, 0) if reflection.left_right else grid.inflate(0, 2 - grid.h)
            painter.box(line.clip(camera.rect), painter.theme.frontier, 0)
        painter.clip(None)

    def _message(self) -> tuple[str, str]:
        if self.carving:
            return _("Carving…"), ""
        findings = self.inspector.findings(self.document.level)
        return (findings.text, findings.tone) if findings else (_("Checking…"), "")

    def _scene(self, theme: Theme) -> Scene:
        if self.carving:
            return Scene(self.carving.frame, (self.carving, self.carving.changes), tiles=self.carving.canvas.tiles)
        return editing_scene(theme, self.document, self.inspector, self.pen.cursor, self.overlays)
