"""A PDF with text in any script. Lengths are in millimetres, and sizes of text in points."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from fpdf import FPDF

from game.base.words import one_line
from game.text.fonts.faces import Face, font_file, own_face
from game.text.fonts.lines import LONGEST_LINE, first_line, shortened
from game.text.fonts.scripts import EAST_ASIAN, is_attached, script_of
from game.text.fonts.shaping import INVISIBLE, GlyphRun, shaped

MARGIN = 15.0
BLACK, WHITE = 0, 255

PagePoint = tuple[float, float]


class Pages(FPDF):
    def __init__(self, paper: str, title: str) -> None:
        super().__init__(format=paper)
        self.add_font("text", fname=font_file())
        self.set_font("text")
        self.set_margins(MARGIN, MARGIN)
        self.set_auto_page_break(False)
        self.alias_nb_pages("")  # or "{nb}" in a title would become a number
        self.set_title(one_line(title))
        self.c_margin = 0
        self._expected: set[str] = set()
        self._subsets: list[tuple[Face, set[str], str]] = []  # each embedded font's source, characters and name
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)  # fpdf takes fonts only from files

    def expect(self, *texts: str) -> None:
        """Texts that are announced before they are written share one embedded font, which keeps the file small."""
        self._expected.update(*texts)

    def finish(self) -> bytes:
        with self._folder:
            return bytes(self.output())

    def width_of(self, text: str, size: float) -> float:
        self.set_font_size(size)
        if _is_plain(text):
            return self.get_string_width(text)
        return self.font_size * sum(run.width for run in _runs(text))

    def fitted(self, text: str, size: float, room: float) -> str:
        return shortened(one_line(text[:LONGEST_LINE]), partial(self.width_of, size=size), room)

    def wrapped(self, text: str, size: float, room: float) -> list[str]:
        """Unlike `multi_cell`, this needs no page, so it can decide which kind of page to add."""
        lines, rest = [], one_line(text).strip()
        while rest:
            line, rest = first_line(rest, partial(self.width_of, size=size), room)
            lines.append(line)
        return lines

    def put(self, text: str, x: float, y: float, size: float, anchor: float = 0, grey: int = BLACK) -> None:
        """`y` is the middle of the line. `anchor` is the share of its width that lies left of `x`."""
        self.set_font_size(size)
        self.set_fill_color(grey)
        self.set_text_color(grey)
        x, baseline = x - (anchor and anchor * self.width_of(text, size)), y + size * 0.125
        if _is_plain(text):
            self.text(x, baseline, text)
            return
        for run in _runs(text):
            self._put_run(run, x, baseline)
            x += run.width * self.font_size
        self.set_font("text")

    def _put_run(self, run: GlyphRun, x: float, baseline: float) -> None:
        self.set_font(self._font_for(run))
        place = self.x, self.y
        self.set_xy(x, baseline - 0.8 * self.font_size)  # where a cell has its baseline
        self.set_text_shaping(True, direction="rtl" if run.is_reversed else "ltr", language=run.language)
        page = self.page_operators()
        start = len(page)
        self.cell(text=run.text)
        if not run.face.is_own and script_of(run.text[0]) != EAST_ASIAN:
            page[start:] = _spelled(run, page[start:])
        self.set_text_shaping(False)
        self.x, self.y = place

    def _font_for(self, run: GlyphRun) -> str:
        """Embeds only the characters that are used, because fpdf takes seconds to read a whole Chinese font."""
        if run.face is own_face():
            return "text"
        for face, chars, name in self._subsets:
            if face is run.face and chars.issuperset(run.text):
                return name
        chars, name = self._expected.union(run.text), f"subset{len(self._subsets)}"
        file = Path(self._folder.name, f"{name}.otf")
        file.write_bytes(run.face.subset(chars))
        self.add_font(name, fname=file)
        self._subsets.append((run.face, chars, name))
        return name

    def shape(self, corners: Sequence[PagePoint], fill: int = WHITE) -> None:
        self.set_fill_color(fill)
        self.polygon(corners, style="DF")

    def paint(self, path: Iterable[str], origin: PagePoint, unit: float, grey: int, width: float | None = None) -> None:
        """Strokes or, with no `width`, fills a path of PDF operators, whose numbers count `unit`s from `origin`.

        A maze has thousands of walls, and this is many times as quick and as small as a call for each.
        """
        if body := "".join(path):
            scale, tone = unit * self.k, f"{grey / 255:.3f}"
            place = f"{scale:.5f} 0 0 {-scale:.5f} {origin[0] * self.k:.3f} {(self.h - origin[1]) * self.k:.3f} cm"
            pen, end = (f"{tone} g", "f") if width is None else (f"{tone} G {width / unit:.4f} w 1 J 1 j", "S")
            self.page_operators().extend(f"q {place} {pen}\n{body}{end} Q\n".encode())

    def page_operators(self) -> bytearray:
        """The PDF operators of the current page, to change in place. This is Clew's only use of fpdf2's internals."""
        operators = self.pages[self.page].contents
        assert isinstance(operators, bytearray)
        return operators


def _is_plain(text: str) -> bool:
    """Whether it needs neither shaping nor another font."""
    return text.isascii() or all(own_face().has(char) and not is_attached(char) for char in text)


def _runs(text: str) -> tuple[GlyphRun, ...]:
    """The shaped text, with a box for each character that no font has, which fpdf would leave out."""
    missing = {char for run in shaped(text) for char in run.text if not run.face.has(char) and char not in INVISIBLE}
    return shaped("".join("□" if char in missing else char for char in text))


def _spelled(run: GlyphRun, operators: bytearray) -> bytes:
    """Adds the letters to their glyphs, so that text with joined or stacked glyphs can be searched and copied.

    fpdf does this for only some glyphs, and loses Thai's marks. Its spans are removed, since spans cannot nest.
    """
    letters = run.text[::-1] if run.is_reversed else run.text  # PDF readers expect the order that is seen
    glyphs = re.sub(rb"/Span <</ActualText <\w*>>> BDC |EMC ", b"", operators)
    return f"/Span <</ActualText <FEFF{letters.encode('utf-16-be').hex()}>>> BDC\n".encode() + glyphs + b"EMC\n"
