"""A run as a web page: one file that plays it. Python makes every frame, and the script only shows them."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from html import escape
from math import ceil
from string import Template

from pygame import Rect

from game.base.errors import ClewError
from game.base.words import one_line
from game.maze.level import Level
from game.maze.rules import Rules
from game.runs.plan import Plan
from game.runs.run import END, Run
from game.runs.shown_run import ShownRun
from game.text import _, language, listed, ngettext, pgettext
from game.view.board.board import NEAR
from game.view.board.run_scene import run_scene
from game.view.export.film import Film, FilmedBoard, Shapes
from game.view.export.page_panels import EntryList, PseudocodeText, SourceText, legend
from game.view.export.web import asset, css_colours, icon_markup, packed
from game.view.panels.container import listing_order
from game.view.panels.inventory import draw_inventory
from game.view.panels.run_text import assumptions, caption, run_stats
from game.view.theme import Theme

MOST_STEPS = 4000  # a page shows every step of a run up to this long
MOST_CELL_STEPS = 4_000_000  # limits steps times cells, because a large level's frames take longer to draw
THINNED = 10  # a run with more steps gets this many times fewer frames, because each differs far more from the last
FEWEST_FRAMES = 100
LONG_RUN = 1_000_000  # steps; a longer run uses its checkpoints as frames, so that it need not be run twice
MOST_FINDS = 100  # routes that a thinned run is sure to show
SPEEDS = (1, 2, 4, 8, 15, 30, 60, 120, 300)  # frames a second
PLAYING_TIME = 15  # seconds that a run takes at the first speed, unless that needs over 60 frames a second
RIM = 8  # pixels around the cells, for the edge of the board and the figures that reach over it
INVENTORY = (600, 44)  # more than wide enough
PLOT_POINTS = 300


@dataclass
class Page:
    """`finish(Page(plan, title, theme).html())` is the page of any plan, a student's tape and its mistake included."""

    plan: Plan
    title: str
    theme: Theme
    first: int = 0
    last: int = END  # the page ends sooner if the run does
    opens_at: int | None = None  # `first` if None; END for the page's last step
    panel: bool = True
    thinning: str = field(default="", init=False)  # once the page is made, says so if it leaves steps out

    def html(self) -> Generator[None, None, str]:
        shown = ShownRun(Run(self.plan))
        while shown.run.total is None and shown.run.known <= self.last:
            shown.run.scout_to(shown.run.known + 1)
            yield
        last = min(self.last, shown.run.known)
        opens_at = self._opening_step(last)
        steps = self._steps(shown.run, last, opens_at)
        frames = Frames(self.plan, self.theme, self.panel)
        for step in steps:
            yield from shown.reach(step)
            frames.add(shown)
        data = frames.data() | _speeds(steps) | {"opensAt": steps.index(opens_at)}
        self.thinning = _thinning(steps)
        packed_data = yield from packed(data)
        texts = self._texts(steps, shown.run)
        return Template(asset("page", "page.html")).substitute(
            {name: escape(one_line(text)) for name, text in texts.items()},
            **{f"{name}_icon": icon_markup(name) for name in ("first", "back", "play", "pause", "forward", "last")},
            colours=f"{css_colours(self.theme)}--accent_soft:{self.theme.accent_soft};",
            style=asset("page", "page.css")
            + "".join(f"code .{role} {{ color: {colour}; }}\n" for role, colour in self.theme.code.items()),
            script="".join(asset("page", name) for name in ("film.js", "panels.js", "player.js")),
            plot=_plot(frames.sizes),
            data=packed_data,
        )

    def _opening_step(self, last: int) -> int:
        step = self.first if self.opens_at is None else last if self.opens_at == END else self.opens_at
        if not 0 <= self.first <= step <= self.last:
            raise ClewError(_("step {step:,} is not among the steps that the page shows", step=step))
        check_step(step, last)
        return step

    def _steps(self, run: Run, last: int, opens_at: int) -> list[int]:
        """The steps that get a frame.

        For a long run they are evenly spaced, plus its finds, `opens_at` and the last.
        """
        level, length = self.plan.rules.level, last - self.first
        most = max(FEWEST_FRAMES, min(MOST_STEPS, MOST_CELL_STEPS // (level.rows * level.cols)))
        is_whole = length <= (most if self.last == END else MOST_STEPS)  # a range is worth a longer wait
        gap = 1 if is_whole else -(-length // max(FEWEST_FRAMES, most // THINNED))
        finds = [step for step in run.finds if self.first <= step <= last][:MOST_FINDS]
        spaced: Sequence[int] = range(self.first, last, gap)
        kept = [step for step in run.checkpoint_steps if self.first < step < last]
        if length > LONG_RUN and len(kept) >= FEWEST_FRAMES:
            spaced = [self.first, *kept]
        return sorted({*spaced, *finds, opens_at, last})

    def _texts(self, steps: list[int], run: Run) -> dict[str, str]:
        level, first, last = self.plan.rules.level, steps[0], steps[-1]
        notes = assumptions(self.plan)
        if first or not run.at_end:
            notes.append(_("This page shows steps {first:,} to {last:,} of the run.", first=first, last=last))
        if self.thinning:
            notes.append(self.thinning)
        return {
            "language": language(),
            "kind": "bare" if not self.panel else "program" if self.plan.listing else "",
            "source": self.plan.listing.name if self.plan.listing else self.plan.solver,
            "title": f"{self.title} · {self.plan.solver}" if self.title else self.plan.solver,
            "note": listed(notes, " "),
            "board": _("The maze, {rows:,} by {cols:,}", rows=level.rows, cols=level.cols),
            "container": _(run.search.container_name),
            "order": listing_order(run.search),
            "legend": legend(run.search),
            "first": _("To the start"),
            "back": _("Step back"),
            "play": pgettext("playback", "Play"),
            "pause": _("Pause"),
            "forward": _("Step"),
            "last": _("To the end"),
            "timeline": _("Timeline"),
            "speed": _("Steps a second"),
            "keys": _("Space plays and pauses. ← and → take a step. ↑ and ↓ change the speed."),
            "touch": _("Tap the maze to play or pause. Swipe it to take a step."),
            "no_script": _("To play this run, open the page in a recent web browser with JavaScript on."),
        }


def _thinning(steps: list[int]) -> str:
    if len(steps) > steps[-1] - steps[0]:
        return ""
    return ngettext(
        "The run is long, so this page shows {shown:,} of {count:,} step.",
        "The run is long, so this page shows {shown:,} of {count:,} steps.",
        steps[-1] - steps[0],
        shown=len(steps) - 1,
    )


def check_step(step: int, last: int) -> None:
    if step > last:
        raise ClewError(_("there is no step {step:,}: the run ends at step {last:,}", step=step, last=last))


class Frames:
    """The pictures and the words of each step that is added."""

    def __init__(self, plan: Plan, theme: Theme, panel: bool) -> None:
        self.sizes: list[int] = []  # of the stack or queue
        self._theme, self._board, self._shapes = theme, FilmedBoard(), Shapes(theme)
        sizes = {"maze": board_size(plan.rules.level)} | ({"inventory": INVENTORY} if panel else {})
        self._films = {name: Film(size, theme, self._shapes) for name, size in sizes.items()}
        self._has_panel, self._entries = panel, EntryList(self._shapes.svg)
        self._code = SourceText(plan.listing) if plan.listing else PseudocodeText()
        self._held: int | None = None
        self._words: dict[str, list[str]] = {"reasons": [], "tones": [], "stats": []}

    def add(self, shown: ShownRun) -> None:
        scene, maze = run_scene(shown, self._theme), self._films["maze"]
        self._board.draw(maze, maze.area.inflate(-4, -4), scene)
        if self._has_panel:
            self._entries.add(shown.run.search)
            self._code.add(shown.run)
            self._add_inventory(shown.run.plan.rules, scene.held)
        maze.end_frame()
        reason, tone = caption(shown)
        self._words["reasons"].append(one_line(reason))
        self._words["tones"].append(tone)
        self._words["stats"].append(" · ".join(f"{name} {value}" for name, value in run_stats(shown)))
        self.sizes.append(shown.run.search.size)

    def _add_inventory(self, rules: Rules, held: int) -> None:
        film = self._films["inventory"]
        if held == self._held:
            film.repeat_frame()
            return
        spare, self._held = Rect((0, 0), INVENTORY).inflate(-2, -2), held
        draw_inventory(film, spare, rules, held)
        film.area = Rect(spare.right + 1, 0, INVENTORY[0] - spare.right - 1, INVENTORY[1])  # the part in use
        film.end_frame()

    def data(self) -> dict[str, object]:
        camera = self._board.camera
        films = {name: film.data() for name, film in self._films.items()}
        films["maze"]["view"] = list(camera.shown.inflate(2 * RIM, 2 * RIM))
        return {
            "art": self._shapes.svg.symbols(),
            "shapes": self._shapes.markup,
            "films": films,
            "grid": {"rows": camera.rows, "cols": camera.cols, "cell": camera.size, "rim": RIM},
            **({"entries": self._entries.data(), "code": self._code.data()} if self._has_panel else {}),
            **self._words,
        }


def board_size(level: Level) -> tuple[int, int]:
    """The board's size in pixels, with room for rulers."""
    cell = min(560 / level.cols, 480 / level.rows, 44)
    if cell < NEAR:
        cell = min(1024 / level.cols, 768 / level.rows, NEAR - 1)
    cell = int(cell) if cell >= 1 else cell
    return ceil(cell * level.cols) + 26 + 8 * len(str(level.rows - 1)), ceil(cell * level.rows) + 34


def _speeds(steps: list[int]) -> dict[str, object]:
    gap = max(1, round((steps[-1] - steps[0]) / max(1, len(steps) - 1)))
    start = next(speed for speed in SPEEDS[1:] if speed * PLAYING_TIME >= len(steps) or speed >= 60)
    return {"speeds": [(speed, _("{speed:,g}/s", speed=speed * gap)) for speed in SPEEDS], "speed": start}


def _plot(sizes: list[int]) -> str:
    """The outline of the container's size over the frames, in a box 1000 wide and 100 high."""
    last, peak = max(1, len(sizes) - 1), max(1, *sizes)
    frames = [*range(0, len(sizes) - 1, 1 + last // PLOT_POINTS), len(sizes) - 1]
    return " ".join(f"{1000 * frame // last},{100 - 100 * sizes[frame] // peak}" for frame in frames)
