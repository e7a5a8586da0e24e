"""The editor."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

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
from game.maze.tiles import tile_name
from game.screens.board_screen import BoardScreen
from game.screens.dialogs import Menu
from game.screens.editor_clipboard import EditorClipboard
from game.screens.editor_file import EditorFile
from game.screens.editor_forms import ask_for_details, ask_for_recipe, ask_for_size
from game.screens.keys import ARROWS, Key
from game.screens.screen import HURRY, Position
from game.screens.subject import Subject
from game.view.board.art import marker_art
from game.view.board.scene import Scene, layer_sheet, thread_sheets, unreached_ink
from game.view.chrome import draw_title
from game.view.painter import take
from game.view.panels import palette
from game.view.widgets import Action, Ui, draw_message, draw_stats

if TYPE_CHECKING:
    from game.screens.app import App

TOOL_KEYS = {
    "pencil": "p",
    "line": "l",
    "rectangle": "r",
    "block": "k",
    "fill": "f",
    "eraser": "x",
    "picker": "i",
    "select": "m",
}
PALETTE = b"#.SEabcdABCDTUVW$123456789"
EDGES = {"up": "top", "down": "bottom", "left": "left", "right": "right"}
TWO_POINT_TOOLS = ("line", "rectangle", "block", "select")
MOST_MARKS = 200


class EditorScreen(BoardScreen):
    def __init__(self, app: App, subject: Subject | None = None, folder: Path | None = None) -> None:
        """`folder` is where a level with no file of its own is offered a place."""
        super().__init__(app)
        self.document = Document(subject.level if subject else blank_level())
        self.tools = Toolbox(self.document)
        self.file = EditorFile(app, self.document, subject, folder)
        self.clipboard = EditorClipboard(app, self.tools)
        self.inspector = Inspector()
        self.cursor = self.document.level.nearest((1, 1))
        self.shows_route = True
        self.carving: Carving | None = None
        self._recipe: Recipe | None = None
        self._button: int | None = None  # of the mouse, while it draws
        self._menu_corner = (0, 0)

    @property
    def title(self) -> str:
        return Subject(self.document.level, self.file.name or None).title

    @property
    def window_title(self) -> str:
        return f"{self.title} - Clew"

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
            Action("Details…", ("ctrl+i",), settled(partial(ask_for_details, self.app, document)), in_bar=True),
            Action("Generate…", ("ctrl+g",), settled(self._ask_for_recipe), in_bar=True),
            Action("Resize…", ("ctrl+e",), settled(partial(ask_for_size, self.app, document))),
            Action("Mirror", ("ctrl+h", "ctrl+shift+h"), partial(self._transform, Block.mirrored)),
            Action("Flip", ("ctrl+j",), partial(self._transform, Block.flipped)),
            Action("Rotate", ("ctrl+r",), partial(self._transform, Block.rotated)),
            Action("Select all", ("ctrl+a",), settled(self._select_all)),
            Action("Copy", ("ctrl+c",), settled(self.clipboard.copy, True)),
            Action("Cut", ("ctrl+x",), settled(self.clipboard.cut, True), enabled=bool(tools.selection)),
            Action("Paste", ("ctrl+v",), settled(partial(self.clipboard.paste, self.cursor))),
            Action("Erase selection", ("delete", "backspace"), tools.erase_selection, enabled=bool(tools.selection)),
            Action(
                "Show best route",
                ("o",),
                lambda: setattr(self, "shows_route", not self.shows_route),
                on=self.shows_route,
            ),
            Action("Save as…", ("ctrl+shift+s",), settled(self.file.save_as, True)),
        ]

    def _header_actions(self) -> list[Action]:
        document, settled = self.document, self._settled
        return [
            Action("Undo", ("ctrl+z",), settled(document.undo), "undo", enabled=document.can_undo, repeats=True),
            Action(
                "Redo",
                ("ctrl+y", "ctrl+shift+z"),
                settled(document.redo),
                "redo",
                enabled=document.can_redo,
                repeats=True,
            ),
            Action("Play", ("tab", "f5"), settled(partial(self._try, False), True), in_bar=True),
            Action("Solve", ("f6", "shift+tab"), settled(partial(self._try, True), True), in_bar=True),
            Action("Save", ("ctrl+s",), settled(self.file.save, True), on=self.file.is_unsaved),
        ]

    def _tool_actions(self) -> list[Action]:
        tools = self.tools
        return [
            Action(tool.capitalize(), (key,), partial(tools.choose, tool), tool, tool == tools.tool)
            for tool, key in TOOL_KEYS.items()
        ]

    def actions(self) -> list[Action]:
        if self.carving:
            return [
                Action("Stop", ("escape",), lambda: setattr(self, "carving", None), in_bar=True),
                *self.view_actions(),
            ]
        resizing = [
            Action(
                "", (f"ctrl+{shift}{key}",), self._settled(partial(self.document.resize, **{edge: by})), repeats=True
            )
            for key, edge in EDGES.items()
            for shift, by in (("", 1), ("shift+", -1))
        ]
        return [
            Action("Cursor", ("Arrows",), in_bar=True),
            Action("Draw", ("Space",), in_bar=True),
            Action("Choose that tile", ("# . S E…",)),
            *self._tool_actions(),
            *self._header_actions(),
            *self._menu_actions(),
            Action("Grow an edge", ("ctrl+arrows",)),
            Action("…or shrink it", ("+ Shift",)),
            self._level_menu("Level menu"),
            *resizing,
            *self.view_actions(),
        ]

    def _level_menu(self, label: str) -> Action:
        return Action(label, ("f10", "ctrl+l"), self._open_menu)

    def _open_menu(self) -> None:
        self.app.show(Menu(self.app, self._menu_corner, self._menu_actions()))

    def _choose_tile(self, tile: int) -> None:
        self.tools.tile = tile
        if self.tools.tool in ("eraser", "picker", "select"):
            self.tools.choose("pencil")

    def _transform(self, change: Callable[[Block], Block]) -> None:
        if not self.tools.transform(change):
            self.app.tell("Turned, that would not fit on the level")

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
        from game.screens.play import PlayScreen
        from game.screens.watch import WatchScreen

        level = self.document.level
        if problems := find_problems(level):
            self.app.tell(f"It cannot be played yet: {problems[0].message}")
        else:
            subject = Subject(level.with_setting("title", self.title), is_trial=True)
            self.app.push(WatchScreen(self.app, subject) if solve else PlayScreen(self.app, subject))

    def leave(self) -> None:
        if not self.tools.cancel():
            super().leave()

    def ask_to_close(self, then: Callable[[], object]) -> None:
        self.carving = None
        self.tools.settle()
        self.file.ask_to_close(then)

    def closed(self) -> None:
        self.tools.settle()
        self.file.close()

    def key_down(self, key: Key) -> bool:
        glyph = key.text.upper() if key.text in ("s", "e", "t", "u", "v", "w") else key.text
        if self.carving or not key.is_plain:
            return False
        if key.name in ARROWS:
            (down, right), far = DELTAS[ARROWS[key.name]], 1 if key.chord == key.name else 5
            self._point_at((self.cursor[0] + far * down, self.cursor[1] + far * right))
            self.camera.follow(self.cursor)
        elif key.name in ("space", "return"):
            if not key.is_repeat:
                self.tools.release() if self.tools.anchor else self.tools.press(self.cursor)
        elif len(glyph) == 1 and glyph.encode(errors="replace") in PALETTE:
            self._choose_tile(ord(glyph))
        else:
            return False
        return True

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
        if button == pygame.BUTTON_MIDDLE or self.carving or not self.camera.shown.collidepoint(position):
            super().mouse_down(position, button)
        elif self._button is None:
            self._button, self.cursor = button, self.document.level.nearest(self.camera.cell_at(position))
            self.tools.press(self.cursor, erase=button == pygame.BUTTON_RIGHT)

    def mouse_move(self, position: Position) -> None:
        super().mouse_move(position)
        if not self.carving and (self._button or self.camera.shown.collidepoint(position)):
            self._point_at(self.camera.cell_at(position))

    def mouse_up(self, position: Position, button: int) -> None:
        super().mouse_up(position, button)
        if button == self._button:
            self._point_at(self.camera.cell_at(position))
            self._button = None
            self.tools.release()

    def let_go(self) -> None:
        super().let_go()
        self._button = None
        if self.tools.anchor:
            self.tools.release()

    def look_after(self, seconds: float) -> None:
        self.file.look_after(seconds)

    def update(self, seconds: float, deadline: float) -> bool:
        self.cursor = self.document.level.nearest(self.cursor)
        self.follows, self.focus = False, [self.cursor]
        if self.carving:
            self._carve(self.carving, 60 if self.app.is_calm else seconds, deadline + HURRY)
            return True
        is_filling = self.tools.work(deadline + HURRY)
        has_news = not self.tools.anchor and self.inspector.work(self.document.level, deadline)
        return self.update_view(seconds) or is_filling or has_news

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
        header, body = self.draw_frame(ui)
        is_free = not self.carving

        def freed(actions: list[Action]) -> list[Action]:
            return [replace(action, enabled=action.enabled and is_free) for action in actions]

        ui.buttons(header, freed(self._header_actions()), from_right=True)
        ui.buttons(header, freed([self._level_menu("Level")]), from_right=True, menu=True)
        self._menu_corner = header.right + painter.px(6), header.bottom + painter.px(4)
        draw_title(painter, header, self.title, f"{level.rows}×{level.cols}" + ", not saved" * self.file.is_unsaved)
        tiles = [
            (tile, Action(tile_name(tile), run=partial(self._choose_tile, tile), on=tile == self.tools.tile))
            for tile in PALETTE
        ]
        tools = freed(self._tool_actions()) + self.view_actions()[:3]
        label = self.tools.tool if self.tools.tool in ("eraser", "picker", "select") else tile_name(self.tools.tile)
        palette.draw_palette(ui, take(body, "left", painter.px(palette.WIDTH), painter.px(10)), tools, tiles, label)
        row = take(body, "bottom", painter.px(44), painter.px(8))
        draw_stats(painter, row, [("", str(self.cursor))])
        findings = self.inspector.findings(level)
        message = (
            ("Carving…", "") if self.carving else (findings.text, findings.tone) if findings else ("Checking…", "")
        )
        draw_message(painter, row, *message)
        self.draw_board(ui, body, self._scene(ui, level))
        if self.tools.selection:
            painter.clip(self.camera.rect.inflate(8, 8))
            painter.box(self.camera.pixels(self.tools.selection).inflate(4, 4), None, 0, painter.theme.frontier, 3)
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
