"""The web game, played with real keys and touches."""

import random
from urllib.parse import quote

import pytest

import clew
from game.base.jobs import finish
from game.base.paths import LEVELS
from game.formats.level_files import level_files, short_name
from game.maze.directions import DELTAS, JUMP, WAIT
from game.maze.level import Level
from game.maze.moves import Move
from game.play.walk import Walk
from game.view.export.game_page import GamePage
from game.view.theme import load_theme
from tests.browsers import chromium_tab, firefox_tab, static_host
from tests.support import ALL_TRIALS

MARKUP = """</title></script><script>window.ran=1</script><img src=x onerror="window.ran=1"><!-- '&amp; $data 迷宫"""
KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Numpad9", "Numpad3", "Numpad1", "Numpad7", "Space", "Space"]
FEW = ("first-frost", "hoofbeats")
STATE = "(walk => [walk.cell, walk.moves, walk.cost, walk.won, Boolean(walk.caught)])(app.play.walk)"
STARS = """document.querySelector('a.card[href="#hall"] .stars').dataset.stars"""
CUT_OFF = """[...document.querySelectorAll("button, a, canvas, h1")]
    .filter(each => (box => box.width && (box.left < 0 || box.right > innerWidth))(each.getBoundingClientRect()))
    .map(each => each.outerHTML)"""


@pytest.fixture(scope="module", params=["chromium", "firefox"][: 1 + ALL_TRIALS])
def browser_tab(request, tmp_path_factory):
    if request.param == "chromium":
        opened = chromium_tab(request.getfixturevalue("chromium"))
    else:
        opened = firefox_tab(tmp_path_factory.mktemp("firefox"))
    with opened as tab:
        yield tab


@pytest.fixture
def tab(browser_tab):
    """In the end, the page may not have had an error or asked for anything on the network."""
    browser_tab.faults = []
    yield browser_tab
    assert not browser_tab.faults


def write_game(folder, levels, title):
    page, path = GamePage([(title, list(levels.items()))], title, load_theme("dark")), folder / "game.html"
    path.write_text(finish(page.html()), encoding="utf-8")
    return path, {name: level for name, level in levels.items() if name not in page.left_out}


@pytest.fixture(scope="module")
def bundled(tmp_path_factory):
    levels = {
        short_name(path): clew.load(path) for path in level_files(LEVELS) if ALL_TRIALS or short_name(path) in FEW
    }
    path, kept = write_game(tmp_path_factory.mktemp("bundled"), levels, "Bundled")
    assert kept == levels
    return path, levels


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    hostile = Level.from_rows("S..E")
    for setting in ("title", "hint", "author"):
        hostile = hostile.with_setting(setting, MARKUP)
    levels = {
        "hall": Level.from_rows("S.E").with_setting("title", "Hall"),
        "sala 迷宫": Level.from_rows(".....", "..S..", ".....", "....E").with_setting("title", "Room"),
        "hostile": hostile,
    }
    return write_game(tmp_path_factory.mktemp("small"), levels, MARKUP)[0]


def visit(tab, path, name="", frame=None):
    """`frame` is the width of a sandboxed iframe, where the page has no storage."""
    link = name and f"#{quote(name)}"
    if not frame:
        tab.open(path.as_uri() + link)
        wait_for_level(tab, name)
        return
    style = f"position:fixed;left:0;top:0;border:0;width:{frame}px;height:600px"
    iframe = f'<iframe sandbox="allow-scripts" style="{style}" src="{path.name}{link}"></iframe>'
    path.with_name("course.html").write_text(f'<link rel="icon" href="data:,">{iframe}')
    with static_host(path.parent) as host:  # a sandboxed frame may not load a local file
        tab.open(f"{host}/course.html")
        tab.enter_frame()
        wait_for_level(tab, name)


def follow_link(tab, name):
    tab.read(f"void (location.hash = {name!r})")
    wait_for_level(tab, name)


def wait_for_level(tab, name):
    tab.wait_for(f"document.body?.dataset.level === {name!r}")


def play_at_random(tab, name, level, length):
    """It prefers ways that are open, so that it gets far from the start."""
    rng, walk = random.Random(name), Walk(level)
    ways = range(8 if level.moves == 8 else 4)
    for step in range(length):
        space = WAIT if walk.rules.has_minotaur and not walk.is_on_portal else JUMP
        is_open = [way for way in (*ways, space) if isinstance(walk.rules.attempt(walk.state, way), Move)]
        if walk.won or rng.random() < (0.7 if walk.catch else 0.15):
            key = "z"
            walk.undo()
        else:
            way = rng.choice(is_open if is_open and rng.random() < 0.75 else [*ways, space])
            key = KEYS[way]
            walk.move(way)
        tab.press(key)
        cell = walk.cell[0] * level.cols + walk.cell[1]
        expected = [cell, walk.moves, pytest.approx(walk.cost), walk.won, bool(walk.catch)]
        assert tab.read(STATE) == expected, f"{name}, step {step}, {key}"


@pytest.mark.parametrize("frame", [pytest.param(None, id="file"), pytest.param(800, id="iframe")][: 1 + ALL_TRIALS])
def test_random_walks_agree_with_the_window(tab, bundled, frame):
    path, levels = bundled
    visit(tab, path, frame=frame)
    for name in FEW if frame else levels:
        follow_link(tab, name)
        play_at_random(tab, name, levels[name], 30 if ALL_TRIALS else 12)


def test_hostile_words_stay_text(tab, small):
    visit(tab, small)
    for name in ("", "hostile"):
        follow_link(tab, name)
        assert tab.read("document.title") == f"{MARKUP} - Clew"
        assert MARKUP in tab.read("document.getElementById('app').textContent")
        assert not tab.read("Boolean(window.ran || document.querySelector('img[onerror]'))")


def test_a_win_is_kept_for_the_next_visit(tab, small):
    visit(tab, small)
    assert tab.read(STARS) == "0"
    follow_link(tab, "hall")
    tab.press("ArrowRight", "ArrowRight")
    tab.wait_for("document.title === 'Hall - solved in 2 moves - Clew'")
    visit(tab, small)
    assert tab.read(STARS) == "3"


def test_a_link_opens_its_level(tab, small):
    visit(tab, small, "sala 迷宫")
    assert tab.read("document.title") == "Room - Clew"


def test_a_phone_has_nothing_cut_off_and_plays_by_swipes(tab, small):
    visit(tab, small, frame=360)
    for name in ("", "hostile", "sala 迷宫"):
        follow_link(tab, name)
        assert tab.read("document.documentElement.scrollWidth") <= tab.read("innerWidth") == 360
        assert not tab.read(CUT_OFF)
    x, y = tab.read("app.play.board.pointOf(7)")
    for (down, right), cell in zip(DELTAS[:4], [2, 7, 6, 7], strict=True):
        tab.touch(*[(x + right * far, y + down * far) for far in (0, 15, 35)])
        tab.wait_for(f"app.play.walk.cell === {cell}")
    tab.touch(tab.read("app.play.board.pointOf(12)"))
    tab.wait_for("app.play.walk.cell === 12")
    assert tab.read("app.play.walk.moves") == 5
