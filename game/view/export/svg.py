"""The same painting, written as SVG."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape

from pygame import Rect, Surface

from game.text.fonts.direction import is_right_to_left
from game.text.fonts.scripts import EAST_ASIAN, language_of, script_of
from game.view.art import Art
from game.view.painter import Painter, Point
from game.view.sprites import Type, blank, png_bytes, text_ascent
from game.view.theme import Theme

FAMILIES = ("Inter, 'Segoe UI', Helvetica, Arial, sans-serif", "'JetBrains Mono', Menlo, Consolas, monospace")
LANGUAGE_TAGS = {"zh": "zh-CN", "ja": "ja", "ko": "ko"}


class SvgPainter(Painter):
    has_pixels = False

    def __init__(self, size: tuple[int, int], theme: Theme, scale: float) -> None:
        super().__init__(blank((1, 1)), theme, scale)
        self.area = Rect((0, 0), size)
        self._symbols: dict[Art, str] = {}
        self._parts = ["<g>"]

    def clip(self, rect: Rect | None) -> None:
        name = f"clip{len(self._parts)}"
        clip = f'<clipPath id="{name}"><rect {_place(rect)}/></clipPath><g clip-path="url(#{name})">' if rect else "<g>"
        self._parts.append(f"</g>{clip}")

    def box(
        self, rect: Rect, fill: str | None, radius: float = 0, outline: str | None = None, width: float = 1
    ) -> None:
        edge = f' stroke="{outline}" stroke-width="{self.px(width)}"' if outline else ""
        self._parts.append(f'<rect {_place(rect)} rx="{self.px(radius)}" fill="{fill or "none"}"{edge}/>')

    def glyphs(self, text: str, place: Rect, style: Type, colour: str) -> None:
        """Held to the width that it has in the window, whatever font the viewer has."""
        if text.strip():
            where = f'x="{place.x}" y="{place.y + text_ascent(style)}"'
            self._parts.append(
                _text(text, f'{where} textLength="{place.w}" lengthAdjust="spacingAndGlyphs"', style, colour)
            )

    def art(self, art: Art, centre: Point, cell: float) -> None:
        name = self._symbols.setdefault(art, f"art{len(self._symbols)}")
        place = f"translate({centre[0]:g} {centre[1]:g}) scale({cell / 100:g})"
        self._parts.append(f'<use xlink:href="#{name}" transform="{place}"/>')

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        if len(points) < 2:
            return
        path = " ".join(f"{x:g},{y:g}" for x, y in points)
        self._parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}"/>')

    def image(self, image: Surface, corner: tuple[int, int]) -> None:
        data = f"data:image/png;base64,{b64encode(png_bytes(image)).decode()}"
        self._parts.append(f'<image {_place(image.get_rect(topleft=corner))} xlink:href="{data}"/>')

    def take_drawn(self) -> str:
        """Removes what has been drawn, and gives it."""
        drawn = "".join(self._parts[1:])
        del self._parts[1:]
        return drawn

    def symbols(self) -> str:
        """The art that the drawing refers to."""
        return "\n".join(svg_symbol(art, name) for art, name in self._symbols.items())

    def document(self) -> bytes:
        _, _, width, height = self.area
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xml:space="preserve" '
            f'width="{width}" height="{height}" viewBox="0 0 {width} {height}">\n'
            f"<defs>{self.symbols()}</defs>\n" + "\n".join(self._parts) + "</g></svg>\n"
        ).encode()


def _place(rect: Rect) -> str:
    return f'x="{rect.x}" y="{rect.y}" width="{rect.w}" height="{rect.h}"'


def _text(text: str, where: str, style: Type, colour: str) -> str:
    face = f'font-family="{FAMILIES[style.mono]}" font-size="{style.size}" font-weight="{700 if style.bold else 400}"'
    if EAST_ASIAN in map(script_of, text):  # the viewer chooses among its fonts by the language
        face += f' xml:lang="{LANGUAGE_TAGS[language_of(text)]}"'
    if is_right_to_left(text):
        text = f"\N{RIGHT-TO-LEFT ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return f'<text {where} {face} fill="{colour}">{escape(text)}</text>'


def svg_symbol(art: Art, name: str) -> str:
    label = ""
    if art.label:
        where = f'x="{art.label.x}" y="{art.label.y + 0.36 * art.label.size:g}" text-anchor="middle"'
        label = _text(art.label.text, where, Type(art.label.size, bold=True), art.label.colour)
    return f'<g id="{name}">{art.body}{label}</g>'
