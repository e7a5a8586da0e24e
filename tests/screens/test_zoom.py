import pygame
import pytest


@pytest.mark.parametrize("notches", [2, -1])
@pytest.mark.parametrize("offset", [(-170, -130), (150, 110)])
def test_what_is_under_the_pointer_stays_there(launch, level_file, notches, offset):
    rows = ["." * 61] * 30
    game = launch("watch", level_file(*rows, "." * 30 + "SE" + "." * 29, *rows))
    camera = game.boards[0].camera
    camera.zoom_to(20)
    pointer = camera.rect.centerx + offset[0], camera.rect.centery + offset[1]
    cell = camera.cell_at(pointer)
    pointer = game.at(cell)
    game.post(pygame.MOUSEMOTION, pos=pointer)
    game.post(pygame.MOUSEWHEEL, y=notches, precise_y=notches)
    game.frames()
    assert (camera.size - 20) * notches > 0
    assert game.at(cell) == pytest.approx(pointer, abs=4)  # the board lies on whole pixels
