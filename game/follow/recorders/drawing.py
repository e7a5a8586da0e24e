"""The names by which each recorder knows a loop that only prints or draws.

Such a loop is not recorded. It is no part of a search, and a program that shows its maze after each step would spend
nearly all its events there. It may call only these functions, and may change only text and its own variables.
"""

import re

DRAWS = re.compile(
    r"(?i)[fw]?print(f|ln)?|f?put(s|c|char)|write|f?flush|gotoxy|(set|text)_?colou?r|SetConsole\w+|addstr|addch|blit"
    r"|rect|circle|(fill|draw)(Rect|Oval|Line|String)|create_(rectangle|oval|line|text)|itemconfig(ure)?"
)
ONLY_LOOKS = re.compile(
    r"range|enumerate|zip|reversed|len|str|int|chr|abs|min|max|any|join|format|[lr]just|center|items|size|length|strlen"
    r"|at|charAt|count|find|begin|end|contains(Key)?|equals|valueOf|toString|setw|Rect|get([A-Z]\w*)?|is(Wall|Visited|Open)"
)
