"""The picker as its parts see it."""

from typing import Protocol

from game.formats.source import Options
from game.screens.core.screen import Host, Position
from game.screens.picker.cards import Cards
from game.screens.picker.grid import CardGrid
from game.screens.picker.packs import Pack
from game.screens.picker.sidebar import Sidebar


class Picker(Protocol):
    app: Host
    options: Options
    packs: list[Pack]
    chosen: int
    cards: Cards
    sidebar: Sidebar
    grid: CardGrid | None
    scroll: float

    @property
    def pack(self) -> Pack: ...

    @property
    def columns(self) -> int: ...

    def refresh(self, folder: str = "", path: str = "") -> None: ...

    def use_chosen(self) -> None: ...

    def show_menu(self, index: int | None = None, corner: Position | None = None) -> None: ...
