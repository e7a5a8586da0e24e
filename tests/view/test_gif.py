import random

import pygame
from PIL import Image, ImageSequence

from game.view.export.gif import GifWriter
from game.view.sprites import blank

COLOURS = ["#000000", "#ff0000", "#0000ff", "#00ff00", "#ffffff"]


def test_every_frame_reads_back_as_it_was_drawn(tmp_path):
    rng, surface, frames = random.Random(1), blank((301, 211)), []
    with open(tmp_path / "run.gif", "wb") as file:
        gif = GifWriter(file, [surface], COLOURS)
        for index in range(40):
            for _ in range(index % 5):  # some frames change nothing
                x, y = rng.choice([0, 300, rng.randrange(301)]), rng.choice([0, 210, rng.randrange(211)])
                surface.fill(rng.choice(COLOURS), (x, y, rng.choice([1, 90]), rng.choice([1, 120])))
            gif.add(surface, 40)
            frames.append(pygame.image.tobytes(surface, "RGB"))
        gif.close()
    with Image.open(tmp_path / "run.gif") as image:
        assert [frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(image)] == frames
