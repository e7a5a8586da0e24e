"""python -m tools.benchmarks.page [SOLVER | game]...: the sizes of pages and web games, and frame times in Chromium."""

import shutil
import sys
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import process_time

from playwright.sync_api import sync_playwright

import clew
from game.base.jobs import finish
from game.base.paths import LEVELS
from game.cli import main
from game.maze.rules import Rules
from game.runs.plan import Plan
from game.view.export.page import Page
from game.view.theme import load_theme

PLAYED = 2  # of a solver's pages, the largest
SCREENS = ((390, 750), (1920, 1080))
FRAME_TIMES = """async () => {
    const times = [];
    document.getElementById("speed").value = 60;
    document.getElementById("play").click();
    while (times.length < 300 && document.querySelector(".playing")) {
        times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, index) => time - times[index]);
}"""
GAME_FRAME_TIMES = """async () => {
    const times = [];
    while (times.length < 180) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, index) => time - times[index]);
}"""
SOLVE_KEY = "v"


def write_pages(solver, folder):
    """Gives them, the largest first."""
    seconds = []
    for path in Path(LEVELS).rglob("*.txt"):
        level, began = clew.load(path), process_time()
        html = finish(Page(Plan(Rules(level), solver), level.title, load_theme("dark")).html())
        seconds.append(process_time() - began)
        Path(folder, f"{path.stem}.html").write_text(html, encoding="utf-8")
    pages = sorted(Path(folder).iterdir(), key=lambda page: -page.stat().st_size)
    sizes = [page.stat().st_size / 1000 for page in pages]
    print(f"{solver}, {len(pages)} levels: median {median(sizes):.0f} kB, most {sizes[0]:.0f} kB; ", end="")
    print(f"median {median(seconds):.2f} s, most {max(seconds):.1f} s", flush=True)
    return pages


def play(browser, page, width, height):
    tab = browser.new_page(viewport={"width": width, "height": height}, offline=True)
    tab.goto(page.as_uri())
    tab.wait_for_selector("#speed option", state="attached")
    tab.fill("#timeline", str(int(tab.get_attribute("#timeline", "max")) // 3))
    time_frames(tab, FRAME_TIMES, f"{page.stem} at {width}x{height}")


def time_frames(tab, script, label):
    meter = tab.context.new_cdp_session(tab)
    meter.send("Performance.enable", {"timeDomain": "threadTicks"})
    times = tab.evaluate(script)
    busy = next(
        row["value"] for row in meter.send("Performance.getMetrics")["metrics"] if row["name"] == "TaskDuration"
    )
    print(f"  {label}: median {median(times):.1f} ms, 95% {quantiles(times, n=20)[-1]:.1f} ms, ", end="")
    print(f"{1000 * len(times) / sum(times):.0f} frames a second")
    print(f"    the page's thread works {1000 * busy / len(times):.1f} ms a frame")
    tab.close()


def measure_game(browser, game, level, *source):
    """Makes the game, opens `level` in it, and times the frames while the auto-solver runs."""
    began = process_time()
    main(["export", *source, "--play", "-o", str(game)])
    print(f"{game.stem}: {game.stat().st_size / 1000:.0f} kB, made in {process_time() - began:.1f} s", flush=True)
    for width, height in SCREENS:
        tab = browser.new_page(viewport={"width": width, "height": height}, offline=True)
        tab.goto(f"{game.as_uri()}#{level}")
        tab.wait_for_selector("body[data-screen=play]", state="attached")
        opened = tab.evaluate("new Promise(requestAnimationFrame).then(() => performance.now())")
        tab.keyboard.press(SOLVE_KEY)
        time_frames(tab, GAME_FRAME_TIMES, f"{level} at {width}x{height}, open in {opened:.0f} ms")


def measure_games(browser, folder):
    maze = str(Path(folder, "maze.txt"))
    main(["generate", "--size", "301x301", "--seed", "1", "-o", maze])
    measure_game(browser, Path(folder, "campaign.html"), "embroidery")
    measure_game(browser, Path(folder, "301x301.html"), "maze", maze)


if __name__ == "__main__":
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for solver in sys.argv[1:] or ["dfs", "game"]:
            if solver == "game":
                with TemporaryDirectory() as games:
                    measure_games(browser, games)
                continue
            for page in write_pages(solver, folder)[:PLAYED]:
                for screen in SCREENS:
                    play(browser, page, *screen)
