"""The three jobs, play, watch and make, with their packs. Only the job and the section of the chosen pack are open."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.screens.core.screen import Position
from game.screens.picker.packs import Pack, Section
from game.screens.picker.tallies import Tallies
from game.text import N_, NP_, _
from game.view.painter import Painter, take
from game.view.panels import pack_list
from game.view.panels.pack_list import PackRow
from game.view.widgets import Action, Ui, named

SENTENCE = 40  # the height of the sentence that says what Clew is
SCROLL_ROW = 36  # pixels


class PickerJob(NamedTuple):
    name: str
    purpose: str
    icon: str
    sections: tuple[Section, ...]
    buttons: tuple[tuple[str, str, str], ...] = ()  # the name of each action, its label here, and its icon


JOBS = (
    PickerJob(NP_("a job", "Play"), N_("puzzles and mazes"), "play", ("campaign", "generated", "extras")),
    PickerJob(
        N_("Watch"),
        N_("how a solver thinks"),
        "eye",
        ("lessons",),
        (
            ("watch", N_("Watch a solver"), "play"),
            ("race", N_("Race solvers"), "last"),
            ("open", N_("Your program…"), "folder"),
        ),
    ),
    PickerJob(
        NP_("a job", "Make"), N_("levels of your own"), "pencil", ("own",), (("new_pack", N_("New pack…"), "plus"),)
    ),
)
# The other sections are alone in their jobs, and need no heading.
HEADINGS: dict[Section, str] = {
    "campaign": N_("Campaign"),
    "generated": N_("Daily and endless"),
    "extras": N_("Extra mazes"),
}


class Sidebar:
    def __init__(self, tallies: Tallies, choose: Callable[[int], object], actions: Callable[[], list[Action]]) -> None:
        """`choose` gets the index of a pack that was clicked, and `actions` gives the picker's actions."""
        self._tallies, self._choose, self._actions = tallies, choose, actions
        self._rows: list[PackRow] = []
        self._places: dict[int, Rect] = {}  # of each pack's row, as far as it is in view
        self._latest: dict[Section, str] = {}  # the name of the pack last shown in each section, the latest last
        self.rect = self._sentence = Rect(0, 0, 0, 0)
        self._scroll = 0  # in pixels
        self._shown: object = None

    def scroll(self, amount: float) -> None:
        self._scroll -= round(amount * SCROLL_ROW)

    def lay_out(self, painter: Painter, rect: Rect, packs: Sequence[Pack], chosen: int, is_dragging: bool) -> None:
        """Scrolls to a pack that has just been chosen. During a drag, the packs that can take the card are open."""
        self._sentence = take(rect, "top", painter.px(SENTENCE), painter.px(4))
        self._latest.pop(packs[chosen].section, None)
        self._latest[packs[chosen].section] = packs[chosen].name
        opened = "own" if is_dragging else packs[chosen].section
        self.rect, self._rows = rect, [row for job in JOBS for row in self._job_rows(job, packs, chosen, opened)]
        window, places = pack_list.places(painter, rect, self._rows)
        of_packs = {row.pack: place for row, place in zip(self._rows, places, strict=True) if row.pack is not None}
        if self._shown != (chosen, rect.h) and chosen in of_packs:
            self._shown = chosen, rect.h
            place = of_packs[chosen].inflate(0, 2 * of_packs[chosen].h)
            self._scroll = max(min(self._scroll, place.top - window.top), place.bottom - window.bottom)
        self._scroll = max(0, min(self._scroll, places[-1].bottom - window.bottom))
        self._places = {index: place.move(0, -self._scroll).clip(window) for index, place in of_packs.items()}

    def pack_at(self, position: Position) -> int | None:
        return next((index for index, place in self._places.items() if place.collidepoint(position)), None)

    def place_of(self, index: int) -> Rect:
        return self._places[index]

    def draw(self, ui: Ui, buttons: Sequence[Action]) -> None:
        painter, sentence = ui.painter, _("Clew is a maze game in which your thread is a stack.")
        painter.paragraph(sentence, self._sentence.inflate(-painter.px(8), 0), painter.type(13), painter.theme.dim)
        pack_list.draw_pack_list(ui, self.rect, self._rows, self._scroll, buttons)

    def job_actions(self, packs: Sequence[Pack]) -> list[Action]:
        return [
            Action(
                f"job_{number}",
                f"{_(job.name)} · {_(job.purpose)}",
                (str(number),),
                partial(self._enter, packs, job.sections),
            )
            for number, job in enumerate(JOBS, 1)
        ]

    def _job_rows(self, job: PickerJob, packs: Sequence[Pack], chosen: int, opened: Section) -> Iterator[PackRow]:
        is_open, enter = opened in job.sections, partial(self._enter, packs, job.sections)
        yield PackRow("job", _(job.name), enter, is_open, _(job.purpose), icon=job.icon)
        if not is_open:
            return
        for section in job.sections:
            members = [index for index, pack in enumerate(packs) if pack.section == section]
            if members and section in HEADINGS:
                yield self._heading(section, packs, section == opened)
            if section != opened:
                continue
            if section == "campaign":  # there are too many worlds to name, so only the chosen one has a whole row
                for number, index in enumerate(members, 1):
                    yield self._row(index, packs[index], chosen)._replace(kind="world", figure=str(number))
                members = [chosen]
            yield from (self._row(index, packs[index], chosen) for index in members)
        for name, label, icon in job.buttons:
            yield PackRow("button", _(label), partial(self._perform, name), icon=icon)

    def _heading(self, section: Section, packs: Sequence[Pack], is_open: bool) -> PackRow:
        tallies = [self._tallies.of(pack) for pack in packs if pack.section == section]
        stars = sum(tally.stars for tally in tallies if tally)
        enter, icon = partial(self._enter, packs, (section,)), "down" if is_open else "forward"
        return PackRow("section", _(HEADINGS[section]), enter, is_open, f"★ {stars}" if stars else "", icon=icon)

    def _row(self, index: int, pack: Pack, chosen: int) -> PackRow:
        figure, tally = self._tallies.figure(pack), self._tallies.of(pack)
        return PackRow("pack", pack.name, partial(self._choose, index), index == chosen, figure, tally, pack=index)

    def _enter(self, packs: Sequence[Pack], sections: Sequence[Section]) -> None:
        """Shows the pack that was last shown in these sections, or else their first."""
        indexes = [index for index, pack in enumerate(packs) if pack.section in sections]
        latest = next((shown for shown in reversed(self._latest.items()) if shown[0] in sections), None)
        self._choose(next((at for at in indexes if (packs[at].section, packs[at].name) == latest), indexes[0]))

    def _perform(self, name: str) -> None:
        named(self._actions(), name)[0].perform(is_repeat=False)
