"""A Mac's window has an alpha channel."""

import pygame

from tests.driver import Driver


class WindowWithAlpha:
    def __init__(self, window):
        self._window, self._surface = window, pygame.Surface(window.size, pygame.SRCALPHA, 32)

    def get_surface(self):
        return self._surface

    def __getattr__(self, name):
        return getattr(self._window, name)


def test_a_dialog_looks_the_same_and_its_backdrop_is_not_blended():
    driver = Driver()
    driver.until(lambda: all(map(driver.screen.cards.get, driver.screen.visible)))
    driver.press("f2")
    usual = driver.picture()
    driver.press("escape")
    driver.app.window = WindowWithAlpha(driver.app.window)
    driver.press("f2")
    assert max(abs(one - other) for one, other in zip(driver.picture(), usual, strict=True)) <= 2
    assert not driver.app._backdrop[1].get_flags() & pygame.SRCALPHA
