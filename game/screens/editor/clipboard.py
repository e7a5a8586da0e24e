"""Copying and pasting in the editor. The clipboard carries level text."""

from functools import partial

import pygame

from game.edit.block import Block
from game.edit.tools import Toolbox
from game.formats.plain import text_pieces, write_level
from game.formats.source import Options
from game.maze.level import Cell, Level
from game.maze.problems import find_problems
from game.screens.core.opened_level import OpenedLevel
from game.screens.core.screen import Host
from game.screens.dialogs.fields import clipboard_text
from game.screens.parts.opening import open_clipboard
from game.text import _


class EditorClipboard:
    def __init__(self, app: Host, tools: Toolbox) -> None:
        self.app, self.tools, self.document = app, tools, tools.document
        # The last piece copied, kept because its text alone could be read in more than one way.
        self._copied: tuple[str, Block] | None = None

    def copy(self) -> None:
        selection = self.tools.selection
        if selection and selection != self.document.whole:
            block = self.document.block(selection)
            text = b"".join(text_pieces(Level(*block))).decode()
            self._copied = text, block
        else:
            text, self._copied = write_level(self.document.level).decode(), None
        pygame.scrap.put_text(text)
        self.app.tell(_("Copied the selection") if self._copied else _("Copied the level as text"))

    def cut(self) -> None:
        self.copy()
        self.tools.erase_selection()

    def paste(self, cursor: Cell) -> None:
        if self._copied and clipboard_text().split() == self._copied[0].split():
            self._paste_block(self._copied[1], cursor)
        else:
            open_clipboard(self.app, partial(self._paste_level, cursor), Options(unfinished=True))

    def _paste_level(self, cursor: Cell, opened: OpenedLevel) -> None:
        """A whole maze takes the level's place; a piece of one follows the cursor."""
        pasted, level = opened.level, self.document.level
        if find_problems(pasted) and pasted.rows <= level.rows and pasted.cols <= level.cols:
            self._paste_block(Block(pasted.rows, pasted.cols, pasted.tiles), cursor)
        else:
            self.document.replace(
                pasted if pasted.comments else level.with_grid(pasted.rows, pasted.cols, pasted.tiles)
            )

    def _paste_block(self, block: Block, cursor: Cell) -> None:
        level = self.document.level
        if block.rows > level.rows or block.cols > level.cols:
            self.document.resize(bottom=max(0, block.rows - level.rows), right=max(0, block.cols - level.cols))
        self.tools.paste(block, cursor)
