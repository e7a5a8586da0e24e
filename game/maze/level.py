"""A level: a grid of tiles, and the comments that hold its settings."""

from collections.abc import Generator, Iterator
from functools import cached_property
from itertools import chain, islice

from game.base.jobs import finish, joined
from game.maze.tiles import ALL_TILES, COIN, EXIT, FLOOR, ICE, KEYS, START, WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_EXITS = 16  # up to this many exits are handled one by one
PIECE = 1 << 17  # bytes that fit in the processor's cache
THREAD_RULES = ("tight", "solid")

Cell = tuple[int, int]  # (row, col), from 0
Comment = tuple[int, str]  # the grid row that it stands above, and its text after the ";"


def parse_setting(comment: str) -> tuple[str, str]:
    """The name and value in a comment such as ` title: Home`. The name is empty if it has no colon."""
    name, colon, value = comment.partition(":")
    return (name.strip().lower(), value.strip()) if colon else ("", "")


class Level:
    """It is never changed once made. It may be unfinished: `find_problems` says whether it can be played."""

    def __init__(self, rows: int, cols: int, tiles: bytes, comments: tuple[Comment, ...] = ()) -> None:
        self.rows = rows
        self.cols = cols
        self.tiles = tiles  # row after row
        self.comments = comments
        self.spares: dict[str, Any] = {}  # objects that one search leaves for the next to reuse
        self.is_known_playable = False
        self._counts: dict[int, int] = {}

    @classmethod
    def from_rows(cls, *rows: str, **settings: object) -> "Level":
        comments = tuple((0, f" {name}: {value}") for name, value in settings.items())
        return cls(len(rows), len(rows[0]), "".join(rows).encode("ascii"), comments)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Level) and (
            (self.cols, self.tiles, self.comments) == (other.cols, other.tiles, other.comments)
        )

    def __reduce__(self) -> tuple[object, ...]:
        """A copy for another process needs none of what is cached."""
        return Level, (self.rows, self.cols, self.tiles, self.comments)

    def twin(self) -> "Level":
        """A copy that shares the cached values, but has empty `spares`.

        A search that is kept in `spares` refers to this copy. If it referred to the level itself, that cycle would
        keep both in memory until the garbage collector ran.
        """
        twin = Level(self.rows, self.cols, self.tiles)
        vars(twin).update(vars(self), spares={})
        return twin

    def __repr__(self) -> str:
        return f"<Level {self.title!r}, {self.rows}x{self.cols}>" if self.title else f"<Level {self.rows}x{self.cols}>"

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def nearest(self, cell: Cell) -> Cell:
        """The cell of the grid that is closest to one which may lie outside it."""
        return min(max(cell[0], 0), self.rows - 1), min(max(cell[1], 0), self.cols - 1)

    def tile(self, cell: Cell) -> int:
        return self.tiles[cell[0] * self.cols + cell[1]] if cell in self else WALL

    def row(self, row: int) -> bytes:
        return self.tiles[row * self.cols : (row + 1) * self.cols]

    def find(self, tile: int) -> Iterator[Cell]:
        """Every cell that holds `tile`, in reading order."""
        index = self.tiles.find(tile)
        while index >= 0:
            yield divmod(index, self.cols)
            index = self.tiles.find(tile, index + 1)

    @cached_property
    def features(self) -> bytes:
        """The tiles other than wall and floor: usually few, so quick to count and search."""
        return finish(self._list_features())

    @cached_property
    def has_ice(self) -> bool:
        """Drawing asks this after each edit, when `kinds` would take most of a frame on a large level."""
        return ICE in self.tiles

    @cached_property
    def kinds(self) -> bytes:
        """Each tile that is among the features, once."""
        return bytes(tile for tile in ALL_TILES if tile in self.features)

    @cached_property
    def walled(self) -> bytes:
        """The tiles with a row of wall above and below, and one wall between rows: see `Rules.spot`."""
        return finish(self._wall_in())

    def prepare(self) -> Iterator[None]:
        """Works out `features` and `walled` as a job: on a large level, each takes most of a frame."""
        if "features" not in vars(self):
            self.features = yield from self._list_features()
        if "walled" not in vars(self):
            self.walled = yield from self._wall_in()

    def _list_features(self) -> Generator[None, None, bytes]:
        pieces = (self.tiles[first : first + PIECE] for first in range(0, len(self.tiles), PIECE))
        return joined(piece.translate(None, bytes([WALL, FLOOR])) for piece in pieces)

    def _wall_in(self) -> Generator[None, None, bytes]:
        wall, stride = bytes([WALL]), self.cols + 1
        pieces = chain([wall * (stride + 1)], self.rows_ending(wall, 0, self.rows), [wall * stride])
        return joined(pieces, (self.rows + 2) * stride + 1)

    def rows_ending(self, end: bytes, top: int, bottom: int) -> Iterator[bytes | bytearray]:
        """The rows from `top` to before `bottom`, with the byte `end` after each, in pieces."""
        cols, height = self.cols, max(1, PIECE // self.cols)
        for first in range(top, bottom, height):
            rows = min(height, bottom - first)
            band = self.tiles[first * cols : (first + rows) * cols]
            if rows > 16 * cols:  # copy along the long side: few, large slices
                piece = bytearray(end) * (rows * (cols + 1))
                for col in range(cols):
                    piece[col :: cols + 1] = band[col::cols]
                yield piece
            else:
                yield end.join([*(band[at : at + cols] for at in range(0, len(band), cols)), b""])

    def count(self, tile: int) -> int:
        """How many cells hold this tile, which must not be wall or floor."""
        if tile not in self._counts:
            self._counts[tile] = self.features.count(tile) if tile in self.kinds else 0
        return self._counts[tile]

    @cached_property
    def start(self) -> Cell:
        return next(self.find(START))

    @cached_property
    def first_exits(self) -> list[Cell]:
        """The first MOST_EXITS + 1 exits, which is enough to tell whether there are more than MOST_EXITS."""
        return list(islice(self.find(EXIT), MOST_EXITS + 1))

    @property
    def exits(self) -> list[Cell]:
        return list(self.find(EXIT))

    @cached_property
    def has_pickups(self) -> bool:
        return any(tile in self.kinds for tile in (COIN, *KEYS))

    @cached_property
    def settings(self) -> dict[str, str]:
        return dict(parse_setting(text) for _, text in self.comments)

    @property
    def title(self) -> str:
        return self.settings.get("title", "")

    @property
    def author(self) -> str:
        return self.settings.get("author", "")

    @property
    def hint(self) -> str:
        return self.settings.get("hint", "")

    @property
    def moves(self) -> int:
        """4; or 8, with diagonals; or 2, only down and right."""
        return {"2": 2, "8": 8}.get(self.settings.get("moves", ""), 4)

    @property
    def fog(self) -> int:
        """The sight radius, or 0 where everything is in sight."""
        radius = self.settings.get("fog", "")
        return int(radius) if radius.isdecimal() and len(radius) < 10 else 0

    @property
    def thread(self) -> str:
        """One of THREAD_RULES, or "" for a loose thread."""
        rule = self.settings.get("thread", "").lower()
        return rule if rule in THREAD_RULES else ""

    @property
    def has_tight_thread(self) -> bool:
        """Whether a route enters no cell twice. A solid thread is tight too."""
        return bool(self.thread)

    @property
    def has_solid_thread(self) -> bool:
        return self.thread == "solid"

    @property
    def cuts_corners(self) -> bool:
        return self.settings.get("corners", "").lower() == "cut"

    @property
    def expects_no_route(self) -> bool:
        return self.settings.get("expect", "").lower() == "no-route"

    def with_setting(self, name: str, value: object) -> "Level":
        """A copy with the setting changed where it stands, added, or (for None or "") removed."""
        text = "" if value is None else " ".join(str(value).split())
        comments = [comment for comment in self.comments if parse_setting(comment[1])[0] != name]
        if text:
            old = [at for at, comment in enumerate(self.comments) if parse_setting(comment[1])[0] == name]
            at, row = (old[0], self.comments[old[0]][0]) if old else (sum(row == 0 for row, _ in comments), 0)
            comments.insert(at, (row, f" {name}: {text}"))
        return Level(self.rows, self.cols, self.tiles, tuple(comments))

    def with_grid(self, rows: int, cols: int, tiles: bytes) -> "Level":
        """A copy with other tiles. Comments under the grid stay under it."""
        comments = tuple((rows if row >= self.rows else min(row, rows), text) for row, text in self.comments)
        return Level(rows, cols, tiles, comments)
