"""--start, --exit, --moves and clicked ends last for one game. The editor never saves them unasked."""

import pytest

from game.screens.editor.screen import EditorScreen

pytestmark = pytest.mark.usefixtures("no_ink")
LEVEL = "S.....E", ".......", ".......", "......E"
FLAGS = ["--exit 2,5 --moves 8", "--start 2,2", "--exit 2,5", "--moves 8"]
ROUTES = [("play", "ctrl+e"), ("play", "tab e"), ("watch", "e"), ("watch", "tab ctrl+e"), ("race", "e"), ("edit", "")]


def with_a_wall(text):
    """The editor's cursor starts on (1, 1)."""
    return text.replace("\n..", "\n.#", 1)


@pytest.mark.parametrize("flags", FLAGS)
@pytest.mark.parametrize(("command", "keys"), ROUTES)
def test_saving_changes_only_what_was_drawn(launch, level_file, command, keys, flags):
    path = level_file(*LEVEL)
    before = path.read_text()
    game = launch(command, path, *flags.split())
    game.press(keys)
    assert isinstance(game.screen, EditorScreen) and "as it is saved" in game.app.notice
    game.press("ctrl+s")
    assert path.read_text() == before
    game.press("space ctrl+s")
    assert path.read_text() == with_a_wall(before)


@pytest.mark.parametrize("keys", ["e", "return ctrl+e", "w e"])
def test_a_folders_flags_are_not_saved_either(launch, level_file, keys):
    path = level_file(*LEVEL, name="pack/one.txt")
    before = path.read_text()
    launch("play", path.parent, *FLAGS[0].split()).press(f"{keys} space ctrl+s")
    assert path.read_text() == with_a_wall(before)


def test_the_game_keeps_its_flags_after_an_edit(launch, level_file):
    game = launch("play", level_file(*LEVEL), *FLAGS[0].split())
    game.press("ctrl+e space ctrl+s escape")
    game.until(lambda: game.screen.source.opened.level.tile((1, 1)) == ord("#"))
    assert game.screen.source.opened.level.exits == [(2, 5)] and game.screen.source.opened.level.moves == 8


def test_a_draft_holds_no_flags(launch, level_file):
    path = level_file(*LEVEL)
    before = path.read_text()
    game = launch("play", path, *FLAGS[0].split())
    game.press("ctrl+e space")
    game.screen.file.close()  # as a kill would leave it
    later = launch()
    later.choose("Open it")
    later.press("ctrl+s")
    assert path.read_text() == with_a_wall(before)


def test_clicked_ends_are_not_saved_over_another_format_unasked(launch, level_file):
    path = level_file("type octile", "height 2", "width 3", "map", "...", ".@.", name="small.map")
    before = path.read_text()
    game = launch("play", path)
    game.draw((0, 0))
    game.draw((1, 2))
    game.press("ctrl+e ctrl+s")
    assert game.screen.document.level.exits == [(1, 2)]
    assert "start, exits and moves" in game.panel.form.text and path.read_text() == before


def test_the_window_says_that_a_rule_was_ignored(launch, tmp_path):
    (path := tmp_path / "mine.txt").write_text("; thred: solid\n#S.E#\n")
    assert launch("play", path).app.notice.startswith("mine.txt:1: this line changes nothing")
