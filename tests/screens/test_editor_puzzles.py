import pytest

from game.base.jobs import finish
from game.edit.block import Block
from game.edit.inspector import inspect
from game.formats.reader import read_file
from game.play.progress import fingerprint
from tests.screens.test_editor import rows
from tests.support import CASES

TRAP = str(CASES / "puzzles/arrow-trap.txt")


def settle(game):
    def is_done():
        findings = game.screen.inspector.findings(game.screen.document.level)
        return findings and findings.review

    game.until(is_done)
    game.frames()


def test_keys_choose_the_puzzle_tiles_and_there_is_one_minotaur(launch, level_file):
    game = launch("edit", level_file("S.....", "......", ".....E"))
    game.press("z space right y y space right g space right g g space shift+m")
    game.draw((0, 1), (0, 3))
    game.press("f")
    game.draw((2, 0))
    assert rows(game) == ["S.....", ".~v!h.", "M....E"]


@pytest.mark.parametrize(
    ("change", "tiles"), [(Block.mirrored, b"<^v>"), (Block.flipped, b"<^v>"), (Block.rotated, b"^><v")]
)
def test_arrows_turn_with_their_block(change, tiles):
    assert change(Block(2, 2, b"^><v")).tiles == tiles


def test_par_comes_before_the_share_of_traps():
    reports = []
    finish(inspect(read_file(TRAP).level, reports.append))
    first, *_between, last = (report.text for report in reports)
    assert "Par is 5" in first and "Counting traps" in first
    assert "Par is 5" in last and "42% of states are traps" in last


def test_only_traps_are_shaded(launch):
    game = launch("edit", TRAP)
    settle(game)

    def looks():
        return [game.picture((x - 20, y - 20, 40, 40)) for x, y in map(game.at, [(2, 0), (0, 4)])]

    before = looks()
    game.press("q")
    assert [old == new for old, new in zip(before, looks(), strict=True)] == [False, True]


def test_details_set_corners_thread_and_scenery(launch, level_file):
    game = launch("edit", level_file("; thread: red", "S..E"))
    game.press("ctrl+i return")
    assert game.screen.document.level.settings == {"thread": "red"}
    game.press("ctrl+i" + " tab" * 6 + " right tab right tab right return")
    assert game.screen.document.level.settings == {"corners": "cut", "thread": "tight", "scenery": "snow"}


@pytest.mark.parametrize("asks", ["", "o", "n", "ctrl+k return"])
def test_only_asking_shows_the_route_and_costs_the_stars(launch, level_file, asks):
    path = level_file("S.", ".E")
    game, key = launch("play", path), fingerprint(read_file(path).level)
    game.press("ctrl+e")
    settle(game)
    game.press(asks)
    assert bool(game.screen._scene(game.app.theme).sheets) == bool(asks)
    game.press("escape right down")
    game.until(lambda: game.app.progress.is_finished(key))
    assert (game.app.progress.record(key) is None) == bool(asks)


def test_an_author_sees_each_best_route_and_the_notes(launch, level_file):
    game = launch("edit", level_file("S..#~", "..E##"))
    settle(game)
    pictures = []
    for _turn in range(4):
        pictures.append(game.picture(game.screen.viewport.camera.rect))
        game.press("n")
        game.frames(2)
    assert len(set(pictures)) == 3 and pictures[0] == pictures[3]
    assert (0, 4) in dict(game.screen._scene(game.app.theme).markers)
    game.press("ctrl+k")
    assert "the same without the ice" in game.panel.form.text and "(0, 4)" in game.panel.form.text


def test_the_mirror_pen_turns_arrows_and_spares_single_tiles(launch, level_file):
    game = launch("edit", level_file("S....", ".....", ".....", "....E"))
    game.press("j y space j y")
    game.draw((0, 2))
    assert rows(game) == ["S.v..", ".>.<.", ".....", "..^.E"]
    game.press("ctrl+z ctrl+z j down left shift+m space z")
    game.draw((0, 4), (0, 3))
    assert rows(game) == ["S~.~~", ".M...", ".....", "~~.~E"]


def test_resize_takes_a_size_and_keeps_the_border_and_the_exit(launch):
    game = launch("edit")
    game.press("ctrl+e")
    game.type(4)
    game.press("tab")
    game.type(11)
    game.press("return")
    assert rows(game) == ["###########", "#S........#", "#......E..#", "###########"]
