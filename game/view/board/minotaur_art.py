"""The Minotaur, in each of his moods."""

from functools import cache
from typing import Literal

from game.view.art import Art
from game.view.shapes import disc, shape, stroke
from game.view.theme import Theme, mix

Mood = Literal["calm", "hunting", "stuck", "caught"]
INK, BONE, WHITE, GOLD, RAGE = "#26110f", "#f6ead0", "#ffffff", "#ffcf4d", "#ffe14d"
HIDE, MANE, MUZZLE = "#c4503c", "#6e241d", "#f2b9a0"
OUTLINE = f'stroke="{INK}" stroke-width="3" stroke-linejoin="round"'
HEAD = "M0-31C18-31 28-23 28-8 28 4 25 12 22 22H-22C-25 12-28 4-28-8-28-23-18-31 0-31Z"
HORN = "M19-28C31-27 37-34 35-51 50-39 50-15 25-13Z"
EAR = "M25-10Q39-15 46-3 36 7 25 2Z"
FORELOCK = "M-15-28Q-11-39-2-36 2-43 8-36 15-36 15-28L9-20 5-25 0-16-5-25-10-20Z"


def _both(side: str) -> str:
    """The right side of the face, and its mirror image."""
    return f'{side}<g transform="scale(-1 1)">{side}</g>'


def _eyes(mood: Mood) -> str:
    match mood:
        case "hunting":
            eye = shape("M5-4 23-13Q24 2 14 2 7 2 5-4Z", RAGE) + disc(3.6, INK, 13, -3)
            return _both(eye + stroke("M4-5 24-15", INK, 5))
        case "stuck":  # he rolls his eyes, with one brow raised
            pupils = disc(3.6, INK, -10, -8) + disc(3.6, INK, 16, -8)
            return _both(disc(8, WHITE, 13, -5)) + pupils + stroke("M-22-13H-6M8-17q8-6 14 0", INK, 3.5)
        case "caught":
            return _both(stroke("M7-3q7-11 14 0", INK, 4.5))
    return _both(shape("M6-8H21Q22 2 13.5 2T6-8Z", WHITE) + disc(3.6, INK, 12.5, -4) + stroke("M5-8 22-10", INK, 4))


def _muzzle(mood: Mood) -> str:
    snout = f'<rect x="-25" y="6" width="50" height="30" rx="15" fill="{MUZZLE}" {OUTLINE}/>'
    nostrils = _both(disc(4.6 if mood == "hunting" else 3.4, INK, 10, 16))
    if mood == "caught":
        return snout + nostrils + shape("M-17 23H17Q14 44 0 44T-17 23Z", INK) + shape("M-13 25H13L11 30H-11Z", WHITE)
    return snout + nostrils + stroke("M-9 20a12 12 0 1 0 18 0", INK, 7.5) + stroke("M-9 20a12 12 0 1 0 18 0", GOLD, 4)


def _signs(theme: Theme, mood: Mood) -> str:
    """What shows the mood from further off: steam, or a question mark."""
    if mood == "hunting":
        steam = mix(theme.floor, theme.text, 0.75)
        return _both(disc(4, steam, 30, 28) + disc(6, steam, 37, 34) + disc(7.5, steam, 46, 38))
    if mood == "stuck":
        mark = stroke("M-7-60q1-8 8-8t7 7q0 4-7 8v3M1-43v.1", theme.floor, 11)
        return mark + stroke("M-7-60q1-8 8-8t7 7q0 4-7 8v3M1-43v.1", theme.text, 5)
    return ""


@cache
def minotaur_art(theme: Theme, mood: Mood = "calm") -> Art:
    hide = mix(HIDE, "#ff3020", 0.45) if mood in ("hunting", "caught") else HIDE
    head = (
        _both(shape(EAR, mix(hide, MANE, 0.45), OUTLINE) + shape(HORN, BONE, OUTLINE))
        + shape(HEAD, hide, OUTLINE)
        + shape(FORELOCK, MANE)
        + _eyes(mood)
        + _muzzle(mood)
    )
    pose = {"calm": "", "hunting": "translate(0 2) scale(1.04)", "stuck": "rotate(-10)", "caught": "scale(1.12)"}[mood]
    return Art(f'<g transform="translate(0 2) {pose}">{head}</g>{_signs(theme, mood)}', (-75, -75, 150, 150))
