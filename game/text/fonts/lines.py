"""Where text is cut to fit a width, in the window and on paper."""

from bisect import bisect_right
from collections.abc import Callable

from game.text.fonts.scripts import EAST_ASIAN, is_attached, script_of

Measure = Callable[[str], float]
LONGEST_LINE = 600  # characters; a longer line would not fit anywhere
NEVER_FIRST = (
    "，。、．：；！？）］｝〕〉》」』】〗〙”’…‥—·・ー～％々ゝゞヽヾ"
    "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ,.:;!?)]}%ะาๆฯ"
)
# Besides punctuation: Thai's leading vowels, and the sign that joins Hindi's letters.
NEVER_LAST = "（［｛〔〈《「『【〖〘“‘￥([{¿¡เแโใไ\u094d"


def shortened(text: str, measure: Measure, width: float) -> str:
    """The text, ending in an ellipsis if it is too wide."""
    if measure(text) <= width:
        return text
    return text[: _fitting(text, lambda start: measure(start + "…"), width)].rstrip() + "…"


def first_line(text: str, measure: Measure, width: float) -> tuple[str, str]:
    """As much as fits, and the rest."""
    if len(text) <= LONGEST_LINE and measure(text) <= width:
        return text, ""
    most = max(1, _fitting(text[:LONGEST_LINE], measure, width))
    cuts = [cut for cut in range(min(most, len(text) - 1), most // 2, -1) if _may_cut(text[cut - 1], text[cut])]
    cut = next((cut for cut in cuts if _is_between_words(text[cut - 1], text[cut])), cuts[0] if cuts else most)
    return text[:cut].rstrip(), text[cut:].lstrip()


def _fitting(text: str, measure: Measure, width: float) -> int:
    """How many characters fit, with no letter parted from its marks."""
    count = bisect_right(range(1, len(text) + 1), width, key=lambda count: measure(text[:count]))
    while 0 < count < len(text) and is_attached(text[count]):
        count -= 1
    return count


def _may_cut(before: str, after: str) -> bool:
    if before == " " and after.isascii():
        return True  # for example, at the space before ".txt"
    return before not in NEVER_LAST and after not in NEVER_FIRST and not is_attached(after)


def _is_between_words(before: str, after: str) -> bool:
    """Chinese and Japanese may break between any two characters. Korean has spaces."""
    return any(char == " " or (script_of(char) == EAST_ASIAN and not "가" <= char <= "힣") for char in (before, after))
