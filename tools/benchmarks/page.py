"""python -m tools.benchmarks.page [SOLVER...]: the size of each bundled level's page, and frame times in Chromium."""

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
    meter = tab.context.new_cdp_session(tab)
    meter.send("Performance.enable", {"timeDomain": "threadTicks"})
    times = tab.evaluate(FRAME_TIMES)
    busy = next(
        row["value"] for row in meter.send("Performance.getMetrics")["metrics"] if row["name"] == "TaskDuration"
    )
    print(f"  {page.stem} at {width}x{height}: median {median(times):.1f} ms, 95% {quantiles(times, n=20)[-1]:.1f} ms")
    print(f"    the page's thread works {1000 * busy / len(times):.1f} ms a frame")
    tab.close()


if __name__ == "__main__":
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for solver in sys.argv[1:] or ["dfs"]:
            for page in write_pages(solver, folder)[:PLAYED]:
                for screen in SCREENS:
                    play(browser, page, *screen)
