"""Reading source code, however it was saved."""

import re

COMMENT_OR_LITERAL = re.compile(
    r'''//[^\n]*|/\*.*?(?:\*/|\Z)|"""\s*\n.*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n]){1,8}\'''', re.DOTALL
)


def tidy_bytes(data: bytes) -> bytes:
    """Returns the bytes as compilers want them: UTF-16 becomes UTF-8, with no byte order mark and \\n line ends."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        data = data.decode("utf-16", "replace").encode()
    return re.sub(rb"\r\n?", b"\n", data.removeprefix(b"\xef\xbb\xbf").removesuffix(b"\x1a"))


def source_text(data: bytes, encoding: str | None = None) -> str:
    data = tidy_bytes(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:  # Chinese has long runs of non-ASCII bytes, while Spanish has single ones
        return data.decode("gb18030" if re.search(rb"[\x80-\xff]{4}", data) else "cp1252", "replace")


def code_only(text: str) -> str:
    """C or Java with its comments and literals made blank. All else keeps its place."""
    return COMMENT_OR_LITERAL.sub(lambda match: re.sub(".", " ", match[0]), text)
