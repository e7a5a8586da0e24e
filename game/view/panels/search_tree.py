"""The search tree, with the start at the top. A large tree shows only the part around the current node."""

from bisect import bisect_right
from collections import Counter
from functools import cache
from math import dist
from typing import NamedTuple

from pygame import Rect

from game.runs.tree import NO_NODE, SearchTree
from game.view.art import Art
from game.view.painter import Painter, Point
from game.view.shapes import disc, ring, shape
from game.view.sprites import text_height, text_width
from game.view.theme import Theme

WHOLE = 250  # nodes
PART = 40
MOST_LABELS = 48
LEVEL, COLUMN, DOT = 36, 76, 15  # at their largest


class Node(NamedTuple):
    number: int
    state: int
    parent: int
    across: float  # in columns
    level: int
    kind: str  # "path" from the start to the current node, "waiting" or "done"
    children: int
    has_more: bool  # children that are left out


class Picture(NamedTuple):
    nodes: dict[int, Node]  # parents first
    current: int
    total: int
    columns: int
    levels: int


def tree_picture(tree: SearchTree, step: int) -> Picture:
    total, current = bisect_right(tree.pushed, step, 1, tree.count + 1) - 1, tree.currents[step]
    numbers = list(range(1, total + 1)) if total <= WHOLE else _near(tree, step, current or 1)
    widths = dict.fromkeys(numbers, 0)
    for number in reversed(numbers):
        widths[number] = widths[number] or 1
        if tree.parents[number] in widths:
            widths[tree.parents[number]] += widths[number]
    path, at = set(), current
    while at in widths:
        path.add(at)
        at = tree.parents[at]
    drawn = Counter(tree.parents[number] for number in numbers)
    nodes: dict[int, Node] = {}
    free: dict[int, int] = {}  # the next column under each node
    for number in numbers:
        parent = tree.parents[number]
        free[number] = first = free.get(parent, 0)
        free[parent] = first + widths[number]
        kind = "path" if number in path else "waiting" if tree.is_held(number, step) else "done"
        level = nodes[parent].level + 1 if parent in nodes else 0
        children = drawn[number] if total <= WHOLE else len(tree.children(number, step))
        across = first + widths[number] / 2
        nodes[number] = Node(
            number, tree.states[number], parent, across, level, kind, children, children > drawn[number]
        )
    levels = 1 + max((node.level for node in nodes.values()), default=0)
    return Picture(nodes, current, total, max(widths.values(), default=1), levels)


def _near(tree: SearchTree, step: int, centre: int) -> list[int]:
    found = [centre]
    for number in found:
        found += [
            other
            for other in (tree.parents[number], *tree.children(number, step))
            if other != NO_NODE and other not in found
        ]
        if len(found) >= PART:
            break
    return sorted(found)


@cache
def node_art(theme: Theme, kind: str, radius: int = 36) -> Art:
    """A node's symbol, which is the same in the tree and on the board."""
    if kind == "waiting":
        return Art(shape(f"M0 {-1.3 * radius}L{1.3 * radius} 0 0 {1.3 * radius} {-1.3 * radius} 0Z", theme.frontier))
    if kind == "done":
        return Art(ring(0.85 * radius, theme.retreat, 0.4 * radius, theme.panel))
    return Art(disc(radius, theme.thread))


def draw_tree(
    painter: Painter, rect: Rect, tree: SearchTree, picture: Picture, pointer: Point | None, states: set[int]
) -> list[tuple[Node, Point]]:
    """Gives the nodes that are picked out, and their places: the one at the pointer, or else those of these states."""
    theme, nodes = painter.theme, picture.nodes
    room = rect.inflate(-painter.px(24), -painter.px(28))
    down, column = (
        min(painter.px(LEVEL), room.h / max(1, picture.levels - 1)),
        min(painter.px(COLUMN), room.w / picture.columns),
    )
    left = room.centerx - column * picture.columns / 2
    places = {number: (left + node.across * column, room.y + node.level * down) for number, node in nodes.items()}
    dot = max(painter.px(5), min(painter.px(DOT), down, column))
    for number, node in nodes.items():
        x, y = places[number]
        colour, width = (theme.thread, 3) if node.kind == "path" else (theme.retreat, 1)
        if node.parent != NO_NODE:
            painter.line([places.get(node.parent, (x, y - painter.px(14))), (x, y)], colour, min(4, painter.px(width)))
        if node.has_more:
            painter.text(
                "…",
                Rect(x - painter.px(20), y + dot / 4, painter.px(40), painter.px(10)),
                painter.type(13),
                theme.dim,
                "centre",
            )
    for number, node in nodes.items():
        painter.art(node_art(theme, node.kind), places[number], dot)
    picked = [number for number, node in nodes.items() if node.state in states]
    if pointer and nodes and rect.collidepoint(pointer):
        nearest = min(nodes, key=lambda number: dist(places[number], pointer))
        picked = [nearest] * (dist(places[nearest], pointer) < painter.px(18))
    ringed = [*picked, *[picture.current] * (picture.current in nodes)]
    for number in ringed:
        painter.art(_halo(theme.text), places[number], max(dot + painter.px(6), painter.px(14)))
    _draw_names(painter, rect, tree, picture, places, ringed, dot)
    return [(nodes[number], places[number]) for number in picked]


@cache
def _halo(colour: str) -> Art:
    return Art(ring(43, colour, 10))


def _draw_names(
    painter: Painter,
    rect: Rect,
    tree: SearchTree,
    picture: Picture,
    places: dict[int, Point],
    ringed: list[int],
    dot: float,
) -> None:
    """Labels as many nodes as have room: the ringed ones first, then the root, the forks and the leaves."""
    theme, style, nodes = painter.theme, painter.type(12, mono=True), picture.nodes
    dots = [Rect(x - dot / 2, y - dot / 2, dot, dot) for x, y in places.values()]
    rest = sorted(nodes, key=lambda number: (nodes[number].level > 0, nodes[number].children == 1))
    taken: list[Rect] = []
    for number in list(dict.fromkeys(ringed + rest))[:MOST_LABELS]:
        text = "{},{}".format(*tree.search.rules.cell(nodes[number].state))
        (x, y), width, height = places[number], text_width(text, style), text_height(style)
        gap = dot / 2 + painter.px(5)
        is_plain = nodes[number].children == 1 and number not in ringed
        for start in [x + gap] if is_plain else [x + gap, x - gap - width]:
            place = Rect(start, y - height / 2, width, height)
            core = place.inflate(2, -height // 5)
            if rect.contains(core) and core.collidelist(taken) < 0 and (number in ringed or core.collidelist(dots) < 0):
                painter.box(core, theme.panel)
                painter.glyphs(text, place, style, theme.text if number in ringed else theme.dim)
                taken.append(core)
                break
