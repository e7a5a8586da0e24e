"""What Unicode says of a character's script."""

from functools import lru_cache
from unicodedata import category, east_asian_width, name

JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Hindi
EAST_ASIAN = "cjk"


@lru_cache(maxsize=8192)
def script_of(char: str) -> str:
    """The first word of the character's Unicode name, such as "thai".

    Chinese, Japanese and Korean count as one script.
    """
    if east_asian_width(char) in "WFH" and (category(char) != "So" or "\u2e80" <= char <= "\uffff"):
        return EAST_ASIAN
    return name(char, "").partition(" ")[0].partition("-")[0].lower()


def language_of(text: str) -> str:
    """Guesses "ja", "ko" or "zh" from any kana or hangul. These languages draw some shared characters differently."""
    if any("ぁ" <= char <= "ヺ" for char in text):
        return "ja"
    return "ko" if any("가" <= char <= "힣" for char in text) else "zh"


def is_attached(char: str) -> bool:
    """Whether it is drawn as a part of the character before it, as an accent is."""
    return category(char)[0] == "M" or char in JOINERS or char in "ำຳ"
