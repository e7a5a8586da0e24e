"""A book of mazes to solve with a pencil, with the solutions at the back."""

from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

from game.base.errors import ClewError
from game.base.task import in_thread
from game.maze.level import Cell, Level
from game.paper.drawing import Drawing, has_only_ends
from game.paper.key import key_of
from game.paper.pages import MARGIN, Pages
from game.paper.solution import PrintedSolution, solution_of
from game.paper.symbols import draw_far_end, draw_symbol
from game.text import _, ngettext

MOST_LEVELS = 1000
MOST_CELLS = 4_000_000  # in a book
MOST_SYMBOLS = 200_000
MOST_UNSOLVED = 3  # each such level takes seconds before the search gives up
LONGEST_SIDE = 301
LONGEST_WITH_SYMBOLS = 101  # for a level with symbols other than the start and exits, which must be readable
LARGEST_CELL = 14.0  # in millimetres, like the lengths below
PENCIL_CELL = 6.0  # mazes share a page only where their cells stay this large
HEADING, LINE, GAP, INDENT = 9.0, 4.8, 8.0, 7.0
SMALL_TEXT = 8.5  # points
DIM = 90


class BookMaze(NamedTuple):
    title: str
    drawing: Drawing
    solution: PrintedSolution | None


class PageBox(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class BookFull(ClewError):
    """The whole book is past a limit. Any other error is about one level."""


def check_count(levels: int) -> None:
    if levels > MOST_LEVELS:
        raise BookFull(
            _("{count:,} levels are too many for one book; the most is {most:,}", count=levels, most=MOST_LEVELS)
        )


class Book:
    def __init__(self, title: str = "", author: str = "", description: str = "", solutions: bool = True) -> None:
        """A book with a title has a title page."""
        self.title, self.author, self.description, self.has_solutions = title, author, description, solutions
        self.levels: list[tuple[str, Level]] = []
        self.first_solution_page = 0  # set when the PDF is made
        self._cells = self._symbols = 0

    def add(self, title: str, level: Level) -> None:
        """The level must be playable."""
        if max(level.rows, level.cols) > (LONGEST_SIDE if has_only_ends(level) else LONGEST_WITH_SYMBOLS):
            raise ClewError(
                _(
                    "{title}: {rows}x{cols} is too large to print; the most is {most} a side, "
                    "or {less} with tiles other than the start and exits",
                    title=title,
                    rows=level.rows,
                    cols=level.cols,
                    most=LONGEST_SIDE,
                    less=LONGEST_WITH_SYMBOLS,
                )
            )
        self._cells += len(level.tiles)
        self._symbols += len(level.features)
        if self._cells > MOST_CELLS or self._symbols > MOST_SYMBOLS:
            raise BookFull(
                _(
                    "these levels are too large for one book; the most is {cells:,} cells, "
                    "of which {symbols:,} may be other than wall and floor",
                    cells=MOST_CELLS,
                    symbols=MOST_SYMBOLS,
                )
            )
        self.levels.append((title, level))

    def pdf(self, paper: str) -> Generator[None, None, bytes]:
        pages = yield from in_thread(lambda: _BookPages(paper, self.title or self.levels[0][0]))
        entries, unsolved = [], 0
        for number, (title, level) in enumerate(self.levels, 1):
            solution = (yield from solution_of(level)) if self.has_solutions else None
            unsolved += bool(solution and solution.gave_up)
            if unsolved > MOST_UNSOLVED:
                raise BookFull(
                    _(
                        "more than {most} of these levels have too many states to solve; print them without solutions",
                        most=MOST_UNSOLVED,
                    )
                )
            numbered = _("{number}. {title}", number=number, title=title) if len(self.levels) > 1 else title
            entries.append(BookMaze(numbered, Drawing(level), solution))
            yield
        pages.expect(self.title, self.author, self.description)
        pages.expect(*(title + level.author for title, level in self.levels))
        if self.title:
            pages.add_title_page(self)
        yield from pages.add_mazes(entries)
        if self.has_solutions:
            self.first_solution_page = pages.page + 1
            yield from pages.add_solutions(entries)
        return (yield from in_thread(pages.finish))


class _BookPages(Pages):
    def _new_page(self, heading: str = "", is_wide: bool = False) -> PageBox:
        """Starts a page, and returns the part of it that is still free."""
        self.add_page("L" if is_wide else "P")
        self.put(str(self.page), self.w / 2, self.h - MARGIN + 5, SMALL_TEXT, 0.5, DIM)
        if heading:
            self.put(heading, MARGIN, MARGIN + 2, 18)
        return self._body(bool(heading), is_wide)

    def _body(self, has_heading: bool = False, is_wide: bool = False) -> PageBox:
        width, height = sorted((self.w, self.h), reverse=is_wide)
        top = MARGIN + HEADING * has_heading
        return PageBox(MARGIN, top, width - 2 * MARGIN, height - MARGIN - top)

    def add_title_page(self, book: Book) -> None:
        self.add_page()
        y = self.h / 3
        count = ngettext("{count:,} maze", "{count:,} mazes", len(book.levels))
        for text, size in ((book.title[:200], 30), (book.author[:200], 15), (book.description[:1500], 11), (count, 11)):
            for line in self.wrapped(text, size, self.epw - 20):
                self.put(line, self.w / 2, y, size, 0.5)
                y += size * 0.5
            y += 5 * bool(text)

    def add_mazes(self, entries: Sequence[BookMaze]) -> Iterator[None]:
        """Draws the mazes. Two small mazes share a page."""
        free: list[PageBox] = []
        for entry in entries:
            level = entry.drawing.level
            key = self._key_rows(level, self._body().width)
            notes = LINE * len(key)
            halves = _split(self._body(), 2, 1)
            if len(entries) == 1 or entry.drawing.symbol_size(_cell_side(level, halves[0], notes)) < PENCIL_CELL:
                free = [self._new_page(is_wide=self._wants_wide(level, notes))]
            elif not free:
                free = _split(self._new_page(), 2, 1)
            box = free.pop(0)
            y, side = self._draw_entry(entry, box, notes, level.author[:60], 14)
            is_far = entry.drawing.is_far(side)
            for row in key:
                for x, tile, text in row:
                    if tile and is_far:
                        draw_far_end(self, tile, (box.x + x + 2.6, y), 1)
                    elif tile:
                        draw_symbol(self, tile, (box.x + x + 2.6, y), 4.4)
                    self.put(text, box.x + x + INDENT, y, SMALL_TEXT)
                y += LINE
            yield

    def _wants_wide(self, level: Level, notes: float) -> bool:
        upright, wide = (_cell_side(level, self._body(is_wide=is_wide), notes) for is_wide in (False, True))
        return upright < PENCIL_CELL and wide > 1.15 * upright

    def _key_rows(self, level: Level, width: float) -> list[list[tuple[float, int | None, str]]]:
        """Lines of the key, with short items side by side. Each item has its place in the line, a tile and words."""
        rows: list[list[tuple[float, int | None, str]]] = []
        x = width
        for tile, text in key_of(level):
            first, *rest = self.wrapped(text, SMALL_TEXT, width - INDENT)
            taken = INDENT + self.width_of(first, SMALL_TEXT)
            if rest or x + taken > width:
                x = 0
                rows.append([])
            rows[-1].append((x, tile, first))
            rows += [[(0, None, line)] for line in rest]
            x = width if rest else x + taken + 6
        return rows

    def add_solutions(self, entries: Sequence[BookMaze]) -> Iterator[None]:
        """Draws the solutions, six to a page if they can be read at that size."""
        heading = _("Solutions") if len(entries) > 1 else _("Solution")
        free: list[PageBox] = []
        for entry in entries:
            if not entry.solution:
                continue
            level, (route, summary, moves, _gave_up) = entry.drawing.level, entry.solution
            small = _split(self._body(has_heading=True), 3, 2)[0]
            lines = self._solution_lines(summary, moves, small.width)
            least = 1.1 if entry.drawing.as_lines else 2.5
            if len(entries) == 1 or _cell_side(level, small, LINE * len(lines)) < least:
                free = [self._new_page(heading, self._wants_wide(level, LINE + HEADING))]
                lines = self._solution_lines(summary, moves, free[0].width)
            elif not free:
                free = _split(self._new_page(heading), 3, 2)
            box = free.pop(0)
            y, _side = self._draw_entry(entry, box, LINE * len(lines), "", 11, route)
            for index, line in enumerate(lines):
                self.put(line, box.x, y + index * LINE, SMALL_TEXT)
            yield

    def _solution_lines(self, summary: str, moves: str, width: float) -> list[str]:
        return (
            self.wrapped(_("{summary}: {moves}", summary=summary, moves=moves), SMALL_TEXT, width)
            if moves
            else [summary]
        )

    def _draw_entry(
        self, entry: BookMaze, box: PageBox, notes: float, aside: str, size: float, route: Sequence[Cell] = ()
    ) -> tuple[float, float]:
        """Draws the title and the maze, and leaves a height of `notes` below.

        Returns the y where the notes start, and the side of a cell.
        """
        level, middle = entry.drawing.level, box.y + HEADING / 2
        room = box.width
        if aside:
            aside = self.fitted(aside, 9.5, room / 3)
            self.put(aside, box.x + box.width, middle, 9.5, 1, DIM)
            room -= self.width_of(aside, 9.5) + 4
        self.put(self.fitted(entry.title, size, room), box.x, middle, size)
        side = _cell_side(level, box, notes)
        entry.drawing.draw(self, (box.x + (box.width - side * level.cols) / 2, box.y + HEADING), side, route)
        return box.y + HEADING + side * level.rows + 1.3 * LINE, side


def _cell_side(level: Level, box: PageBox, notes: float) -> float:
    return min(LARGEST_CELL, box.width / level.cols, (box.height - HEADING - notes - LINE) / level.rows)


def _split(box: PageBox, rows: int, cols: int) -> list[PageBox]:
    across, down = (box.width + GAP) / cols, (box.height + GAP / 2) / rows
    return [
        PageBox(box.x + col * across, box.y + row * down, across - GAP, down - GAP / 2)
        for row in range(rows)
        for col in range(cols)
    ]
