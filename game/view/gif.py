"""Writes a GIF a frame at a time, each as just the rectangle that changed, so memory does not grow with it."""

from typing import BinaryIO

import pygame
from PIL import GifImagePlugin, Image, ImageChops
from pygame import Surface


def _image(surface: Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


class GifWriter:
    def __init__(self, file: BinaryIO, samples: list[Surface]) -> None:
        """The one palette is made from the sample frames."""
        width, height = samples[0].size
        sheet = Image.new("RGB", (width, height * len(samples)))
        for index, sample in enumerate(samples):
            sheet.paste(_image(sample), (0, index * height))
        self._file = file
        self._palette = sheet.quantize(256, Image.Quantize.MAXCOVERAGE).crop((0, 0, width, height))
        self._before: Image.Image | None = None
        file.writelines(GifImagePlugin.getheader(self._palette.copy(), info={"loop": 0, "optimize": False})[0])

    def add(self, surface: Surface, milliseconds: int) -> None:
        frame = _image(surface)
        box = ImageChops.difference(frame, self._before).getbbox() if self._before else (0, 0, *frame.size)
        box = box or (0, 0, 1, 1)
        patch = frame.crop(box).quantize(palette=self._palette, dither=Image.Dither.NONE)
        self._file.writelines(GifImagePlugin.getdata(patch, box[:2], duration=milliseconds, disposal=1))
        self._before = frame

    def close(self) -> None:
        self._file.write(b";")
