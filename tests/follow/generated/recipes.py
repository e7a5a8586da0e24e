"""All the choices that make one program."""

from dataclasses import dataclass, replace
from random import Random

# The weights follow the cost of a build.
LANGUAGES = {"python": 62, "c": 24, "cpp": 8, "java": 6}
STORES = ["list", "library", "array", "own", "linked"]
CONTAINERS = {
    "backtracking": STORES,
    "worklist": STORES,
    "queue": STORES,
    "best-first": ["heap", "scanned"],
    "recursion": ["calls", "calls", "list", "by-value"],
}
NOT_IN_C = ("list", "library", "by-value", "set")
COMMON_BUGS = ["no-marking", "unmarked-start", "missing-direction", "mistyped-direction", "wrong-answer"]
BUGS = {
    "backtracking": [*COMMON_BUGS, "gives-up", "no-pop"],
    "worklist": [*COMMON_BUGS, "one-neighbour"],
    "queue": [*COMMON_BUGS, "one-neighbour"],
    "best-first": ["missing-direction", "wrong-answer", "one-neighbour"],
    "recursion": ["no-marking", "missing-direction", "mistyped-direction", "lost-return", "lost-return", "gives-up"],
}
OMISSIONS = ["no-bounds-check", "no-exit-test"]  # Any search can have these bugs.
LAYOUTS = ["store-in-header", "store-apart", "search-apart", "search-apart"]
VOCABULARIES = [
    "maze visited rows cols start_ end_ solve stack queue",
    "grid seen H W s e search todo todo",
    "board used n m src_ goal_ findPath st q",
    "laberinto visto filas columnas inicio_ salida_ resolver pila cola",
    "mg book M N in_ out_ go s qu",
]


@dataclass(frozen=True)
class Recipe:
    language: str
    search: str
    container: str
    entry: str  # "struct", "tuple", "number", a whole "path", or "arrays" for one array of rows and one of columns
    marks: str  # "grid", "maze" or "set"
    indexing: str  # "from-0", "from-1", "from-1-over-0", "x-first", "flat" or "large"
    input: str  # "source", "stdin", "level", "file" or "generated"
    bug: str | None
    symbols: tuple  # the floor, a wall and a mark, as they are written in the source
    variant: bool  # picks one of two usual ways to write the search
    frees: bool  # whether a recursion unmarks a cell when it leaves it
    has_helper: bool  # whether the test of a cell is a function of its own
    ways: tuple
    vocabulary: str
    maze: tuple  # its rows. A program that generates its maze takes only the size
    start: tuple
    exit: tuple
    number: int  # the seed of a program that generates its maze
    generator: str  # "scatter", "binary-tree" or "carving", which is a recursive search of its own
    prints_route: bool  # whether backtracking empties its stack at the exit, to print it
    counts_floor: bool  # whether it reads the whole maze before the search
    layout: str = "one-file"  # or one of LAYOUTS. Only in C and C++ do the first two of those differ
    menu: str | None = None  # the tongue of its menu: "en", "es" or "zh"
    is_answered: bool = False  # whether the input has the choices from the menu. If not, Clew must make them

    def __str__(self):
        parts = self.language, self.search, self.container, self.entry, self.marks, self.indexing, self.input, self.bug
        menu = self.menu and f"{'answered' if self.is_answered else 'unanswered'}-{self.menu}-menu"
        return " ".join(filter(None, [*parts, self.layout, menu]))


def language_for(seed):
    return Random(seed).choices(list(LANGUAGES), list(LANGUAGES.values()))[0]


def draw(rng, language):
    recipe = _draw_search(rng, language)
    rng = Random(repr((recipe.number, recipe.maze)))  # A change to the choices below leaves each seed its search.
    if rng.random() < 0.25:
        recipe = replace(recipe, layout=rng.choice(LAYOUTS))
    if rng.random() < 0.15:
        is_answered = recipe.input == "stdin" or (recipe.input != "level" and rng.random() < 0.5)
        recipe = replace(recipe, menu=rng.choice(["en", "es", "zh"]), is_answered=is_answered)
    if not recipe.bug and rng.random() < 0.2:
        # A cell's number cannot say that the cell is outside the maze, so the twin's steps would not be the true ones.
        recipe = replace(recipe, bug="no-exit-test" if recipe.entry == "number" else rng.choice(OMISSIONS))
    return recipe


def _draw_search(rng, language):
    def pick(*choices):
        return rng.choice([choice for choice in choices if language != "c" or choice not in NOT_IN_C])

    search = pick(*CONTAINERS, "backtracking", "recursion")
    container = pick(*CONTAINERS[search])
    entry = pick("struct", "tuple", "number", *["arrays"] * (container == "array"))
    if search == "best-first" and entry == "number":
        entry = "tuple"
    if language == "c" and entry == "tuple":
        entry = "struct"
    indexing = pick("from-0", "from-0", "from-1", "from-1-over-0", "x-first", "flat", "large")
    source = pick("source", "source", "stdin", "level", "file", "generated")
    if source == "source" and indexing == "large":
        source = "stdin"
    symbols = pick(("0", "1", "2"), ("1", "0", "2"), ("'.'", "'#'", "'*'"))
    if source == "level":
        symbols = "'.'", "'#'", "'*'"
    bug = pick(*BUGS[search]) if rng.random() < 0.4 else None
    ways = rng.sample([(-1, 0), (1, 0), (0, -1), (0, 1)], 4)
    rows, cols = rng.randint(4, 8), rng.randint(4, 9)
    if source == "generated":
        rows, cols = rows | 1, cols | 1
    start, exit_cell = (0, 0), (rows - 1, cols - 1)
    if bug == "missing-direction":
        ways.pop()
    elif bug == "mistyped-direction":
        ways[rng.randrange(4)] = 1, 1
    elif search == "recursion" and source != "level" and rng.random() < 0.15:
        ways = rng.sample([(1, 0), (0, 1)], 2)
    if len(ways) > 2 and source != "generated" and rng.random() < 0.4:
        start, exit_cell = rng.sample([(row, col) for row in range(rows) for col in range(cols)], 2)
    if language == "python" and entry == "tuple" and search in ("worklist", "queue") and cols % 2:
        entry = "path"
    walls = rng.choice([0.2, 0.3])
    maze = tuple(
        "".join("#" if rng.random() < walls and (row, col) not in (start, exit_cell) else "." for col in range(cols))
        for row in range(rows)
    )
    return Recipe(
        language=language,
        search=search,
        container=container,
        entry=entry,
        marks=pick("grid", "grid", "maze", "set") if search != "best-first" else "grid",
        indexing=indexing,
        input=source,
        bug=bug,
        symbols=symbols,
        variant=rng.random() < 0.5,
        frees=rng.random() < 0.4,
        has_helper=rng.random() < 0.5,
        ways=tuple(ways),
        vocabulary=rng.choice(VOCABULARIES),
        maze=maze,
        start=start,
        exit=exit_cell,
        number=rng.randrange(1, 10_000),
        generator=pick("scatter", "binary-tree", "carving"),
        prints_route=rng.random() < 0.4,
        counts_floor=rng.random() < 0.3,
    )
