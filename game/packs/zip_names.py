"""The names in a zip. Only some programs say that theirs are UTF-8: macOS does not, and Windows uses a code page.

All the names are read in each likely encoding, and the one that gives the fewest odd words is taken.

    bytes          GBK      Western
    D2 A6 AB 68    姚玥     Êª½h
    P 82 r e z     P俽ez    Pérez
"""

import re
import struct
import unicodedata
import zlib
from zipfile import ZipInfo

UTF8_NAME = 0x800  # among an entry's flags
UNICODE_PATH = 0x7075  # the extra field in which some programs repeat the name in UTF-8
WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
WESTERN_MARKS = "¡¿ªº°´"
PUNCTUATION_ROWS = (b"\xa1", b"\xa3")  # first bytes, in GBK
SHORT_WORD = 4  # letters; a longer one may be two names joined, as in JoséÁlvarez
SAMPLE = 2000  # this many different names are enough to choose an encoding


def entry_names(entries: list[ZipInfo]) -> list[str]:
    stated = list(map(_stated_name, entries))
    encoding = _encoding_of([_raw_name(entry) for entry, name in zip(entries, stated, strict=True) if not name])
    return [name or _raw_name(entry).decode(encoding, "replace") for entry, name in zip(entries, stated, strict=True)]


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


def _encoding_of(names: list[bytes]) -> str:
    sample = b"\n".join([name[:400] for name in dict.fromkeys(names) if not name.isascii()][:SAMPLE])
    utf8 = sample.decode("utf-8", "replace")
    # A Chinese name in GBK may be valid UTF-8 by chance, but only as a short jumble of its two-byte characters.
    if "\ufffd" not in utf8 and re.search(r"[\u0800-\U0010ffff]|[\x80-\u07ff]{4}", utf8):
        return "utf-8"
    tests = {"utf-8": _is_odd_utf8, "cp850": _is_odd_western, "gbk": _is_odd_chinese}  # the first wins a tie

    def odd_words(encoding: str) -> int:
        words = set(WORD.findall(sample.decode(encoding, "replace")))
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
