"""Text fields, input methods, and the keyboards and displays of each system."""

import re
from pathlib import Path

import pygame
import pytest

from game.screens.core.keys import Key

# Each screen, and each state in which it has other actions.
SCREENS = [
    ("play", ""),
    ("play dead-end", ""),
    ("play dead-end --moves 8", ""),
    ("watch dead-end", ""),
    ("watch dead-end", "p"),
    ("watch dead-end", "x"),
    ("race dead-end", ""),
    ("edit", ""),
    ("edit", "ctrl+l"),
    ("edit", "ctrl+g return"),
    ("edit", "space escape"),
]
FIELDS = [
    ("play", "o"),
    ("edit", "ctrl+i"),
    ("edit", "ctrl+e"),
    ("edit", "ctrl+shift+s"),
    ("watch dead-end", "x up up up"),
]
# From Apple's list of standard shortcuts. Cmd+Q and Cmd+, are left out: Clew gives them their usual meanings.
TAKEN_ON_A_MAC = {"Cmd+H", "Cmd+Option+H", "Cmd+M", "Cmd+Option+M", "Cmd+W", "Cmd+Tab", "Cmd+Shift+Tab", "Cmd+Space"}
TAKEN_ON_A_MAC |= {"Cmd+`", "Cmd+Option+Esc", "Cmd+Option+D", "Cmd+Shift+Q", "Cmd+Shift+/", "Cmd+?"}
TAKEN_ON_A_MAC |= {f"Cmd+Shift+{digit}" for digit in "345"}
NOT_ON_A_MAC_LAPTOP = re.compile(r"\b(F\d+|Home|End|PgUp|PgDn|Del|Insert|Ctrl|Alt|Bksp|Enter)\b")


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr("game.view.key_names.IS_MAC", True)


def chord_of(name, mod):
    """As SDL reports a key while text input is off: with the text that it has unshifted."""
    return Key.of(pygame.Event(pygame.KEYDOWN, key=ord(name), mod=mod, unicode=name)).chord


@pytest.mark.parametrize(("command", "keys"), FIELDS)
def test_text_input_is_on_only_while_a_field_has_focus_and_esc_leaves_it(launch, monkeypatch, command, keys):
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    game = launch(*command.split())
    screen = game.screen
    assert calls == ["off"]
    game.press(keys)
    assert calls == ["off", "on"] and game.panel.text_field
    game.press("7 escape")
    assert calls == ["off", "on", "off"] and game.panel is None and game.screen is screen


def test_an_input_method_has_the_keys_until_its_word_is_done(launch, monkeypatch):
    places = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", places.append)
    game = launch("edit")
    game.press("ctrl+i")
    empty = game.picture()
    game.post(pygame.TEXTEDITING, text="migong")
    game.press("return escape")
    assert game.panel and game.picture() != empty
    assert places[-1].x > places[0].x and any(
        spot.rect.contains(places[-1]) and spot.click for spot in game.app.hotspots
    )
    game.type("迷宫")
    game.press("return")
    assert game.screen.document.level.title == "迷宫"


@pytest.mark.parametrize(
    ("layout", "name", "mod", "chord"),
    [
        ("US", "/", pygame.KMOD_LSHIFT, "?"),
        ("US", "=", pygame.KMOD_LSHIFT, "="),
        ("US", "3", pygame.KMOD_RSHIFT, "#"),
        ("US", "4", pygame.KMOD_LSHIFT, "$"),
        ("US", "4", pygame.KMOD_CAPS, "4"),
        ("US", "=", pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT, "ctrl+="),
        ("Spanish", "'", pygame.KMOD_LSHIFT, "?"),
        ("Spanish", "+", 0, "="),
        ("Spanish", "3", pygame.KMOD_RALT, "#"),
        ("Spanish, on Windows", "3", pygame.KMOD_RALT | pygame.KMOD_LCTRL, "#"),
        ("German", "ß", pygame.KMOD_LSHIFT, "?"),
        ("German", "#", 0, "#"),
        ("French", ";", pygame.KMOD_LSHIFT, "."),
        ("French", "3", pygame.KMOD_LSHIFT, "3"),
        ("French", "3", pygame.KMOD_RALT, "#"),
        ("French", "6", 0, "-"),
        ("French", "6", pygame.KMOD_LSHIFT, "6"),
    ],
)
def test_symbols_are_known_with_text_input_off(launch, monkeypatch, layout, name, mod, chord):
    if layout == "French":
        monkeypatch.setattr("game.screens.core.keys._is_azerty", lambda: True)
    launch()
    assert chord_of(name, mod) == chord


def test_symbols_reach_the_screens(launch):
    game = launch("edit")
    size = game.screen.viewport.camera.size
    for keys, tile in (("shift+4", "$"), ("shift+3", "#"), ("3", "3"), ("altgr+3", "#")):
        game.press(keys)
        assert chr(game.screen.tools.tile) == tile
    game.press("shift+= shift+/")
    assert game.screen.viewport.camera.size > size and type(game.panel).__name__ == "Help"


@pytest.mark.parametrize(("command", "keys"), SCREENS)
def test_every_command_shows_a_key_that_works_on_a_mac_laptop(launch, mac, command, keys):
    game = launch(*command.split())
    game.press(keys)
    actions = [action for action in game.app.front.actions() + game.app.shared_actions() if action.key_text]
    chords = {"Cmd": "cmd", "Option": "altgr", "Delete": "backspace", "Esc": "escape", "−": "-", "?": "shift+/"}
    chords |= {"←": "left", "→": "right", "↑": "up", "↓": "down"}
    for action in actions:
        shown = action.key_text
        assert shown not in TAKEN_ON_A_MAC and not NOT_ON_A_MAC_LAPTOP.search(shown), action.label
        if action.run and action.label != "Back" and not game.panel:
            game.down("=" if shown == "+" else "+".join(chords.get(part, part.lower()) for part in shown.split("+")))
            chord = Key.of(pygame.event.get(pygame.KEYDOWN)[0]).chord
            assert next(each for each in actions if chord in each.keys) is action, f"{shown} is not {action.label}"


def test_a_macs_keys_edit_and_seek(launch, mac, level_file):
    game = launch("edit", level_file("S..", "..E"))
    game.press("cmd+shift+h cmd+right")
    assert game.screen.document.level.tiles[:3] == b"..S" and game.screen.document.level.cols == 4
    game.press("shift+tab cmd+right")
    game.until(lambda: game.screen.playback.at_end)
    game.press("cmd+left")
    game.until(lambda: game.screen.playback.step == 0)


def test_other_systems_show_the_first_key(launch, monkeypatch):
    monkeypatch.setattr("game.view.key_names.IS_MAC", False)
    game = launch("edit")
    shown = {action.label: action.key_text for action in game.screen.actions() + game.app.shared_actions()}
    assert [shown[label] for label in ("Mirror", "Fullscreen", "Pan")] == ["Ctrl+H", "F11", "Alt+arrows"]
    assert [shown[label] for label in ("Cursor", "Draw", "…or shrink it")] == ["Arrows", "Space", "+ Shift"]


def test_fullscreen_does_not_press_a_dialogs_button(launch, monkeypatch):
    game = launch("edit")
    toggled = []
    monkeypatch.setattr(game.app.settings, "toggle", toggled.append)
    game.press("ctrl+i alt+return")
    assert game.panel and toggled == ["fullscreen"]


def test_a_dense_display_has_the_same_layout_in_more_pixels(launch, monkeypatch):
    class Dense:
        size, title, surface = (800, 600), "", pygame.Surface((1600, 1200))
        flip = destroy = lambda self: None

        def get_surface(self):
            return self.surface

    usual = launch("edit").app.hotspots
    monkeypatch.setattr("game.screens.shell.app.open_window", lambda size: Dense())
    game = launch("edit")
    assert game.app.hotspots[0].rect.h == 2 * usual[0].rect.h
    game.drag(tuple(pixels // 2 for pixels in game.at((3, 4))))
    assert game.screen.pen.cursor == (3, 4)


def test_the_top_of_a_drive_lists_the_other_drives(launch, monkeypatch, tmp_path):
    root = Path(tmp_path.anchor)
    monkeypatch.setattr("game.screens.dialogs.browser.drives", lambda: [str(root), str(tmp_path)])
    game = launch()
    game.press("o")
    game.type(root)
    game.press("return down return")
    assert game.panel.folder == tmp_path
