"""A line of text as runs of glyphs. HarfBuzz joins Arabic, reorders Hindi, stacks Thai and kerns Latin."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

import uharfbuzz as hb

from game.text.fonts.direction import left_to_right, levels
from game.text.fonts.faces import Face, face_for, own_face
from game.text.fonts.scripts import EAST_ASIAN, JOINERS, is_attached, language_of, script_of

INVISIBLE = JOINERS + "\ufe0e\ufe0f"  # the last two choose how an emoji looks


class GlyphRun:
    """Characters of one font, script and direction, from `start` in their line. Lengths are in ems."""

    def __init__(self, text: str, start: int, face: Face, is_reversed: bool = False, language: str = "en") -> None:
        self.text, self.start, self.face, self.is_reversed, self.language = text, start, face, is_reversed, language
        self._buffer = buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, text)))
        buffer.direction, buffer.language = "rtl" if is_reversed else "ltr", language
        buffer.guess_segment_properties()
        hb.shape(face.font, buffer, face.features)
        self.width: float = sum([place.x_advance for place in buffer.glyph_positions]) / face.em

    def glyphs(self) -> Iterator[tuple[int, float, float]]:
        """Each glyph's number, and how far right and up it is from the start of the run's baseline."""
        x, em = 0, self.face.em
        for glyph, place in zip(self._buffer.glyph_infos, self._buffer.glyph_positions, strict=True):
            yield glyph.codepoint, (x + place.x_offset) / em, place.y_offset / em
            x += place.x_advance

    def offset(self, count: int) -> float:
        """The distance from the run's left edge to the caret, when the caret is after `count` characters."""
        glyphs = zip(self._buffer.glyph_infos, self._buffer.glyph_positions, strict=True)
        passed: float = sum(place.x_advance for glyph, place in glyphs if glyph.cluster < count) / self.face.em
        return self.width - passed if self.is_reversed else passed


@lru_cache(maxsize=2048)
def shaped(text: str, bold: bool = False, mono: bool = False) -> tuple[GlyphRun, ...]:
    """The line's runs, from left to right."""
    if text.isascii() and text.isprintable():
        return (GlyphRun(text, 0, own_face(bold, mono)),) if text else ()
    language, runs, start = language_of(text), [], 0
    for (level, face, script), chars in groupby(_kinds(text, bold, mono, language)):
        end = start + len(list(chars))
        runs.append(
            (level, GlyphRun(text[start:end], start, face, level % 2 == 1, language if script == EAST_ASIAN else "en"))
        )
        start = end
    return tuple(left_to_right(runs))


def _kinds(text: str, bold: bool, mono: bool, language: str) -> Iterator[tuple[int, Face, str]]:
    """Each character's level, font and script. A mark stays with its letter, and a space within Arabic."""
    face, script = own_face(bold, mono), ""
    for char, level in zip(text, levels(text), strict=True):
        stays = is_attached(char) or (char == " " and level == 1)
        if not (char in INVISIBLE or (stays and face.has(char))):
            face = face_for(char, bold, mono, language)
            script = "" if face.is_own else script_of(char)
        yield level, face, script


def caret_offset(text: str, count: int, bold: bool = False, mono: bool = False) -> float:
    """The distance in ems from the line's left edge to the caret, when the caret is after `count` characters."""
    x = 0.0
    for run in shaped(text, bold, mono):
        if run.start < max(1, count) <= run.start + len(run.text):
            return x + run.offset(count - run.start)
        x += run.width
    return x
