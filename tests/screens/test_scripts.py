import pygame

from tests.support import need_fonts


def test_the_window_says_which_font_to_install(font_folder, launch, level_file, words):
    (path := level_file()).write_text("; title: 迷宫\nS.E\n", "utf-8")
    game = launch(path)
    assert "Install Noto Sans CJK" in " ".join(words(game))


def test_a_long_composition_stays_in_its_field(launch, words, monkeypatch):
    need_fonts("迷宫")
    places = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", places.append)
    game = launch("edit")
    game.press("ctrl+i")
    game.type("迷宫\u3000" * 30)
    game.post(pygame.TEXTEDITING, text="zhan'ding")
    assert any(text.endswith("迷宫\u3000zhan'ding") for text in words(game))
    assert any(spot.rect.contains(places[-1]) and spot.click for spot in game.app.hotspots)
