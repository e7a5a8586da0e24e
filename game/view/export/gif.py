"""Writes a GIF a frame at a time, each as just the rectangle that changed, so memory does not grow with it."""

import re
import struct
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from tempfile import TemporaryFile
from typing import BinaryIO

from PIL import Image, ImageChops, ImageColor
from pygame import Rect, Surface

UNCHANGED = 255  # the transparent index
NOT_ZERO = bytes([0] + [255] * 255)
HEADER = 13 + 3 * 256  # bytes of a GIF before its first frame, with a full palette
CORNER = 9  # bytes of a frame before its left and top
HAS_FULL_PALETTE = 0x87  # the header's flags for one palette of 256 colours
LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
MOST_WAITING = 3  # frames that are still to be packed
BAND = 96  # rows of pixels that are compared at once
CHANGED_COLUMNS = re.compile(rb"\x01+(?:\x00{1,64}\x01+)*")  # with the gaps that are not worth leaving out


def _image(surface: Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, surface.get_buffer(), "raw", "BGRX", surface.get_pitch())


def _edges(rect: Rect) -> tuple[int, int, int, int]:
    return rect.left, rect.top, rect.right, rect.bottom


def _header(width: int, height: int, palette: list[int]) -> bytes:
    screen = struct.pack("<HHBBB", width, height, HAS_FULL_PALETTE, 0, 0)
    return b"GIF89a" + screen + bytes(palette).ljust(3 * 256, b"\0") + LOOP_FOR_EVER


def packed_frame(patch: Image.Image, corner: tuple[int, int], milliseconds: int) -> bytearray:
    """One frame of a GIF. Pillow has no call for that, so this saves a whole GIF and cuts its frame out.

    It depends on where Pillow puts the parts of that file. The file is a real one, because only then does Pillow let
    other threads run.
    """
    with TemporaryFile(buffering=0) as file:
        patch.save(
            file, "GIF", optimize=False, interlace=False, duration=milliseconds, disposal=1, transparency=UNCHANGED
        )
        file.seek(HEADER)
        frame = bytearray(file.read()[:-1])  # without the file's end mark
    struct.pack_into("<HH", frame, CORNER, *corner)
    return frame


class GifWriter:
    def __init__(self, file: BinaryIO, samples: list[Surface], colours: list[str]) -> None:
        """The one palette has `colours`, and as many more as suit the sample frames."""
        width, height = samples[0].size
        sheet = Image.new("RGB", (width, height * len(samples)))
        for index, sample in enumerate(samples):
            sheet.paste(_image(sample), (0, index * height))
        found = sheet.quantize(UNCHANGED - len(colours), Image.Quantize.MAXCOVERAGE).getpalette() or []
        palette = [*(part for colour in colours for part in ImageColor.getrgb(colour)), *found][: 3 * UNCHANGED]
        self._palette = Image.new("P", (1, 1))
        self._palette.putpalette(palette)
        self._file = file
        self._packer = ThreadPoolExecutor(1)  # packs a frame while the next is drawn
        self._waiting: deque[Future[None]] = deque()
        self._bands: dict[int, bytes] = {}  # the pixels of the frame before, by their top row
        self._shown = Image.new("L", (width, height), UNCHANGED)  # that frame, as indices into the palette
        file.write(_header(width, height, palette))

    def add(self, surface: Surface, milliseconds: int) -> None:
        changes = list(self._changes(surface))
        box = changes[0].unionall(changes) if changes else Rect(0, 0, 1, 1)
        patch = Image.new("L", box.size, UNCHANGED)  # what stayed the same is left transparent, which packs far smaller
        for rect in changes:
            piece = _image(surface.subsurface(rect)).quantize(palette=self._palette, dither=Image.Dither.NONE)
            new = Image.frombytes("L", rect.size, piece.tobytes())
            differs = ImageChops.difference(new, self._shown.crop(_edges(rect))).tobytes().translate(NOT_ZERO)
            patch.paste(new, (rect.x - box.x, rect.y - box.y), Image.frombytes("1", rect.size, differs, "raw", "1;8"))
            self._shown.paste(new, rect.topleft)
        self._waiting.append(self._packer.submit(self._pack, patch, box.topleft, milliseconds))
        if len(self._waiting) > MOST_WAITING:
            self._waiting.popleft().result()

    def _pack(self, patch: Image.Image, corner: tuple[int, int], milliseconds: int) -> None:
        self._file.write(packed_frame(patch, corner, milliseconds))

    def _changes(self, surface: Surface) -> Iterator[Rect]:
        """Rectangles that hold every pixel that differs from the frame before."""
        pixels, pitch = memoryview(surface.get_buffer()), surface.get_pitch()  # type: ignore[arg-type]
        for top in range(0, surface.height, BAND):
            old, new = self._bands.get(top), bytes(pixels[top * pitch : (top + BAND) * pitch])
            self._bands[top], size = new, (surface.width, len(new) // pitch)
            if old is None:
                yield Rect((0, top), size)
            elif new != old:
                images = (Image.frombuffer("RGBX", size, band, "raw", "RGBX", pitch, 1) for band in (old, new))
                columns, rows = map(bytes, ImageChops.difference(*images).getprojection())
                first, last = rows.find(1), rows.rfind(1)
                for span in CHANGED_COLUMNS.finditer(columns):
                    yield Rect(span.start(), top + first, len(span[0]), last + 1 - first)

    def close(self) -> None:
        self._packer.shutdown()
        for frame in self._waiting:
            frame.result()  # raises what went wrong
        self._file.write(b";")
