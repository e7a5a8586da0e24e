"""One word for each thing: the words that a translation may not use for a term."""

import re

# Words in brackets or quotes are let through: a lesson gives the English name, and a student may have to type it.
QUOTED = re.compile(r"\([a-z]+\)|（[a-z]+）|«.*?»|“.*?”|`.*?`|\{.*?\}")
PUSH_OR_POP = r"(?i)\b(push|pop|taken? out)"
KEY = r"\b(Space|Shift|Enter|Return|Backspace|Bksp|Del|Delete|Home|End|PgUp|PgDn|Option)\b"
# By language: a pattern for the English message, one for what its translation may not have, and what to write.
RIVALS = {
    "es": [
        (PUSH_OR_POP, r"(?i)\b(push|pop\b|m[eé]t[aeií]|s[aá]c[aoó]|saque|insert)", "apilar, desapilar"),
        (r"\b(ball|agent)\b", r"\b(bola|pelota|agente)", "ovillo"),
        (r"(?i)\bpar\b", r"(?i)\bpar\b", "óptimo"),
        (r"(?i)\bdead ends?\b", r"(?i)callej(ón|ones)\b(?! sin salida)", "callejón sin salida"),
        (KEY, KEY, "the key's Spanish name"),
    ],
    "zh": [
        (PUSH_OR_POP, r"(?i)push|pop|放入|取出|入栈|出栈|压栈|压入|弹出|入队", "进栈, 退栈"),
        (r"\b(ball|agent)\b", "球", "线团"),
        (KEY, "Space|Enter|Return|Backspace|Bksp", "空格, 回车, 退格"),
        ("", r"[一-鿿] ?[,;?!]|[,;?!] ?[一-鿿]", "full-width punctuation"),
    ],
}
STACK_WORDS = {"es": r"(?i)ap[ií]l", "zh": "进栈|退栈"}


def wrong_term(language: str, context: str | None, english: str, translation: str) -> str:
    words = QUOTED.sub("_", translation)
    for term, rival, right in RIVALS.get(language, ()):
        if re.search(term, english) and (found := re.search(rival, words)):
            return f"{found[0]!r} in place of {right}"
    if context == "queue" and language in STACK_WORDS and re.search(STACK_WORDS[language], words):
        return "a stack's word for a queue"
    return ""
