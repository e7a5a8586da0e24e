"""The page of a run, in Chromium. It is only ever opened as a local file."""

import random
import re
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from io import BytesIO
from itertools import count, islice, pairwise
from pathlib import Path

import pytest
from PIL import Image, ImageChops

import clew as library
from game.base.jobs import finish
from game.maze.directions import NOWHERE
from game.maze.rules import Rules
from game.runs.listing import Listing, Moment
from game.runs.plan import Plan
from game.runs.run import END, Run
from game.runs.shown_run import ShownRun
from game.view.board.board import Board
from game.view.board.run_scene import run_scene
from game.view.export import page_panels
from game.view.export.film import edits
from game.view.export.page import RIM, Page, board_size
from game.view.export.page_panels import EntryList
from game.view.export.svg import SvgPainter
from game.view.panels.container import entry_name, rows
from game.view.theme import load_theme

MARKUP = """</title></script><script>window.ran=1</script><img src=x onerror="window.ran=1"><!-- '&amp; $data 迷宫"""
DARK = load_theme("dark")


@pytest.fixture(scope="module")
def spare_tabs():
    """Opening a tab costs far more than loading a page in one."""
    yield (tabs := [])
    for tab in tabs:
        tab.close()


@pytest.fixture
def visit(chromium, spare_tabs, tmp_path):
    """Opens HTML in a tab. In the end, no tab may have had an error or asked for another file."""
    faults, numbers, in_the_end = [], count(), ExitStack()

    def opened(html, width=960, height=600, ready="#speed option", **device):
        path = tmp_path / f"visited-{next(numbers)}.html"
        path.write_text(html, encoding="utf-8")
        tab = spare_tabs.pop() if spare_tabs and not device else chromium.new_page(offline=True, **device)
        in_the_end.callback(tab.close if device else partial(spare_tabs.append, tab))
        tab.set_viewport_size({"width": width, "height": height})
        for event, listener in {
            "pageerror": lambda error: faults.append(error),
            "console": lambda message: message.type == "error" and faults.append(message.text),
            "request": lambda request: request.url == path.as_uri() or faults.append(request.url),
        }.items():
            tab.on(event, listener)
            in_the_end.callback(tab.remove_listener, event, listener)
        tab.goto(path.as_uri())
        tab.wait_for_selector(ready, state="attached")
        return tab

    with in_the_end:
        yield opened
    assert not faults


@pytest.fixture
def exported(clew, tmp_path):
    def export(*words, stdin=b""):
        assert clew("export", *words, "-o", tmp_path / "run.html", "--force", stdin=stdin).code == 0
        return (tmp_path / "run.html").read_text(encoding="utf-8")

    return export


def plan_of(name, solver="dfs"):
    return Plan(Rules(library.load(name)), solver)


def step_of(tab):
    return int(tab.inner_text("#stats").split()[1].replace(",", ""))


def test_edits_turn_any_list_into_any_other():
    dice = random.Random(1)
    for _ in range(2000):
        old, new = (dice.choices(range(6), k=dice.randrange(9)) for _ in range(2))
        items, at = list(old), 0
        for kept, removed, added in edits(old, new):
            items[at + kept : at + kept + removed] = added
            at += kept + len(added)
        assert items == new
    assert list(edits([1, 2, 3, 4], [1, 9, 2, 4])) == [(1, 0, [9]), (1, 1, [])]


@pytest.mark.parametrize("solver", ["dfs", "bfs", "astar"])
def test_the_listed_entries_are_the_windows_rows(monkeypatch, solver):
    monkeypatch.setattr(page_panels, "MOST_ENTRIES", 6)
    shown, entries, expected = ShownRun(Run(plan_of("errands", solver))), EntryList(SvgPainter((1, 1), DARK, 1)), []
    for step in [*range(60), 90, 150]:
        finish(shown.reach(step))
        entries.add(search := shown.run.search)
        expected.append(([(entry_name(search, row.state), row.detail) for row in rows(search, 0)][:6], search.size))
    data, listed = entries.data(), []
    numbers, added = iter(data["edits"]), iter(data["added"])
    for (wanted, size), more in zip(expected, data["more"], strict=True):
        at = 0
        for _ in range(next(numbers)):
            kept, removed, new = islice(numbers, 3)
            listed[at + kept : at + kept + removed] = islice(added, new)
            at += kept + new
        assert [re.fullmatch("<b>(.*)</b>.*<small>(.*)</small>", row).groups() for row in listed] == wanted
        assert more == (f"{size - 6} more" if size > 6 else "" if size else "empty")


def test_each_step_has_its_reason_and_its_stack(visit, exported):
    tab, stack = visit(exported("dead-end")), []
    for step in list(library.steps(library.load("dead-end")))[:-1]:
        tab.keyboard.press("ArrowRight")
        stack = [str(step.cell), *stack] if step.kind == "push" else stack[1:]
        assert tab.inner_text("[role=status][aria-live=polite]") == step.why
        assert tab.locator("#entries b").all_text_contents() == stack


@pytest.mark.parametrize(("name", "solver"), [("errands", "dfs"), ("knossos", "bfs")])
def test_after_any_jump_the_board_is_the_svg_of_that_step(visit, name, solver):
    plan = plan_of(name, solver)
    size = board_size(plan.rules.level)
    tab, still = visit(finish(Page(plan, name, DARK, last=200).html())), visit("<p>", *size, ready="p")
    for step in (200, 63, 130):
        shown, svg = ShownRun(Run(plan)), SvgPainter(size, DARK, 1)
        finish(shown.reach(step))
        (board := Board()).draw(svg, svg.area.inflate(-4, -4), run_scene(shown, DARK))
        view = dict(zip(("x", "y", "width", "height"), board.camera.shown.inflate(2 * RIM, 2 * RIM), strict=True))
        on_top = f"position:fixed; inset:0; z-index:1; background:{DARK.background}; pointer-events:none"
        tab.add_style_tag(content=f"#maze {{{on_top}; width:{view['width']}px; height:{view['height']}px}}")
        style = f"body{{margin:0;background:{DARK.background}}} svg{{display:block}}"
        style += "polyline{stroke-linejoin:round}"
        still.set_content(f"<style>{style}</style>{svg.document().decode()}")
        tab.fill("#timeline", str(step))
        shots = tab.locator("#maze").screenshot(), still.screenshot(clip=view)
        pictures = [Image.open(BytesIO(shot)) for shot in shots]
        difference = ImageChops.difference(*pictures).convert("L")
        assert sum(difference.histogram()[60:]) < 40


def test_keys_buttons_and_the_timeline_move_through_the_run(visit, exported):
    tab = visit(exported("dead-end", "--step", 10))
    for key, step in [("ArrowLeft", 9), ("Shift+ArrowRight", 13), ("End", 36), (".", 36), ("Home", 0), (",", 0)]:
        tab.keyboard.press(key)
        assert step_of(tab) == step
    for name, step in [("To the end", 36), ("Step back", 35), ("To the start", 0), ("Step", 1)]:
        tab.get_by_role("button", name=name, exact=True).click()
        assert step_of(tab) == step
    tab.click("#timeline")
    assert step_of(tab) == 18 and tab.get_attribute("#timeline", "aria-valuetext").startswith("step 18")
    tab.keyboard.press("Space")
    assert tab.get_attribute("#reason", "aria-live") == "off"
    for _ in range(8):
        tab.keyboard.press("ArrowUp")
    tab.wait_for_selector("#reason.good[aria-live=polite]")
    assert step_of(tab) == 36 and tab.get_attribute("#play", "aria-label") == "Play"


def test_a_phone_has_everything_in_its_width_and_takes_touches(visit, exported):
    tab = visit(exported("errands", "--range", "0-200"), 320, 640, has_touch=True, is_mobile=True)
    assert tab.evaluate("document.documentElement.scrollWidth") == 320
    for name in ("board", "reason", "timeline", "first", "play", "speed"):
        box = tab.locator(f"#{name}").bounding_box()
        assert min(box["width"], box["height"]) >= 40 and box["y"] + box["height"] <= 640
    touch = tab.context.new_cdp_session(tab)
    for kind, xs in [("touchStart", [80]), ("touchMove", [140]), ("touchMove", [200]), ("touchEnd", [])]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 180} for x in xs]})
    tab.wait_for_selector("#stats:has-text('step 1 ')")
    tab.tap("#board")
    tab.wait_for_selector("#play.playing")


def test_the_inventory_follows_the_run(visit, exported):
    tab, pictures = visit(exported("errands", "--range", "0-60")), []
    for step in (0, 1, 60, 2):
        tab.fill("#timeline", str(step))
        pictures.append(tab.inner_html("#inventory"))
    assert pictures[0] == pictures[1] == pictures[3] != pictures[2]


def test_a_title_full_of_markup_stays_text(visit, exported):
    tab = visit(exported("-", stdin=f"; title: {MARKUP}\nS.E".encode()))
    assert tab.title() == tab.inner_text("h1") == f"{MARKUP} · dfs"
    assert tab.evaluate("[window.ran, document.querySelector('[onerror]'), document.scripts.length]") == [None, None, 2]


@pytest.mark.parametrize("tape", [b"", bytes([NOWHERE])])
def test_a_students_run_ends_on_its_mistake(visit, tape):
    plan = plan_of("dead-end")._replace(solver=MARKUP, tape=tape, mistake=MARKUP)
    tab = visit(finish(Page(plan, "", DARK, opens_at=END).html()))
    assert tab.inner_text("#reason.bad") == tab.inner_text("h1") == MARKUP
    assert step_of(tab) == len(tape) and tab.evaluate("window.ran") is None


@pytest.mark.parametrize("width", [360, 760])
def test_a_long_mistake_is_shown_whole(visit, width):
    plan = plan_of("dead-end")._replace(tape=b"", mistake="Push only the first unmarked neighbour. " * 10)
    tab = visit(finish(Page(plan, "", DARK, opens_at=END).html()), width)
    assert tab.eval_on_selector("#reason", "box => box.scrollHeight <= box.clientHeight")


def test_a_students_page_captions_the_run_that_it_plays(visit, clew, tmp_path):
    solver = Path(__file__).parents[1] / "cases/class/no-break.py"
    flags = ["--expect", "backtracking", "--unconfined", "--feedback", tmp_path / "pages"]
    clew("grade", solver, "--levels", "first-steps", "dead-end", *flags)
    tab = visit((tmp_path / "pages/no-break.html").read_text("utf-8"), ready="iframe")
    lucky, wrong = tab.locator("td[dir]").all_inner_texts()
    assert "dead-end" in lucky and tab.frame_locator("iframe").locator("#reason.bad").inner_text() == wrong
    assert tab.frame_locator("iframe").locator("h1").inner_text() == "dead-end · no-break.py"
    assert tab.locator("tbody th").all_inner_texts() == ["first-steps", "dead-end"]


def test_a_range_is_all_that_is_shown_and_the_page_says_so(visit, exported):
    tab = visit(exported("labyrinth", "--solver", "bfs", "--range", "30000-30020", "--step", 30005))
    assert step_of(tab) == 30005
    assert tab.inner_text("#note") == "This page shows steps 30,000 to 30,020 of the run."
    for key, step in [("Home", 30000), ("ArrowRight", 30001), ("End", 30020)]:
        tab.keyboard.press(key)
        assert step_of(tab) == step


def test_a_range_of_a_large_maze_has_every_step(monkeypatch):
    monkeypatch.setattr("game.view.export.page.Frames.add", lambda frames, shown: frames.sizes.append(0))
    plan = Plan(Rules(library.generate("prim", (101, 101), seed=1)), "bfs")
    part, whole = Page(plan, "", DARK, 1000, 1500), Page(plan, "", DARK)
    assert "is long" not in finish(part.html()) and not part.thinning
    assert "is long" in finish(whole.html()) and "is long" in whole.thinning


def test_thinning_is_said_in_the_terminal(clew, tmp_path, monkeypatch):
    assert not clew("export", "dead-end", "-o", tmp_path / "whole.html").err
    monkeypatch.setattr("game.view.export.page.MOST_STEPS", 10)
    monkeypatch.setattr("game.view.export.page.FEWEST_FRAMES", 4)
    said = clew("export", "dead-end", "-o", tmp_path / "thinned.html").err
    assert "shows 4 of 36 steps" in said and "--range" in said


def test_a_long_run_is_thinned_and_the_page_says_so(visit):
    level = library.generate("prim", (201, 201), seed=1)
    found = library.solve(level, "bfs")
    tab = visit(finish(Page(Plan(Rules(level), "bfs"), "", DARK, opens_at=7).html()))
    assert step_of(tab) == 7 and tab.locator("#board image").count()
    total, shown = found.pushes + found.pops, tab.get_attribute("#timeline", "max")
    assert tab.inner_text("#note") == f"The run is long, so this page shows {shown} of {total:,} steps."
    tab.keyboard.press("End")
    assert step_of(tab) == total and f"{found.moves} moves" in tab.inner_text("#reason")


def test_the_longest_bundled_run_of_dfs_is_whole_and_small(exported):
    html = exported("embroidery")
    assert len(html.encode()) < 200_000 and '<p id="note"></p>' in html


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("-o run.html --step 37", "ends at step 36"),
        ("-o run.html --range 40-50", "ends at step 36"),
        ("-o run.html --range 5-9 --step 10", "not among the steps"),
        ("-o run.html --range 9-5", "such as 100-200"),
        ("-o run.html --size 400x300", "leave out --size"),
        ("-o run.gif --range 5-9", "only for a page"),
    ],
)
def test_what_cannot_be_shown_is_refused(clew, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    result = clew("export", "dead-end", *words.split())
    assert result.code == 2 and message in result.err and not list(tmp_path.glob("*run*"))


def test_players_in_one_notebook_are_separate(visit):
    level = library.parse(f"; title: {MARKUP}\nS..\n..E")
    answers = [library.solve(level, order=order) for order in ("RDLU", "DURL")]
    tab = visit('<meta charset="utf-8">' + "".join(answer._repr_html_() for answer in answers), ready="iframe")
    one, other = tab.frames[1:]
    for frame, answer in zip((one, other), answers, strict=True):
        assert f"{answer.moves} moves" in frame.inner_text("#reason.good")
    one.click("#first")
    assert (step_of(one), step_of(other)) == (0, answers[1].pushes + answers[1].pops)
    assert answers[0].moves != answers[1].moves and one.inner_text("h1") == f"{MARKUP} · dfs"


def test_a_level_is_a_picture_and_only_then_is_pygame_imported():
    code = (
        "import clew, sys; level = clew.load('dead-end'); clew.solve(level); assert 'pygame' not in sys.modules;"
        "sys.stdout.buffer.write(level._repr_png_())"
    )
    picture = Image.open(BytesIO(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout))
    assert picture.width > picture.height > 200 and len(picture.getcolors(2**20)) > 10


def test_the_page_is_in_the_users_language(visit, tmp_path):
    words = ["export", "dead-end", "--step", "3", "--lang", "es", "-o", tmp_path / "run.html"]
    subprocess.run([sys.executable, "main.py", *words], check=True)
    tab = visit((tmp_path / "run.html").read_text(encoding="utf-8"))
    assert tab.get_attribute("html", "lang") == "es" and tab.inner_text("#reason").startswith("apilar")
    assert "PILA" in tab.inner_text("#panel") and tab.get_attribute("#play", "aria-label") != "Play"


def test_a_programs_source_is_shown_as_text_at_each_step(visit):
    moments = tuple(Moment(1 + step % 2, (("top", str(step)),)) for step in range(200))
    plan = plan_of("dead-end")._replace(listing=Listing('"><b>.c', ("push();", MARKUP), moments))
    tab = visit(finish(Page(plan, "maze", DARK).html()))
    for key, step in [("ArrowRight", 0), ("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)]:
        tab.keyboard.press(key)
        texts = tab.locator("#where, #variables li, #file, .lit").all_text_contents()
        assert texts == ['"><b>.c', f"line {1 + step % 2}", ("push();", MARKUP)[step % 2], f"top = {step}"]
    assert tab.evaluate("window.ran") is None


def long_program():
    lines = tuple(f"push({number});" for number in range(200))
    listing = Listing("maze.c", lines, tuple(Moment(150, (("top", str(step)),)) for step in range(200)))
    return finish(Page(plan_of("labyrinth")._replace(listing=listing), "maze", DARK, 99, 100, 100).html())


def test_a_phone_shows_legible_rulers_the_lit_line_and_the_timeline_together(visit):
    tab = visit(long_program())
    for width, height in [(640, 360), (844, 390), (360, 640)]:
        tab.set_viewport_size({"width": width, "height": height})
        tab.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        boxes = {name: tab.locator(name).bounding_box() for name in ("#maze", "#lines", ".lit", "#timeline")}
        assert all(box["y"] + box["height"] <= height for box in boxes.values())
        assert 0 <= boxes[".lit"]["y"] - boxes["#lines"]["y"] <= boxes["#lines"]["height"] - boxes[".lit"]["height"]
        assert boxes["#timeline"]["width"] >= 250 and boxes["#maze"]["height"] >= 150
        labels = tab.eval_on_selector_all("#rulers .row", "all => all.map(each => each.getBoundingClientRect())")
        assert len(labels) > 2 and all(label["height"] >= 13 for label in labels)
        assert all(above["bottom"] <= below["top"] + 3 for above, below in pairwise(labels))


def test_the_source_and_the_stack_scroll(visit):
    tab = visit(long_program(), 640, 360)
    for pane in ("entries", "lines"):
        tab.press(f"#{pane}", "End")
        at_end = f"{pane}.scrollTop > 0 && {pane}.scrollTop + {pane}.clientHeight >= {pane}.scrollHeight - 1"
        tab.wait_for_function(f"() => {at_end}")
        tab.hover(f"#{pane}")
        tab.mouse.wheel(0, -9000)
        tab.wait_for_function(f"() => {pane}.scrollTop === 0")
