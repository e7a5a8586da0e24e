"""What a program asks for besides its maze, going by what it prints: Enter, or a choice from a menu."""

import re
from dataclasses import dataclass

ENTER_PROMPT = re.compile(
    r"(?:press|hit|puls[ae]|presion[ae]|oprim[ae])\W+(?:\w+\W+){0,2}?(?:enter|return|intro|key|tecla)\b"
    r"|\benter (?:to|para) |按.{0,4}(?:回车|任意键|enter)",
    re.IGNORECASE,
)
# An item is a digit or a letter with its text, as in "1. Solve", "[2] Quit" or "a) Load". A line may have several.
MENU_ITEM = re.compile(
    r"(?:^|(?<=[\s*|=\[(<]))(\d|[a-z](?=[)\]]))[ ]?[-.:)\]>、．：）]+[ \t]*([^\W\d].*?)(?=\s+\W?\d[-.:)\]、]|$)",
    re.IGNORECASE | re.MULTILINE,
)
SOLVES = re.compile(
    r"sol[vu]|search|find|path|route|[db]fs|depth|breadth|a\*|a.?star|dijkstra|backtrack|resol|busca|camino|ruta"
    r"|profundidad|anchura|求解|搜索|路径|寻|深度|广度",
    re.IGNORECASE,
)
READS_A_MAZE = re.compile(r"\b(?:enter|input|load|read|type|cargar|leer|ingres|introduc)|输入|读|手动", re.IGNORECASE)
MAKES_A_MAZE = re.compile(r"genera|creat|crear|new|nuevo|random|生成|创建", re.IGNORECASE)
LOADS_A_MAZE = re.compile(
    r"\b(?:load|read|open|carg|leer|abrir|file|archivo|fichero)|加载|载入|导入|读|文件", re.IGNORECASE
)
QUITS = re.compile(r"^(?:quit|exit|salir|terminar|退出|结束)", re.IGNORECASE)
NAMES_A_WALL = re.compile(r"(?:an? )?(?:wall|block|obst|pared|muro|墙|障碍)", re.IGNORECASE)
OPENING = 4000  # characters of the output, in which the first prompts are looked for


@dataclass(frozen=True)
class PromptAnswers:
    """What is typed before and after the maze."""

    before: bytes = b""
    after: bytes = b""
    choices: tuple[str, ...] = ()  # the menu's items that were chosen

    @classmethod
    def to(cls, printed: str, has_maze: bool) -> "PromptAnswers":
        opening = printed[:OPENING]
        items = list(MENU_ITEM.finditer(opening))
        if any(NAMES_A_WALL.match(item[2]) for item in items[:4]):
            items = []  # It is a legend, such as "0: path, 1: wall".
        solve = next((item for item in items if SOLVES.search(item[2])), None) if len(items) > 1 else None
        enter = b"\n" if ENTER_PROMPT.search(opening, 0, items[0].start() if solve else OPENING) else b""
        if not solve:
            return cls(enter)

        def first_that(*deeds: re.Pattern[str]) -> re.Match[str] | None:
            others = [item for item in items if not SOLVES.search(item[2])]
            return next((item for deed in deeds for item in others if deed.search(item[2])), None)

        prepare = first_that(READS_A_MAZE) if has_maze else first_that(MAKES_A_MAZE, LOADS_A_MAZE)
        chosen = [prepare, solve] if prepare else [solve]
        # Unless it quits, a menu in C repeats the last choice. But right after a maze, a key would pass for a row.
        leave = first_that(QUITS) if prepare or not has_maze else None
        keys = [f"{item[1]}\n".encode() for item in (*chosen, leave) if item]
        return cls(
            enter + keys[0], b"".join(keys[1:]), tuple(f"{item[1]} ({item[2].strip(' *|=')})" for item in chosen)
        )

    def around(self, maze: bytes) -> bytes:
        return self.before + (maze.rstrip(b"\r\n") + b"\n" if maze and self.after else maze) + self.after


def asks_for_enter(printed: str) -> bool:
    """Whether the last thing that was printed is such a prompt as "Press Enter to go on"."""
    return bool(ENTER_PROMPT.search(printed[-300:].rstrip().rpartition("\n")[2]))
