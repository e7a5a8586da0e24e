"""Frames, seeks, strokes, launch and idling, in a real 1920x1080 window. It needs a display; Xvfb will do."""

import gc
import random
import shutil
import sys
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, process_time

import pygame

from game.base.jobs import finish
from game.base.paths import LEVELS
from game.runs.answer import solve
from game.screens.core.choice import SolverChoice
from game.screens.core.opened_level import load
from game.screens.core.requests import Edit, Play, Race, Watch
from game.screens.shell.start import start
from game.screens.shell.timing import FRAME
from game.screens.watch.views import VIEWS
from game.view.board.camera import LARGEST_CELL
from tests.driver import MOVE_KEYS, Driver
from tools.benchmarks.launch import launch_rows
from tools.benchmarks.measure import run, table

SIZE = (1920, 1080)
FRAMES = 200
ZOOMS = {"fit": 0, "3 px": 3, "8 px": 8, "32 px": 32, "128 px": 128}
RACERS = ("dfs", "worklist", "bfs", "astar")
MIDWAY = 300_000  # steps, after which a large board is full of marks
SCREENS = {
    "play": Play,
    "watch": lambda level: Watch(level, speed=60),
    "watch bfs": lambda level: Watch(level, SolverChoice("bfs"), speed=60),
    **{f"watch, {view}": lambda level: Watch(level, speed=60) for view in list(VIEWS)[1:]},
    "race": lambda level: Race(level, [SolverChoice(name) for name in RACERS], 60),
    "editor": Edit,
}
SEEK_MEMORY = "from tools.benchmarks.window import seek_about; seek_about({!r}, {!r})"


def opened(name, path):
    gc.collect()  # the windows before this one
    level = finish(load(str(path)))
    game = Driver(start(lambda app: app.go(SCREENS[name](level)), size=SIZE))
    game.app.settings["sound"] = "off"
    return game


def close(game):
    """With no draft or game left for the next window to take up."""
    game.app.close()
    (game.app.home / "games.json").unlink(missing_ok=True)
    shutil.rmtree(game.app.home / "drafts", ignore_errors=True)


def timed(action, *arguments):
    began = perf_counter()
    action(*arguments)
    return perf_counter() - began


def go_midway(game):
    if playback := getattr(game.screen, "playback", None):
        playback.seek(MIDWAY, pause=False)
        game.until(lambda: all(solver_run.run.arrived for solver_run in playback.solver_runs))


def frame_times(name, path, zoom):
    """Something changes in every frame: a move, a step, or a stroke."""
    game, rng = opened(name, path), random.Random(0)
    screen, times, keys = game.screen, [], []
    go_midway(game)
    if view := name.partition(", ")[2]:
        screen.views.show(VIEWS[view])
        game.until(lambda: not screen.views.update(0))
    for board, focus in zip(screen.viewport.boards, screen.viewport.focus, strict=True):
        board.camera.zoom_to(zoom or board.camera.size)
        board.camera.look_at(focus or (0, 0))
    if name == "play":
        answer = finish(solve(screen.walk.rules_from_here()))
        keys = [
            MOVE_KEYS[answer.rules.direction_to(*answer.route[at : at + 2])]
            for at in range(min(FRAMES, answer.moves - 1))
        ]
        keys += ["u"] * len(keys)
    game.frames(20)
    for frame in range(FRAMES):
        if name == "play" and frame % 5 == 0:
            game.down(keys[frame // 5 % len(keys)])
            game.up(keys[frame // 5 % len(keys)])
        elif name == "editor":
            shown = screen.viewport.camera.shown
            if frame % 40 == 0:
                place = rng.randrange(shown.left, shown.right - 160), rng.randrange(shown.top, shown.bottom - 160)
            place = place[0] + rng.randrange(8), place[1] + rng.randrange(8)
            kind = {0: pygame.MOUSEBUTTONDOWN, 30: pygame.MOUSEBUTTONUP}.get(frame % 40, pygame.MOUSEMOTION)
            game.post(kind, pos=place, button=1)
        elif name != "play" and screen.playback.at_end:
            screen.playback.rewind()
        game.post(pygame.WINDOWEXPOSED)
        times.append(1000 * timed(game.frames))
    close(game)
    return median(times), quantiles(times, n=100)[98]


def frame_row(inputs, name):
    cells, worst = [], 0
    small = frame_times(name, inputs.maze("perfect", 21), 0)
    for zoom in ZOOMS.values():
        large = frame_times(name, inputs.maze("perfect", 3001), zoom)
        cells.append("{:.1f} / {:.1f}".format(*large))
        worst = max(worst, large[0] / small[0])
    return [name, "{:.1f} / {:.1f}".format(*small), *cells, f"{worst:.2f}"]


def spread(times):
    return f"{median(times):.1f} / {quantiles(times, n=100, method='inclusive')[98]:.1f} / {max(times):.1f}"


def frame_after(game, kind=pygame.WINDOWEXPOSED, **details):
    game.post(kind, **details)
    return 1000 * timed(game.frames)


def zooming(name, path):
    """The wheel turns in every frame, from the whole level to the largest cells and back, so each has a new size."""
    game = opened(name, path)
    camera, turn, times = game.screen.viewport.camera, 1, []
    go_midway(game)
    game.frames(20)
    game.post(pygame.MOUSEMOTION, pos=camera.rect.center)
    for _ in range(FRAMES):
        turn = -1 if camera.size >= LARGEST_CELL else 1 if camera.fitted else turn
        times.append(frame_after(game, pygame.MOUSEWHEEL, y=turn))
    close(game)
    return times


def starting(path):
    """The frames after each solver is chosen, with the time that choosing takes counted in the first."""
    game, times = opened("watch", path), []
    game.frames(20)
    for solver in RACERS[::-1]:
        choosing = 1000 * timed(game.screen.choose, SolverChoice(solver))
        times.append(choosing + frame_after(game))
        times += [frame_after(game) for _ in range(FRAMES // len(RACERS) - 1)]
    close(game)
    return times


def first_frames(name, path):
    """From the second frame of a screen, through the start of its searches."""
    game = opened(name, path)
    times = [frame_after(game) for _ in range(FRAMES)]
    close(game)
    return times


def icy(inputs, side):
    """Rooms with scenery, whose floor is half ice."""
    text = inputs.maze("rooms", side).read_bytes().replace(b"....", b".~~.")
    return inputs.write(f"icy-{side}.txt", b"; scenery: snow\n" + text)


def hard_frame_rows(inputs):
    large, ice = inputs.maze("perfect", 3001), icy(inputs, 301)
    for name in ("play", "watch"):
        yield f"{name}, zooming at 3001", spread(zooming(name, large))
        yield f"{name}, zooming over scenery and ice at 301", spread(zooming(name, ice))
        yield f"{name}, zooming over `glacier`", spread(zooming(name, Path(LEVELS, "02-ice", "06-glacier.txt")))
    for name in ("race", "editor"):
        yield f"{name}, zooming at 3001", spread(zooming(name, large))
    yield "play, starting the search for par at 3001", spread(first_frames("play", large))
    yield "race, starting at 3001", spread(first_frames("race", large))
    yield "watch, starting four searches at 3001", spread(starting(large))


def seek_about(path, solver):
    """The longest of 40 seeks, in frames of 1/60 s."""
    game, rng = opened("watch", path), random.Random(0)
    game.screen.choose(SolverChoice(solver))
    game.press("end")
    game.until(lambda: not game.screen.playback.solver_runs[0].shown.busy, seconds=600)

    def seek():
        game.screen.playback.seek(rng.randrange(game.screen.run.total))
        game.frames()
        game.until(lambda: game.screen.run.arrived)

    longest = max(timed(seek) for _ in range(40))
    game.app.close()
    print(longest / FRAME)


def longest_stroke(path):
    game, rng = opened("editor", path), random.Random(0)
    cells = [(rng.randrange(1001), rng.randrange(1001)) for _ in range(80)]
    longest = max(timed(game.draw, *cells[at : at + 2]) for at in range(0, 80, 2))
    close(game)
    return longest / FRAME


def idle_share(name, path):
    game = opened(name, path)
    game.press("space" if name == "watch" else "")
    game.frames(600)
    pygame.time.set_timer(pygame.QUIT, 3000, 1)
    began, worked = perf_counter(), process_time()
    game.app.run()
    return (process_time() - worked) / (perf_counter() - began)


def picker_figures(inputs):
    for number in range(1000):
        folder = inputs.write(f"pack/{number}.txt", inputs.maze("looped", 21, number % 50).read_bytes()).parent
    game = Driver(size=SIZE)
    opening = timed(
        lambda: (game.drop(folder), game.until(lambda: all(map(game.screen.cards.get, game.screen.visible))))
    )
    scrolling = [timed(game.press, "down") for _ in range(240)]
    changes = [timed(game.press, key) for key in ["shift+left", "ctrl+d", "delete", *["ctrl+z"] * 3] * 5]
    game.app.packs.forget(str(folder))
    game.app.close()
    return (
        f"all cards in view after {opening:.2f} s; longest frame while scrolling {1000 * max(scrolling):.0f} ms; "
        f"reordering, duplicating, deleting or undoing {1000 * median(changes):.0f} ms"
    )


def report(inputs):
    headings = ["screen", "21, fit", *(f"3001, {zoom}" for zoom in ZOOMS), "worst median, 3001 to 21"]
    table("A frame in ms: median / 99th percentile", headings, (frame_row(inputs, name) for name in SCREENS))
    table("The hardest frames, in ms", ["while", "median / 99th percentile / longest"], hard_frame_rows(inputs))
    middling, large = inputs.maze("perfect", 1001), inputs.maze("perfect", 3001)

    def rows():
        yield from launch_rows(inputs)
        for solver in ("dfs", "bfs", "astar"):
            frames = float(run([sys.executable, "-c", SEEK_MEMORY.format(str(middling), solver)]).output.split()[-1])
            result = run([sys.executable, "-c", SEEK_MEMORY.format(str(large), solver)])
            at_large = f"{float(result.output.split()[-1]):.1f} frames and {result.megabytes:.0f} MB at 3001"
            yield f"longest of 40 seeks, {solver}", f"{frames:.1f} frames at 1001; {at_large}"
        yield "longest of 40 editor strokes at 1001", f"{longest_stroke(middling):.1f} frames"
        for name in ("play", "watch", "editor"):
            yield f"idle or paused, {name}", f"{idle_share(name, middling):.1%} of a core"
        yield "picker with 1,000 levels", picker_figures(inputs)

    table("The window", ["what", "measured"], rows())
