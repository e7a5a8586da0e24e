"""Short sounds, synthesised from the notes in assets/sounds.json. With no audio device they are silent."""

import json
import os
import wave
from array import array
from functools import cache
from importlib import import_module
from io import BytesIO
from math import sin, tau
from pathlib import Path

import pygame

from game.base.paths import ASSETS
from game.base.startup import allow_mixer

RATE = 11025
ATTACK = 0.004  # seconds; a sharper start would click


@cache
def _has_audio() -> bool:
    allow_mixer()
    saved = os.dup(2)
    try:
        import_module("pygame.mixer")
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)  # ALSA prints a page of errors where there is no device
        pygame.mixer.init(buffer=512)
    except (pygame.error, ImportError):
        return False
    finally:
        os.dup2(saved, 2)
        os.close(saved)
    return True


def wave_file(name: str) -> bytes:
    notes = json.loads(Path(ASSETS, "sounds.json").read_bytes())["sounds"][name]
    samples = array("h", [0]) * (int(RATE * max(start + length for start, length, *_ in notes)) + 2)
    for start, length, first, last, loudness in notes:
        for index in range(int(RATE * length)):
            time = index / RATE
            phase = tau * time * (first + (last - first) * time / length / 2)
            level = loudness * min(1, time / ATTACK) * (1 - time / length) ** 2
            samples[int(RATE * start) + index] += int(32767 * level * (sin(phase) + 0.25 * sin(2 * phase)))
    file = BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(samples.tobytes())
    return file.getvalue()


@cache
def _sound(name: str) -> "pygame.mixer.Sound":
    return pygame.mixer.Sound(file=BytesIO(wave_file(name)))


def play_sound(name: str) -> None:
    if _has_audio():
        _sound(name).play()
