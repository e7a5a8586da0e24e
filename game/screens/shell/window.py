"""The window itself, and the user's own folder."""

import os
from pathlib import Path

import pygame

from game.base.errors import ClewError
from game.base.startup import collect_between_frames
from game.text import _
from game.view.art import marker_art
from game.view.sprites import art_sprite
from game.view.theme import load_theme

SMALLEST = (800, 600)
PREFERRED = (1280, 800)


def user_folder() -> Path:
    if chosen := os.environ.get("CLEW_HOME"):
        return Path(chosen).absolute()
    try:
        return Path(pygame.system.get_pref_path("", "clew"))
    except pygame.error:  # it could not be made; saving will say so
        return Path.home() / ".clew"


def open_window(size: tuple[int, int] | None = None) -> pygame.Window:
    collect_between_frames()
    no_display = _("there is no display to open a window on. `clew solve LEVEL` and `clew export` need none")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # sizes in points and sharp pixels, as on a Mac
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # an input method shows its own list of candidates
    try:
        pygame.display.init()
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise ClewError(no_display)
        if pygame.display.get_driver() == "x11":  # shared memory starts sooner and costs less than OpenGL there
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        if size is None:
            desktop = pygame.display.get_desktop_sizes()[0]
            size = (
                max(SMALLEST[0], min(PREFERRED[0], desktop[0] - 60)),
                max(SMALLEST[1], min(PREFERRED[1], desktop[1] - 100)),
            )
        window = pygame.Window("Clew", size, resizable=True, allow_high_dpi=True)
        window.minimum_size = SMALLEST
        window.set_icon(art_sprite(marker_art(load_theme("dark"), "ball"), 96)[0])
        window.get_surface()
    except pygame.error as error:
        raise ClewError(f"{no_display} ({error})") from None
    pygame.key.set_repeat(320, 45)
    return window
