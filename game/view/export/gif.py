"""Writes a GIF a frame at a time, each as just the rectangle that changed, so memory does not grow with it."""

from typing import BinaryIO

import pygame
from PIL import GifImagePlugin, Image, ImageChops, ImageColor
from pygame import Surface

UNCHANGED = 255  # the transparent index
SAME = [255] + [0] * 255
ALL_SAME = SAME[::-1]


def _image(surface: Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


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
        self._before: Image.Image | None = None
        screen = Image.new("P", (width, height))
        screen.putpalette(palette + [0] * (768 - len(palette)))
        file.writelines(GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})[0])

    def add(self, surface: Surface, milliseconds: int) -> None:
        frame = _image(surface)
        change = ImageChops.difference(frame, self._before) if self._before else None
        box = (change.getbbox() or (0, 0, 1, 1)) if change else (0, 0, *frame.size)
        patch = frame.crop(box).quantize(palette=self._palette, dither=Image.Dither.NONE)
        if change:  # what stayed the same is left transparent, which packs far smaller
            patch.paste(UNCHANGED, mask=change.crop(box).point(SAME * 3).convert("L").point(ALL_SAME))
        details = {"duration": milliseconds, "disposal": 1, "transparency": UNCHANGED}
        self._file.writelines(GifImagePlugin.getdata(patch, box[:2], **details))
        self._before = frame

    def close(self) -> None:
        self._file.write(b";")
