"""The editor."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from game.base.errors import ClewError
from game.edit.block import Block
from game.edit.carving import Carving
from game.edit.document import Document, blank_level
from game.edit.inspector import Inspector
from game.edit.tools import Toolbox
from game.generate.recipe import SMALLEST_SIDE, Recipe
from game.maze.directions import DELTAS
from game.maze.level import Cell, Level
from game.maze.problems import find_problems
from game.maze.tiles import ALL_TILES, TILES, tile_name
from game.screens.core.commands import command, move_commands
from game.screens.core.keys import ARROWS, Key
from game.screens.core.opened_level import OpenedLevel
from game.screens.core.requests import Edit, Play, Watch
from game.screens.core.screen import HURRY, Host, Position, Screen
from game.screens.dialogs.panels import Menu
from game.screens.editor.clipboard import EditorClipboard
from game.screens.editor.file import EditorFile
from game.screens.editor.forms import ask_for_details, ask_for_recipe, ask_for_size
from game.screens.parts.frame import back_action, draw_screen_frame, title_for
from game.screens.parts.viewport import Viewport
from game.text import N_, _
from game.view.board.art import marker_art
from game.view.board.scene import Scene, layer_sheet, thread_sheets, unreached_ink
from game.view.chrome import draw_title
from game.view.painter import take
from game.view.panels import palette
from game.view.widgets import Action, Ui, draw_message, draw_stats, named

TOOLS = {  # the label and the key of each
    "pencil": (N_("Pencil"), "p"),
    "line": (N_("Line"), "l"),
    "rectangle": (N_("Rectangle"), "r"),
    "block": (N_("Block"), "k"),
    "fill": (N_("Fill"), "f"),
    "eraser": (N_("Eraser"), "x"),
    "picker": (N_("Picker"), "i"),
    "select": (N_("Select"), "m"),
}
# These lay no tile, so the palette names them in its place.
TILELESS_TOOLS = {"eraser": N_("eraser"), "picker": N_("picker"), "select": N_("select")}
EDGES = {"up": "top", "down": "bottom", "left": "left", "right": "right"}
TWO_POINT_TOOLS = ("line", "rectangle", "block", "select")
MOST_MARKS = 200


def _tile_typed(text: str) -> int | None:
    """A capital letter needs no Shift, unless the small one is a tile too or chooses a tool."""
    is_tool = any(text == key for _label, key in TOOLS.values())
    glyphs = () if is_tool else (text, text.upper())
    return next((ord(glyph) for glyph in glyphs if len(glyph) == 1 and ord(glyph) in TILES), None)


class EditorScreen(Screen):
    def __init__(self, app: Host, request: Edit) -> None:
        self.viewport = Viewport(app)
        super().__init__(app, self.viewport)
        opened = request.opened
        self.document = Document(opened.level if opened else blank_level())
        self.tools = Toolbox(self.document)
        self.file = EditorFile(app, self.document, opened, request.folder)
        if request.recovered:
            self.file.recover(*request.recovered)
        self.clipboard = EditorClipboard(app, self.tools)
        self.inspector = Inspector()
        self.cursor = self.document.level.nearest((1, 1))
        self.shows_route = True
        self.carving: Carving | None = None
        self._recipe: Recipe | None = None
        self._button: int | None = None  # of the mouse, while it draws

    @property
    def title(self) -> str:
        return OpenedLevel(self.document.level, self.file.name or None).title

    @property
    def window_title(self) -> str:
        return title_for(self.title)

    def _settled(self, run: Callable[[], object], keeps_selection: bool = False) -> Callable[[], None]:
        """`run`, made to finish first whatever is being drawn."""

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
            Action("paste", _("Paste"), ("ctrl+v",), settled(partial(self.clipboard.paste, self.cursor))),
            Action(
                "erase_selection",
                _("Erase selection"),
                ("delete", "backspace"),
                tools.erase_selection,
                enabled=bool(tools.selection),
            ),
            Action(
                "best_route",
                _("Show best route"),
                ("o",),
                self._toggle_route,
                on=self.shows_route,
            ),
            Action("save_as", _("Save as…"), ("ctrl+shift+s",), settled(self.file.save_as, True)),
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
            Action("play", _("Play"), ("tab", "f5"), settled(partial(self._try, False), True), in_bar=True),
            Action("solve", _("Solve"), ("f6", "shift+tab"), settled(partial(self._try, True), True), in_bar=True),
            Action("save", _("Save"), ("ctrl+s",), settled(self.file.save, True), on=self.file.is_unsaved),
        ]

    def _tool_actions(self) -> list[Action]:
        tools = self.tools
        return [
            Action(tool, _(label), (key,), partial(tools.choose, tool), tool, tool == tools.tool)
            for tool, (label, key) in TOOLS.items()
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
            Action("cursor", _("Cursor"), key_caption=_("Arrows"), in_bar=True),
            Action("draw", _("Draw"), key_caption=_("Space"), in_bar=True),
            command("accept", self._press_or_release),
            *move_commands(self._move_cursor),
            Action("choose_tile", _("Choose that tile"), key_caption="# . S E…"),
            *self._tool_actions(),
            *self._header_actions(),
            *self._menu_actions(),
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

    def _toggle_route(self) -> None:
        self.shows_route = not self.shows_route

    def _stop_carving(self) -> None:
        self.carving = None

    def _choose_tile(self, tile: int) -> None:
        self.tools.tile = tile
        if self.tools.tool in TILELESS_TOOLS:
            self.tools.choose("pencil")

    def _transform(self, change: Callable[[Block], Block]) -> None:
        if not self.tools.transform(change):
            self.app.tell(_("Turned, that would not fit on the level"))

    def _select_all(self) -> None:
        self.tools.choose("select")
        self.tools.selection = self.document.whole

    def _ask_for_recipe(self) -> None:
        def begin(recipe: Recipe) -> None:
            self._recipe, self.carving = recipe, Carving(recipe)

        level = self.document.level
        rows, cols = max(SMALLEST_SIDE, level.rows), max(SMALLEST_SIDE, level.cols)
        ask_for_recipe(self.app, replace(self._recipe or Recipe(), rows=rows, cols=cols, moves=level.moves), begin)

    def _try(self, solve: bool) -> None:

        level = self.document.level
        if problems := find_problems(level):
            self.app.tell(_("It cannot be played yet: {problem}", problem=problems[0].message))
        else:
            opened = OpenedLevel(level.with_setting("title", self.title), is_trial=True)
            self.app.go(Watch(opened) if solve else Play(opened))

    def _leave(self) -> None:
        if not self.tools.cancel():
            self.app.leave()

    def ask_to_close(self, then: Callable[[], object]) -> None:
        self.carving = None
        self.tools.settle()
        self.file.ask_to_close(then)

    def closed(self) -> None:
        self.tools.settle()
        self.file.close()

    def key_down(self, key: Key) -> bool:
        tile = _tile_typed(key.text)
        if self.carving or not key.is_plain:
            return False
        if key.name in ARROWS:
            self._move_cursor(ARROWS[key.name], 1 if key.chord == key.name else 5)
        elif key.name in ("space", "return"):
            if not key.is_repeat:
                self._press_or_release()
        elif tile:
            self._choose_tile(tile)
        else:
            return False
        return True

    def _move_cursor(self, direction: int, far: int = 1) -> None:
        down, right = DELTAS[direction]
        self._point_at((self.cursor[0] + far * down, self.cursor[1] + far * right))
        self.viewport.camera.follow(self.cursor)

    def _press_or_release(self) -> None:
        self.tools.release() if self.tools.anchor else self.tools.press(self.cursor)

    def key_up(self, key: Key) -> None:
        """A shape is drawn by holding Space, or between two taps of it."""
        tools = self.tools
        is_waiting = tools.tool in TWO_POINT_TOOLS and tools.anchor == self.cursor
        if key.name in ("space", "return") and tools.anchor and not is_waiting:
            tools.release()

    def _point_at(self, cell: Cell) -> None:
        cell = self.document.level.nearest(cell)
        if cell != self.cursor:
            self.cursor = cell
            self.tools.drag(cell)

    def mouse_down(self, position: Position, button: int) -> None:
        """The left button draws, the right erases, and the middle one pans; so does the left, beside the grid."""
        if button == pygame.BUTTON_MIDDLE or self.carving or not self.viewport.camera.shown.collidepoint(position):
            super().mouse_down(position, button)
        elif self._button is None:
            self._button, self.cursor = button, self.document.level.nearest(self.viewport.camera.cell_at(position))
            self.tools.press(self.cursor, erase=button == pygame.BUTTON_RIGHT)

    def mouse_move(self, position: Position) -> None:
        super().mouse_move(position)
        if not self.carving and (self._button or self.viewport.camera.shown.collidepoint(position)):
            self._point_at(self.viewport.camera.cell_at(position))

    def mouse_up(self, position: Position, button: int) -> None:
        super().mouse_up(position, button)
        if button == self._button:
            self._point_at(self.viewport.camera.cell_at(position))
            self._button = None
            self.tools.release()

    def let_go(self) -> None:
        super().let_go()
        self._button = None
        if self.tools.anchor:
            self.tools.release()

    def update_in_background(self, seconds: float) -> None:
        self.file.update_in_background(seconds)

    def update(self, seconds: float, deadline: float) -> bool:
        self.cursor = self.document.level.nearest(self.cursor)
        self.viewport.follows, self.viewport.focus = False, [self.cursor]
        if self.carving:
            self._carve(self.carving, 60 if self.app.is_calm else seconds, deadline + HURRY)
            return True
        is_filling = self.tools.work(deadline + HURRY)
        has_news = not self.tools.anchor and self.inspector.work(self.document.level, deadline)
        return self.viewport.update(seconds) or is_filling or has_news

    def _carve(self, carving: Carving, seconds: float, deadline: float) -> None:
        try:
            carving.update(seconds, deadline)
        except ClewError:
            self.carving = None
            raise
        if level := carving.result_for(self.document.level):
            self.carving = None
            self.document.replace(level)

    def draw(self, ui: Ui) -> None:
        painter, level = ui.painter, self.document.level
        header, body = draw_screen_frame(ui, self.app, self.actions())
        is_free = not self.carving

        def freed(actions: list[Action]) -> list[Action]:
            return [replace(action, enabled=action.enabled and is_free) for action in actions]

        ui.buttons(header, freed(self._header_actions()), from_right=True)
        ui.menu_button(header, replace(self._level_menu(_("Level")), enabled=is_free))
        size = f"{level.rows}×{level.cols}"
        draw_title(painter, header, self.title, _("{size}, not saved", size=size) if self.file.is_unsaved else size)
        tiles = [
            (
                tile,
                Action(
                    f"tile_{chr(tile)}",
                    tile_name(tile),
                    run=partial(self._choose_tile, tile),
                    on=tile == self.tools.tile,
                ),
            )
            for tile in ALL_TILES
        ]
        tools = freed(self._tool_actions()) + named(self.viewport.actions(), "zoom_in", "zoom_out", "fit")
        tool = self.tools.tool
        label = _(TILELESS_TOOLS[tool]) if tool in TILELESS_TOOLS else tile_name(self.tools.tile)
        palette.draw_palette(ui, take(body, "left", painter.px(palette.WIDTH), painter.px(10)), tools, tiles, label)
        row = take(body, "bottom", painter.px(44), painter.px(8))
        draw_stats(painter, row, [("", str(self.cursor))])
        findings = self.inspector.findings(level)
        message = (
            (_("Carving…"), "")
            if self.carving
            else (findings.text, findings.tone)
            if findings
            else (_("Checking…"), "")
        )
        draw_message(painter, row, *message)
        self.viewport.draw(ui, body, self._scene(ui, level))
        if self.tools.selection:
            painter.clip(self.viewport.camera.rect.inflate(8, 8))
            painter.box(
                self.viewport.camera.pixels(self.tools.selection).inflate(4, 4), None, 0, painter.theme.frontier, 3
            )
            painter.clip(None)

    def _scene(self, ui: Ui, level: Level) -> Scene:
        theme, document = ui.painter.theme, self.document
        if self.carving:
            return Scene(self.carving.frame, (self.carving, self.carving.changes), tiles=self.carving.canvas.tiles)
        findings = None if document.is_drawing else self.inspector.findings(level)
        scene = Scene(
            level, (document.touches, document.revision, bool(findings), self.shows_route), tiles=document.tiles
        )
        if findings and findings.diagnosis.reach:
            rules = findings.diagnosis.reach.rules
            if findings.unreached_count:
                scene.sheets.append(layer_sheet(rules, findings.unreached, 0, unreached_ink(theme)))
            if findings.route and self.shows_route:
                scene.sheets += thread_sheets(theme, findings.route, "old_thread")
        for problem in findings.diagnosis.problems if findings else ():
            scene.markers += [(cell, marker_art(theme, "fault")) for cell in problem.cells[:MOST_MARKS]]
        scene.markers.append((self.cursor, marker_art(theme, "pointed")))
        return scene
