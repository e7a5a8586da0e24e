import pygame
import pytest

from game.runs.listing import ListedFile, Listing, Moment
from game.view.painter import Painter
from game.view.panels.source import SourcePanel
from game.view.panels.syntax import ROLES
from game.view.theme import load_theme

DARK = load_theme("dark")


def drawn(listing, width=600):
    """The role of each piece of text in the panel."""
    roles = {colour: role for role, colour in DARK.code.items()} | {DARK.text: "plain"}
    painter, pieces = Painter(pygame.Surface((width, 400)), DARK, 1), {}
    painter.glyphs = lambda text, _place, _style, colour: pieces.update({text: roles.get(colour)})
    SourcePanel(listing).draw(painter, painter.area, None)
    return pieces


@pytest.mark.parametrize(
    ("name", "source", "roles"),
    [
        ("a.py", "def go():\n\treturn 7 // 2  # 半", {"def": "keyword", "go": "function", "# 半": "comment"}),
        ("a.c", '/* one\nint two */\nint class = "if";', {"int two */": "comment", "class =": "plain"}),
        ("a.C", '\n\nputs("if");', {'"if"': "string", "puts(": "plain"}),
        ("a.hpp", "class Maze { bool on = 15; };", {"class": "keyword", "bool": "type", "15": "number"}),
        ("A.java", "boolean on = x instanceof Y;", {"boolean": "type", "instanceof": "keyword"}),
    ],
)
def test_each_language_is_coloured(name, source, roles):
    assert roles.items() <= drawn(Listing(name, tuple(source.split("\n")), ())).items()


def test_colours_follow_a_line_that_is_wrapped():
    pieces = drawn(Listing("a.c", ("\tgo(" + "left, " * 9 + "77); // " + "note " * 20,), ()), 300)
    assert pieces["77"] == "number"
    assert {role for text, role in pieces.items() if "note" in text} == {"comment"}
    assert {role for text, role in pieces.items() if "left" in text} == {"plain"}


def test_the_file_of_the_lit_line_is_shown():
    others = (ListedFile("stack.h", ("first();", "second();")),)
    pieces = drawn(Listing("main.c", ("main();",), (), Moment(2, file=1), others=others))
    assert {"stack.h", "second();", "stopped at line 2"} <= set(pieces) and not {"main.c", "main();"} & set(pieces)


@pytest.mark.parametrize("name", ["dark", "light", "high-contrast"])
def test_every_colour_can_be_read_on_the_panel_and_on_the_lit_line(name):
    def luminance(colour):  # as WCAG 2 defines it
        parts = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in pygame.Color(colour).normalized]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05

    theme = load_theme(name)
    for role in ROLES.values():
        for ground in (theme.panel, theme.accent_soft, theme.raised):
            low, high = sorted(map(luminance, (theme.code[role], ground)))
            assert high / low >= 4.5, (role, ground)
