"""What the editor's board shows."""

from functools import cache

from game.edit.document import Document
from game.edit.inspector import Inspector
from game.maze.level import Cell
from game.screens.editor.overlays import Overlays
from game.view.art import Art, marker_art
from game.view.board.scene import OVER, Ink, Scene, layer_sheet, thread_sheets, unreached_ink
from game.view.shapes import disc, square, stroke
from game.view.theme import Theme, mix

MOST_MARKS = 200  # for one problem


@cache
def trap_ink(theme: Theme) -> Ink:
    """A tint, and a cross in the corner, which leaves the tile under it readable."""
    tint = square(46, 12, theme.bad, 'opacity="0.25"')
    cross = disc(19, theme.bad, -28, -28) + stroke("M-35-35-21-21M-21-35-35-21", theme.floor, 6)
    ink = Ink()
    ink.arts[1] = [(OVER, Art(tint + cross))]
    ink.colours[1] = mix(theme.floor, theme.bad, 0.7)
    return ink


@cache
def idle_art(theme: Theme) -> Art:
    """A minus sign in the corner of a tile that could be taken away."""
    return Art(disc(17, theme.panel, 30, -30) + disc(14, theme.text, 30, -30) + stroke("M23-30H37", theme.panel, 5))


def editing_scene(theme: Theme, document: Document, inspector: Inspector, cursor: Cell, overlays: Overlays) -> Scene:
    level, shows_route, shows_traps = document.level, overlays.shows_route, overlays.shows_traps
    findings = None if document.is_drawing else inspector.findings(level)
    stage = findings and (findings.diagnosis.needs_survey, findings.route)
    scene = Scene(level, (document.touches, document.revision, stage, shows_route, shows_traps), tiles=document.tiles)
    if findings and findings.diagnosis.reach:
        rules = findings.diagnosis.reach.rules
        if findings.unreached_count:
            scene.sheets.append(layer_sheet(rules, findings.unreached, 0, unreached_ink(theme)))
        if shows_traps and findings.trapped:
            scene.sheets.append(layer_sheet(rules, findings.trapped, 0, trap_ink(theme)))
    if findings and findings.route and shows_route:
        scene.sheets += thread_sheets(theme, findings.route)
        scene.rules, scene.outline = findings.route.rules, findings.route.spots
        idle = findings.review.idle if findings.review else None
        scene.markers += [(cell, idle_art(theme)) for cell in (idle or [])[:MOST_MARKS]]
    for problem in findings.diagnosis.problems if findings else ():
        scene.markers += [(cell, marker_art(theme, "fault")) for cell in problem.cells[:MOST_MARKS]]
    scene.markers.append((cursor, marker_art(theme, "pointed")))
    return scene
