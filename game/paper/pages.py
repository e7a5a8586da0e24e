"""A PDF in Clew's font. Lengths are in millimetres, and sizes of text in points."""

from collections.abc import Iterable, Sequence

from fpdf import FPDF

from game.base.paths import font_file
from game.base.words import one_line

MARGIN = 15.0
BLACK, WHITE = 0, 255

Point = tuple[float, float]


class Pages(FPDF):
    def __init__(self, paper: str, title: str) -> None:
        super().__init__(format=paper)
        self.add_font("text", fname=font_file())
        self.set_font("text")
        self.set_margins(MARGIN, MARGIN)
        self.set_auto_page_break(False)
        self.alias_nb_pages("")  # or "{nb}" in a title would become a number
        self.set_title(one_line(title))
        self._letters = self.fonts["text"].cmap  # type: ignore[union-attr]

    def drawable(self, text: str) -> str:
        """On one line, with a box for each character that the font lacks."""
        return "".join(char if ord(char) in self._letters else "□" for char in one_line(text))

    def width_of(self, text: str, size: float) -> float:
        self.set_font_size(size)
        return self.get_string_width(text)

    def fitted(self, text: str, size: float, room: float) -> str:
        text = self.drawable(text[:160])
        while len(text) > 1 and self.width_of(text, size) > room:
            text = text[:-2] + "…"
        return text

    def wrapped(self, text: str, size: float, room: float) -> list[str]:
        """Unlike `multi_cell`, this needs no page, so it can decide which kind of page to add."""
        lines: list[str] = []
        space, taken = self.width_of(" ", size), room
        for word in text.split():
            width = self.width_of(word, size)
            if taken + space + width <= room:
                lines[-1] += f" {word}"
                taken += space + width
            else:
                lines.append(word if width <= room else self.fitted(word, size, room))
                taken = width
        return lines

    def put(self, text: str, x: float, y: float, size: float, anchor: float = 0, grey: int = BLACK) -> None:
        """`y` is the middle of the line. `anchor` is the share of its width that lies left of `x`."""
        self.set_font_size(size)
        self.set_fill_color(grey)
        self.set_text_color(grey)
        self.text(x - (anchor and anchor * self.get_string_width(text)), y + size * 0.125, text)

    def shape(self, corners: Sequence[Point], fill: int = WHITE) -> None:
        self.set_fill_color(fill)
        self.polygon(corners, style="DF")

    def paint(self, path: Iterable[str], origin: Point, unit: float, grey: int, width: float | None = None) -> None:
        """Strokes or, with no `width`, fills a path of PDF operators, whose numbers count `unit`s from `origin`.

        A maze has thousands of walls, and this is many times as quick and as small as a call for each.
        """
        if body := "".join(path):
            scale, tone = unit * self.k, f"{grey / 255:.3f}"
            place = f"{scale:.5f} 0 0 {-scale:.5f} {origin[0] * self.k:.3f} {(self.h - origin[1]) * self.k:.3f} cm"
            pen, end = (f"{tone} g", "f") if width is None else (f"{tone} G {width / unit:.4f} w 1 J 1 j", "S")
            self._out(f"q {place} {pen}\n{body}{end} Q")
