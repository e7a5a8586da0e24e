"""A picture as two inks, wall and floor, and marks in any other colour."""

import io
from math import dist
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageOps

from game.formats.source import unreadable
from game.text import _

MAX_PIXELS = 25_000_000
SAMPLE = 600  # pixels a side that are enough to tell the colours
APART = 90  # how far two colours must be to count as two, where black is 441 from white
OFF_INK = 56  # how far a channel must be from any mixture of the inks to be a mark

Colour = tuple[float, ...]


class Inks(NamedTuple):
    dark: Image.Image  # 255 where a pixel is nearer to the darker ink
    marks: Image.Image | None  # 255 where it is neither
    picture: Image.Image


def _open(data: bytes) -> Image.Image:
    too_large = unreadable(_("the picture is past the limit of {limit} million pixels", limit=MAX_PIXELS // 10**6))
    try:
        picture: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "BMP", "GIF", "JPEG"))
        if picture.width * picture.height > MAX_PIXELS:
            raise too_large
        picture.load()
        ImageOps.exif_transpose(picture, in_place=True)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise unreadable(_("this picture is damaged or cut short")) from None
    if picture.mode.startswith("I"):  # 16 bits of grey
        picture = picture.convert("I").point(lambda value: value / 257)
    if picture.has_transparency_data:
        clear = picture.convert("RGBA")
        is_white_ink = clear.convert("LA").resize((1, 1), Image.Resampling.BOX).convert("L").tobytes()[0] > 240
        picture = Image.new("RGB", picture.size, "black" if is_white_ink else "white")
        picture.paste(clear, mask=clear)
    return picture.convert("L" if picture.mode in ("1", "L", "I") else "RGB")


def find_inks(data: bytes) -> Inks:
    picture = _open(data)
    dark, light = _two_inks(picture)
    span = [high - low for low, high in zip(dark, light, strict=True)]
    weights = [255 * part / sum(each * each for each in span) for part in span]
    shift = -sum(weight * low for weight, low in zip(weights, dark, strict=True))
    if picture.mode == "L":
        return Inks(picture.point(lambda grey: 255 * (grey * sum(weights) + shift < 128)), None, picture)
    lightness = picture.convert("L", (*weights, shift))  # 0 at the dark ink and 255 at the light one
    is_dark = lightness.point(lambda value: 255 * (value < 128))
    mixtures = [round(low + part * value / 255) for value in range(256) for low, part in zip(dark, span, strict=True)]
    lightness.putpalette(mixtures)
    off = ImageChops.difference(picture, lightness.convert("RGB"))
    marks = off.point([255 * (value > OFF_INK) for value in range(256)] * 3).convert("L").point([0] + [255] * 255)
    return Inks(is_dark, marks if marks.getbbox() else None, picture)


def _two_inks(picture: Image.Image) -> tuple[Colour, Colour]:
    """The commonest colour, and the commonest that is unlike it. The darker comes first."""
    small = picture.resize((min(picture.width, SAMPLE + 1), min(picture.height, SAMPLE + 1)), Image.Resampling.NEAREST)
    counted = ImageOps.posterize(small.convert("RGB"), 4).getcolors(16**3) or []
    colours = [(count, tuple(value * 17 / 16 for value in colour)) for count, colour in counted]  # type: ignore[union-attr]
    colours.sort(reverse=True)
    first = colours[0][1]
    unlike = [(count, colour) for count, colour in colours if dist(colour, first) > APART]
    if not unlike:
        raise unreadable(_("this picture is all one colour, or nearly"))
    # Thin lines are often blurred, so a colour counts for more the farther it is from the first.
    second = max(unlike, key=lambda each: each[0] * dist(each[1], first) ** 2)[1]
    apart = dist(first, second)
    near = sum(count for count, colour in colours if min(dist(colour, first), dist(colour, second)) < apart / 4)
    flat = sum(count for count, _colour in colours[:6])
    if max(near, flat) < 0.75 * small.width * small.height:
        raise unreadable(
            _("this looks like a photograph; Clew reads flat drawings of a grid maze, in two main colours")
        )
    return (first, second) if _brightness(first) < _brightness(second) else (second, first)


def _brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def widened(marks: Image.Image) -> Image.Image:
    """With the blurred rim of each mark, which is of neither ink."""
    return marks.filter(ImageFilter.BoxBlur(1)).point([0] + [255] * 255)
