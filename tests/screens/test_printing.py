from game.base import desktop
from game.maze.level import Level
from game.screens.core.opened_level import OpenedLevel
from game.screens.core.requests import Edit
from game.screens.parts.printing import ask_to_print
from tests.driver import Driver
from tests.worksheets.test_worksheet import pages


def editing(*rows):
    driver = Driver()
    driver.app.go(Edit(OpenedLevel(Level.from_rows(*rows, title="Mine"))))
    driver.press("ctrl+p")
    return driver


def test_the_editor_prints_its_level_and_never_over_an_earlier_print(home):
    driver = editing("S..E")
    driver.choose("Print")
    driver.until(lambda: driver.viewed)
    driver.press("ctrl+p down right return")
    driver.until(lambda: len(driver.viewed) == 2)
    first, second = home / "prints/mine.pdf", home / "prints/mine-2.pdf"
    assert driver.viewed == [first, second]
    assert "3 moves" in pages(first)[1] and len(pages(second)) == 1


def test_an_unfinished_level_is_not_printed():
    driver = editing("S...")
    assert not driver.panel and "no exit" in driver.app.notice


def test_with_no_viewer_it_says_where_the_file_is():
    driver = editing("S..E")
    desktop.open_on_desktop = lambda path: False
    driver.choose("Print")
    driver.until(lambda: driver.panel and "mine.pdf" in driver.panel.form.text)


def test_a_pack_names_what_it_leaves_out(home, tmp_path):
    (tmp_path / "good.txt").write_text("S.E\n")
    driver = Driver()
    ask_to_print(driver.app, "Pack", [str(tmp_path / "good.txt"), str(tmp_path / "gone.txt")], author="Ana")
    driver.press("return")
    driver.until(lambda: driver.viewed)
    assert "gone.txt" in driver.panel.form.text and "Ana" in pages(home / "prints/pack.pdf")[0]
