"""What the editor's board shows."""

from game.edit.document import Document
from game.edit.inspector import Inspector
from game.maze.level import Cell
from game.view.board.art import marker_art
from game.view.board.scene import Scene, layer_sheet, thread_sheets, unreached_ink
from game.view.theme import Theme

MOST_MARKS = 200  # for one problem


def editing_scene(theme: Theme, document: Document, inspector: Inspector, cursor: Cell, shows_route: bool) -> Scene:
    level = document.level
    findings = None if document.is_drawing else inspector.findings(level)
    scene = Scene(level, (document.touches, document.revision, bool(findings), shows_route), tiles=document.tiles)
    if findings and findings.diagnosis.reach:
        rules = findings.diagnosis.reach.rules
        if findings.unreached_count:
            scene.sheets.append(layer_sheet(rules, findings.unreached, 0, unreached_ink(theme)))
        if findings.route and shows_route:
            scene.sheets += thread_sheets(theme, findings.route, "old_thread")
    for problem in findings.diagnosis.problems if findings else ():
        scene.markers += [(cell, marker_art(theme, "fault")) for cell in problem.cells[:MOST_MARKS]]
    scene.markers.append((cursor, marker_art(theme, "pointed")))
    return scene
