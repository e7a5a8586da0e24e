"""The names in a zip. Only some programs say that theirs are UTF-8: macOS does not, and Windows uses a code page.

A code page is confirmed if it spells a name that is known from elsewhere, such as a gradebook. Failing that, the
reading with the fewest odd words is taken, and is reported as a guess.

    bytes          GBK      Western
    D2 A6 AB 68    姚玥     Êª½h
    P 82 r e z     P俽ez    Pérez
"""

import re
import struct
import unicodedata
import zlib
from collections.abc import Collection, Iterable
from typing import NamedTuple
from zipfile import ZipInfo

from game.packs.names import folded
from game.text import listed

UTF8_NAME = 0x800  # among an entry's flags
UNICODE_PATH = 0x7075  # the extra field in which some programs repeat the name in UTF-8
UNIX = 3  # the system that made an entry; macOS gives this too
CODE_PAGES = ("utf-8", "gbk", "cp850", "cp437", "cp1252", "cp950", "cp932", "cp949", "cp852", "cp857", "cp866", "cp737")
MOST_SHOWN = 10
WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
WESTERN_MARKS = "¡¿ªº°´"
PUNCTUATION_ROWS = (b"\xa1", b"\xa3")  # first bytes, in GBK
SHORT_WORD = 4  # letters; a longer one may be two names joined, as in JoséÁlvarez
SAMPLE = 2000  # this many different names are enough to choose an encoding
LONGEST_SAMPLE = 2**16  # bytes


class NameHints(NamedTuple):
    encoding: str | None = None  # the user's answer
    known: Collection[str] = ()  # names that may be in the zip, rightly spelled


def entry_names(entries: list[ZipInfo], hints: NameHints) -> tuple[list[str], set[str]]:
    """Returns each entry's name, and the names of the files and folders whose spelling is only a guess."""
    stated = list(map(_stated_name, entries))
    unstated = [entry for entry, name in zip(entries, stated, strict=True) if not (name or _raw_name(entry).isascii())]
    sample = b"\n".join(list(dict.fromkeys(map(_raw_name, unstated)))[:SAMPLE])
    is_from_unix = all(entry.create_system == UNIX for entry in unstated)
    confirmed = _confirmed(sample, is_from_unix, hints._replace(known=[*hints.known, *stated]))
    encoding = confirmed or _likeliest(sample)
    names = [name or _raw_name(entry).decode(encoding, "replace") for entry, name in zip(entries, stated, strict=True)]
    guesses = () if confirmed else (_raw_name(entry).decode(encoding, "replace") for entry in unstated)
    return names, {part for name in guesses for part in re.split(r"[/\\]", name) if not part.isascii()}


def some_of(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    return listed(distinct[:MOST_SHOWN] + [f"+{len(distinct) - MOST_SHOWN}"] * (len(distinct) > MOST_SHOWN))


def _raw_name(entry: ZipInfo) -> bytes:
    return entry.orig_filename.encode("cp437", "replace")  # which is how `zipfile` decoded it


def _stated_name(entry: ZipInfo) -> str:
    """Empty unless the entry has a name that it says is UTF-8."""
    if entry.flag_bits & UTF8_NAME:
        return entry.orig_filename
    at, extra = 0, entry.extra
    while at + 4 <= len(extra):
        kind, size = struct.unpack_from("<HH", extra, at)
        data, at = extra[at + 4 : at + 4 + size], at + 4 + size
        # The checksum shows that no other program has renamed the entry since.
        if kind == UNICODE_PATH and data[:5] == struct.pack("<BI", 1, zlib.crc32(_raw_name(entry))):
            return data[5:].decode(errors="replace")
    return ""


def _confirmed(sample: bytes, is_from_unix: bool, hints: NameHints) -> str | None:
    """The encoding, if there is evidence for it."""
    # A Chinese name in GBK may be valid UTF-8 by chance, but only as a short jumble of its two-byte characters.
    utf8 = sample.decode("utf-8", "replace")
    is_long = re.search(r"[\u0800-\U0010ffff]|[\x80-\u07ff]{4}", utf8)
    if "\ufffd" not in utf8 and (is_long or (is_from_unix and _likeliest(sample) == "utf-8") or not sample):
        return "utf-8"
    if hints.encoding:
        return hints.encoding
    words = {word for name in hints.known if not name.isascii() for word in _spellings(folded(name))}
    words = set(sorted(word for word in words if len(word) > 1 and not word.isascii())[:SAMPLE])
    texts = {encoding: folded(sample[:LONGEST_SAMPLE].decode(encoding, "replace")) for encoding in CODE_PAGES}
    matches = {encoding: sum(word in text for word in words) for encoding, text in texts.items()}
    best = max(matches, key=matches.__getitem__)
    return best if matches[best] else None


def _spellings(name: str) -> list[str]:
    """A name's words. A Chinese name may also be written with or without a space, and in either order."""
    words = WORD.findall(name)
    return [*words, " ".join(words), "".join(words), "".join(reversed(words))]


def _likeliest(sample: bytes) -> str:
    tests = {"utf-8": _is_odd_utf8, "cp850": _is_odd_western, "gbk": _is_odd_chinese}  # the first wins a tie

    def odd_words(encoding: str) -> int:
        words = set(WORD.findall(sample[:LONGEST_SAMPLE].decode(encoding, "replace")))
        return sum(tests[encoding](word) + word.count("\ufffd") for word in words if not word.isascii())

    return min(tests, key=odd_words)


def _is_odd_utf8(word: str) -> bool:
    """A mark with no letter before it, or letters of several alphabets."""
    letters = [char for char in unicodedata.normalize("NFC", word) if char >= "À" and char not in "×÷"]
    alphabets = {unicodedata.name(char, "?").split()[0] for char in letters}
    if unicodedata.combining(word[0]):
        return True
    return len(alphabets) > 1 or not alphabets <= {"LATIN", "GREEK", "CYRILLIC", "ARABIC", "HEBREW", "MODIFIER"}


def _is_odd_western(word: str) -> bool:
    """Symbols, accented letters alone or three in a row, or a capital where no word has one."""
    letters = "".join(char for char in word if char not in WESTERN_MARKS)
    if letters.isascii():
        return False
    if not all(char.isalpha() and char <= "ÿ" and char not in "µÐðÞþ" for char in letters):
        return True
    if not any(map(str.isascii, letters)):
        return len(letters) > 1
    shape = "".join("A" if char.isupper() else "a" for char in letters)
    return bool(re.search(r"[^A-Za-z]{3}", letters)) or (len(shape) <= SHORT_WORD and "aA" in shape)


def _is_odd_chinese(word: str) -> bool:
    """Whether the word is not Chinese, or mixes Latin letters with only rare characters, as a misread accent does."""
    wide = [char for char in word if not char.isascii()]
    if not all("\u4e00" <= char <= "\u9fff" or char.encode("gbk", "ignore")[:1] in PUNCTUATION_ROWS for char in wide):
        return True
    return len(wide) < len(word) and not "".join(wide).encode("gb2312", "ignore")
