"""Which font draws a character: Clew's own where they have it, and else one of the system's."""

import os
import sys
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from importlib.util import find_spec
from unicodedata import normalize

import uharfbuzz as hb

from game.text import N_, _
from game.text.fonts.scripts import EAST_ASIAN, is_attached, script_of

REGULAR, BOLD = 400, 700
OUTLINES = {"glyf", "CFF ", "CFF2"}
IN_NOTO_SANS = ("latin", "greek", "cyrillic")  # each other script has a font of its own
INSTALL_CJK = N_(
    "No font on this computer has the character {code}. "
    "Install Noto Sans CJK (on Debian or Ubuntu, fonts-noto-cjk), then start Clew again."
)
INSTALL_SCRIPT = N_("No font on this computer has the character {code}. Install {font}, then start Clew again.")
INSTALL_ANY = N_("No font on this computer has the character {code}. Install one that has it, then start Clew again.")


def print_advice(advice: str) -> None:
    print(advice, file=sys.stderr)


# Gets the advice on which font to install. The window replaces it, to show the advice as a notice.
advise: Callable[[str], object] = print_advice
_advised: set[str] = set()


class Face:
    """One font at one weight. Its lengths are in its own units, of which `em` make the size of the text."""

    def __init__(self, face: hb.Face, weight: int, is_own: bool = False, is_code: bool = False) -> None:
        self.font, self.weight, self.is_own = hb.Font(face), weight, is_own
        self.features = {"calt": False} if is_code else {}  # or != would be drawn as one sign
        self.em: int = face.upem
        if face.has_var_data:
            self.font.set_variations({"wght": weight})

    def has(self, char: str) -> bool:
        return bool(self.font.get_nominal_glyph(ord(char)))

    def subset(self, chars: Iterable[str]) -> bytes:
        """A small font file with all that is needed to draw these characters."""
        face, wanted = self.font.face, hb.SubsetInput()
        parts = (char + normalize("NFKD", char) for char in chars)  # shaping takes some apart, such as Thai's ำ
        wanted.unicode_set.update(set(map(ord, "".join(parts))))
        wanted.flags |= hb.SubsetFlags.NOTDEF_OUTLINE | hb.SubsetFlags.DOWNGRADE_CFF2
        for table in (b"COLR", b"CPAL", b"SVG "):
            wanted.drop_table_tag_set.add(int.from_bytes(table))
        if face.has_var_data:
            wanted.pin_all_axes_to_default(face)
            wanted.pin_axis_location(face, "wght", self.weight)
        return bytes(hb.subset(face, wanted).blob.data)


def font_file(mono: bool = False) -> str:
    """The path of Clew's own font. Its package is not imported, because that would slow the start."""
    package, name = ("fontpkg_jetbrains_mono", "JetBrainsMono[wght]") if mono else ("fontpkg_inter", "Inter[opsz,wght]")
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(name=package)
    return os.path.join(os.path.dirname(spec.origin), "files", f"{name}.ttf")


def own_face(bold: bool = False, mono: bool = False) -> Face:
    return _own_face(bold, mono)  # or own_face() and own_face(False) would be cached separately


@cache
def _own_face(bold: bool, mono: bool) -> Face:
    return Face(hb.Face(hb.Blob.from_file_path(font_file(mono))), BOLD if bold else REGULAR, is_own=True, is_code=mono)


@lru_cache(maxsize=16384)
def face_for(char: str, bold: bool, mono: bool, language: str) -> Face:
    """Where no font has the character, this is Clew's own, which draws a box."""
    for face in (own_face(bold, mono), own_face(bold, not mono)):
        if face.has(char):
            return face
    from game.text.fonts.installed import font_files

    script = script_of(char)
    for path in font_files(script, language if script == EAST_ASIAN else "", bold):
        if (found := _system_face(path, bold)) and found.has(char):
            return found
    _advise_once(char)
    return own_face(bold, mono)


@cache
def _system_face(path: str, bold: bool) -> Face | None:
    try:
        blob = hb.Blob.from_file_path(path)
    except (hb.HarfBuzzError, UnicodeError):
        return None
    faces = [hb.Face(blob, index) for index in range(hb.Face(blob).count)]
    faces = [face for face in faces if _has_outlines(face)]
    weight = BOLD if bold else REGULAR

    def unfitness(face: hb.Face) -> tuple[bool, float]:
        is_simplified = bool({"SC", "GB"}.intersection(_name(face).split()))
        return not is_simplified, abs(hb.Font(face).get_style_value(hb.StyleTag.WEIGHT) - weight)

    return Face(min(faces, key=unfitness) if len(faces) > 1 else faces[0], weight) if faces else None


def _has_outlines(face: hb.Face) -> bool:
    """Colour emoji fonts have empty outlines, and macOS's LastResort font has only boxes."""
    return bool(OUTLINES.intersection(face.table_tags)) and not _name(face).endswith(("Color Emoji", "LastResort"))


def _name(face: hb.Face) -> str:
    return face.get_name(hb.OTNameIdPredefined.FONT_FAMILY, "en") or ""


def _advise_once(char: str) -> None:
    script, code = script_of(char), f"U+{ord(char):04X}"
    if script == EAST_ASIAN and char <= "\uffff":
        english, font = INSTALL_CJK, "Noto Sans CJK"
    elif script and char.isalpha() and char <= "\uffff":
        english, font = INSTALL_SCRIPT, "Noto Sans" if script in IN_NOTO_SANS else f"Noto Sans {script.title()}"
    elif "\U0001f300" <= char <= "\U0001faff":
        english, font = INSTALL_SCRIPT, "Noto Emoji"
    elif is_attached(char) and _advised:
        return  # the advice for its letter covers it
    else:
        english, font = INSTALL_ANY, ""
    if font not in _advised:
        _advised.add(font)
        advice = _(english, code=code, font=font)
        is_readable = english != INSTALL_CJK or all(map(own_face().has, advice))  # in Chinese it would be boxes too
        advise(advice if is_readable else english.format(code=code))
