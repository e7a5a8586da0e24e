"""A menu that offers to prepare the maze, to solve it, and to quit."""

from tests.follow.generated.languages import indented, printing

# For each tongue: the items that type, load, make and show a maze, then those that solve and quit, and the prompt.
WORDS = {
    "en": "Enter a maze|Load the maze|Generate a maze|Show the size|Solve the maze|Quit|Your choice:",
    "es": "Introducir laberinto|Cargar laberinto|Generar laberinto|Ver las medidas|Resolver|Salir|Elige:",
    "zh": "输入迷宫|读取迷宫|生成迷宫|显示大小|求解迷宫|退出|请选择：",
}
FIRST_ITEM = {"stdin": 0, "level": 0, "file": 1, "generated": 2, "source": 3}
READ_CHOICE = {"python": "choice = int(input())", "java": "choice = keys.nextInt()"}


def with_menu(recipe, prepare, solve, is_silent):
    """The lines of `main`. A twin's menu is silent, so that it prints only its steps."""
    language = recipe.language
    *firsts, solving, quitting, prompt = WORDS[recipe.menu].split("|")
    items = firsts[FIRST_ITEM[recipe.input]], solving, quitting
    form = ("{}. {}", "{}) {}", "[{}] {}")[recipe.number % 3]
    shown = [*(form.format(*item) for item in enumerate(items, 1)), prompt]
    turn = [] if is_silent else [printing(language, line) for line in shown]
    turn.append(READ_CHOICE.get(language, 'scanf("%d", &choice)'))
    turn += ["if choice == 1:", *indented(prepare), "if choice == 2:", *indented(solve)]
    keys = ["Scanner keys = new Scanner(System.in)"] * (language == "java")
    return [*keys, "int choice = 0", "while choice != 3:", *indented(turn)]


def with_choices(maze):
    """What a user types to go through the menu's items in turn."""
    return f"1\n{maze}2\n3\n"
