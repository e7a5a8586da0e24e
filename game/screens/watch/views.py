"""The ways to see a run besides its stack or queue."""

from functools import partial
from time import perf_counter

from pygame import Rect

from game.maze.level import Cell
from game.maze.tiles import FLOOR
from game.runs.reasons import has_queue
from game.runs.visited import has_array
from game.screens.watch.view import Display, View
from game.solvers.registry import SLICE
from game.text import N_, _, nqgettext, qgettext
from game.view.art import marker_art
from game.view.board.labels import draw_arts, draw_labels, label_type
from game.view.board.ramp import ON_RAMP, STOPS, ramp_ink
from game.view.board.scene import layer_sheet
from game.view.board.scenery import scenic
from game.view.painter import take
from game.view.panels import container
from game.view.panels.notes import draw_note
from game.view.panels.recursion import call_depths, draw_recursion
from game.view.panels.search_tree import Picture, draw_tree, node_art, tree_picture
from game.view.panels.visit_order import draw_catching_up, draw_key, meaning, value_text
from game.view.panels.visited import draw_visited, value_arts
from game.view.sprites import Type
from game.view.widgets import Hotspot, Ui

NODES_FROM = 12  # pixels to a cell


class RecursionView(View):
    label = N_("Recursion")

    def draw_panel(self, display: Display) -> int | None:
        return draw_recursion(display.ui, display.panel, self.run, display.skip, display.hide_sides)

    def draw_over_board(self, display: Display) -> None:
        painter, search = display.ui.painter, self.run.search
        if search.is_path and (style := label_type(painter, display.board.camera.size, len(str(search.size)))):
            depths, theme = call_depths(search), painter.theme
            label = lambda cell: depths.get(cell, "")  # noqa: E731
            draw_labels(painter, display.board, display.scene.level, style, label, theme.background, theme.text, True)


class TreeView(View):
    label = N_("Search tree")
    is_greedy = True
    _picture: Picture | None = None  # None until the record has reached the step
    _step = -1

    def work(self, deadline: float) -> bool:
        tree, step = self.records.tree, self.run.step
        if step == self._step:
            return False
        while tree.search.steps < step and not tree.is_full:
            tree.record(min(step, tree.search.steps + SLICE // 4))
            if perf_counter() > deadline:
                break
        self._picture = tree_picture(tree, step) if tree.search.steps >= step else None
        self._step = step if self._picture or tree.is_full else -1
        return True

    def draw_panel(self, display: Display) -> int | None:
        ui, painter, tree, picture = display.ui, display.ui.painter, self.records.tree, self._picture
        inside = container.draw_titled(painter, display.panel, _("search tree"))
        if not picture:
            if tree.is_full:
                text = qgettext(
                    has_queue(self.run.search),
                    "The tree is kept for the first {count:,} pushes. Go back to see it.",
                    count=tree.most,
                )
                draw_note(painter, inside, text, "top", painter.theme.text)
            else:
                draw_catching_up(painter, inside, tree.search.steps / max(1, self.run.step))
            return None
        draw_note(painter, inside, self._size_in_words(picture), "bottom", least=2)
        self._draw_legend(ui, take(inside, "bottom", painter.px(18), painter.px(2)))
        camera, rules, theme = display.board.camera, self.run.plan.rules, scenic(painter.theme, display.scene.level)
        cells = {node.state: rules.cell(node.state) for node in picture.nodes.values()}
        under = camera.cell_at(ui.pointer) if ui.pointer and camera.shown.collidepoint(ui.pointer) else None
        picked = draw_tree(
            painter, inside, tree, picture, ui.pointer, {state for state in cells if cells[state] == under}
        )
        if camera.size >= NODES_FROM:
            kinds = {cells[node.state]: node.kind for node in picture.nodes.values()}
            kinds = {cell: kind for cell, kind in kinds.items() if camera.shown.collidepoint(camera.point(cell))}
            plain = [cell for cell in kinds if cell != display.scene.agent and rules.level.tile(cell) == FLOOR]
            display.scene.markers[:0] = [(cell, node_art(theme, kinds[cell], 19)) for cell in plain]
        if not picked:
            return None
        node = picked[0][0]
        if under:
            display.scene.markers.append((under, marker_art(theme, "pointed")))
            return None
        step = tree.pushed[node.number]
        spot = Rect(picked[0][1], (0, 0)).inflate(painter.px(36), painter.px(36))
        ui.hotspot(Hotspot(spot, partial(self.seek, step), tip=_("Go to step {step:,}", step=step)))
        return node.state

    def _draw_legend(self, ui: Ui, row: Rect) -> None:
        painter = ui.painter
        names = {"path": _("on the stack"), "done": _("popped")}
        if not self.run.search.is_path:
            names = {"path": _("way here"), "waiting": _("waiting"), "done": _("done")}
        for kind, name in names.items():
            painter.art(node_art(painter.theme, kind), take(row, "left", painter.px(18)).center, painter.px(13))
            take(row, "left", painter.text(name, row, painter.type(13)).w, painter.px(6))

    def _size_in_words(self, picture: Picture) -> str:
        if len(picture.nodes) < picture.total:
            return qgettext(
                has_queue(self.run.search),
                "The nearest {shown} of {total:,} pushes. Point at a node or a cell.",
                shown=len(picture.nodes),
                total=picture.total,
            )
        return nqgettext(
            has_queue(self.run.search),
            "{count:,} push, with a node for each. Point at a node or a cell.",
            "{count:,} pushes, with a node for each. Point at a node or a cell.",
            picture.total,
        )


class VisitedView(View):
    label = N_("Visited array")

    def draw_panel(self, display: Display) -> int | None:
        draw_visited(display.ui.painter, display.panel, self.run.search)
        return None

    def draw_over_board(self, display: Display) -> None:
        painter, search = display.ui.painter, self.run.search
        if has_array(search):
            theme = scenic(painter.theme, display.scene.level)
            draw_arts(painter, display.board, value_arts(theme, search, on_board=True))


class OrderView(View):
    label = N_("Visit order")
    of_distance = False
    _step = -1  # the step for which everything is recorded and painted
    _count = _largest = _version = 0

    def work(self, deadline: float) -> bool:
        visits, step = self.records.visits, self.run.step
        if step == self._step:
            return False
        self._step, self._version = -1, self._version + 1
        while self._step < 0:
            visits.record(min(step, visits.search.steps + SLICE // 4))
            self._count = visits.made_by(step)
            if visits.paint(self._count, self.of_distance, 4 * SLICE) and visits.search.steps >= step:
                self._step = step
            if perf_counter() > deadline:
                break
        self._largest = visits.largest(self._count, self.of_distance)
        return True

    def _type(self, display: Display) -> Type | None:
        """The text style for the numbers on the cells, or None if they do not fit."""
        visits = self.records.visits
        digits = len(value_text(self._largest, self.of_distance).partition(".")[0])
        decimals = 2 * (self.of_distance and visits.is_by_cost and visits.search.rules.diagonals)
        return label_type(display.ui.painter, display.board.camera.size, digits + decimals)

    def draw_panel(self, display: Display) -> int | None:
        painter, visits, scene, search = display.ui.painter, self.records.visits, display.scene, self.run.search
        scene.sheets = [layer_sheet(search.rules, memoryview(visits.tones), 0, ramp_ink(visits.tone(self._largest)))]
        scene.version = scene.version, self, self._version
        scene.markers, scene.tail, scene.outline, scene.hidden, scene.tether = [], (), (), (), None
        if scene.agent and self._type(display):  # the ball would hide a number
            scene.agent_size, scene.markers = 0, [(scene.agent, marker_art(painter.theme, "pointed"))]
        inside = container.draw_titled(painter, display.panel, _(self.label))
        draw_key(painter, inside, self._largest, self.of_distance)
        draw_note(painter, inside, meaning(visits, self.of_distance), "top", painter.theme.text)
        if self._step < 0 and visits.search.steps < 0.99 * self.run.step:
            draw_catching_up(painter, inside, visits.search.steps / self.run.step)
        elif not self._type(display):
            draw_note(painter, inside, _("Zoom in to see the numbers."), "top")
        name = _(search.container_name).upper()
        painter.text(
            name,
            take(inside, "top", painter.px(24)).move(painter.px(4), 0),
            painter.type(13, bold=True),
            painter.theme.dim,
        )
        return container.draw_entries(display.ui, inside, search, display.skip, display.hide_sides)

    def _label(self, cell: Cell) -> str:
        visits = self.records.visits
        number = visits.numbers[self.run.plan.rules.spot(cell)]
        if not 0 < number <= self._count:
            return ""
        return value_text(visits.distances[number - 1] if self.of_distance else number, self.of_distance)

    def draw_over_board(self, display: Display) -> None:
        if style := self._type(display):
            draw_labels(display.ui.painter, display.board, display.scene.level, style, self._label, ON_RAMP, STOPS[-1])


class DistanceView(OrderView):
    label = N_("Distance")
    of_distance = True


VIEWS = {
    "stack": View,
    "recursion": RecursionView,
    "tree": TreeView,
    "visited": VisitedView,
    "order": OrderView,
    "distance": DistanceView,
}
