"""A picture file as plain pixels: grey or RGB, upright, with nothing transparent."""

import io

from PIL import Image, ImageOps

from game.formats.source import unreadable
from game.text import _

MAX_PIXELS = 25_000_000


def open_picture(data: bytes) -> Image.Image:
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
        picture = picture.convert("I").point(lambda value: value / 257).convert("L")
    if picture.has_transparency_data:
        clear = picture.convert("RGBA")
        is_white_ink = clear.convert("LA").resize((1, 1), Image.Resampling.BOX).convert("L").tobytes()[0] > 240
        picture = Image.new("RGB", picture.size, "black" if is_white_ink else "white")
        picture.paste(clear, mask=clear)
    mode = "L" if picture.mode in ("1", "L") else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)
